package dev.quorate;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.domain.JavaConstructor;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Rule;
import java.nio.file.Path;
import java.time.Clock;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

@AnalyzeClasses(packages = "dev.quorate", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    private static final int MOST_CLASSES_IN_A_PACKAGE = 20;

    /** From the bottom up, each with all that it may use. Every layer may also use the manifest and the model. */
    private static final List<Layer> FLOORS = List.of(
            new Layer("reader", "check.reader..", ""),
            new Layer("rule", "check.rule.. check.finding", ""),
            new Layer(
                    "check",
                    "check check.baseline check.fix check.lookup check.policy.. check.schema..",
                    "reader rule"),
            new Layer("source", "source..", ""),
            new Layer("render", "render..", "source check reader rule"),
            new Layer("report", "report..", "check rule"),
            new Layer("server", "server..", "report check rule"),
            new Layer("kube", "kube..", "tls server reader"),
            new Layer("tls", "tls..", ""),
            new Layer("state", "cluster.spec cluster.job cluster.state", ""),
            new Layer(
                    "planner",
                    "cluster.facts cluster.quorum cluster.adoption cluster.seed cluster.backup cluster.plan cluster.status cluster.preview",
                    "state"),
            new Layer("backup", "backup", "state tls"),
            new Layer("driver", "cluster.driver..", "backup state tls"),
            new Layer("agent", "agent", "driver backup state tls"),
            new Layer("survey", "survey..", "state kube tls check reader"),
            new Layer("argocd", "argocd..", "kube tls report check reader rule"),
            new Layer("scan", "scan..", "kube server report check reader rule"),
            new Layer("webhook", "webhook..", "kube tls server report check reader rule"),
            new Layer(
                    "operator",
                    "operator..",
                    "agent survey planner driver state kube tls server report check reader rule"),
            new Layer(
                    "cli",
                    "cli..",
                    "operator webhook argocd scan survey planner driver state kube tls server report render source check reader rule"));

    private record Layer(String name, String packages, String uses) {}

    @ArchTest
    static void layersUseOnlyThoseBelow(JavaClasses classes) {
        LayeredArchitecture layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("manifest")
                .definedBy("dev.quorate.manifest..")
                .layer("model")
                .definedBy("dev.quorate.model..")
                .whereLayer("manifest")
                .mayNotAccessAnyLayer()
                .whereLayer("model")
                .mayOnlyAccessLayers("manifest");
        for (Layer layer : FLOORS) {
            layers = layers.layer(layer.name())
                    .definedBy(Stream.of(layer.packages().split(" "))
                            .map(it -> "dev.quorate." + it)
                            .toArray(String[]::new));
        }
        for (Layer layer : FLOORS) {
            layers = layers.whereLayer(layer.name()).mayOnlyAccessLayers(("manifest model " + layer.uses()).split(" "));
        }
        layers.check(classes);
    }

    @ArchTest
    static final ArchRule NO_CYCLES =
            slices().matching("dev.quorate.(**)").should().beFreeOfCycles();

    @ArchTest
    static void packagesAreSmallAndSayWhatTheyHold(JavaClasses classes) {
        Map<String, Long> sizes = classes.stream()
                .filter(it -> it.isTopLevelClass() && !it.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
        assertThat(sizes).allSatisfy((name, size) -> {
            assertThat(size).as(name).isLessThanOrEqualTo(MOST_CLASSES_IN_A_PACKAGE);
            assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                    .exists();
        });
    }

    @ArchTest
    static final ArchRule THE_PLANNER_IS_PURE = noClasses()
            .that()
            .resideInAnyPackage(
                    "..cluster.spec",
                    "..cluster.job",
                    "..cluster.state",
                    "..cluster.facts",
                    "..cluster.quorum",
                    "..cluster.adoption",
                    "..cluster.seed",
                    "..cluster.backup",
                    "..cluster.plan",
                    "..cluster.status",
                    "..cluster.preview")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                    "java.io..", "java.net..", "java.nio.file..", "java.nio.channels..", "java.util.concurrent..")
            .orShould()
            .dependOnClassesThat()
            .belongToAnyOf(Clock.class, InstantSource.class, Thread.class, System.class, Runtime.class)
            .orShould()
            .dependOnClassesThat()
            .areAssignableTo(RandomGenerator.class)
            .orShould()
            .accessTargetWhere(DescribedPredicate.describe(
                    "the time or chance is read",
                    access -> access instanceof JavaCodeUnitAccess<?> it && isImpure(it)));

    private static boolean isImpure(JavaCodeUnitAccess<?> access) {
        return access.getTargetOwner().getPackageName().startsWith("java.")
                && Set.of("now", "random", "randomUUID", "shuffle", "systemDefault")
                        .contains(access.getName());
    }

    /** These may wait for a server, whose answer needs a thread of the common pool. */
    @ArchTest
    static final ArchRule NO_PARALLEL_STREAM_ASKS_A_SERVER = noClasses()
            .that()
            .resideOutsideOfPackages("dev.quorate.source..", "dev.quorate.render..")
            .should()
            .accessTargetWhere(DescribedPredicate.describe(
                    "a stream is made parallel",
                    access -> Set.of("parallelStream", "parallel").contains(access.getName())
                            && access.getTargetOwner().getPackageName().startsWith("java.")));

    /** Others may hand the checker facts, and read what it says. */
    @ArchTest
    static final ArchRule ONLY_THE_CHECKER_MAKES_VERDICTS = noClasses()
            .that()
            .resideOutsideOfPackage("dev.quorate.check..")
            .should()
            .accessTargetWhere(DescribedPredicate.describe(
                    "a finding or verdict is made or changed", ArchitectureTest::makesVerdict));

    private static boolean makesVerdict(JavaAccess<?> access) {
        return access instanceof JavaCodeUnitAccess<?> call
                && Stream.of(Finding.class, Verdict.class, Verdict.Coverage.class, Problem.class)
                        .anyMatch(call.getTargetOwner()::isEquivalentTo)
                && (call.getName().equals(JavaConstructor.CONSTRUCTOR_NAME)
                        || call.getTarget().getRawReturnType().equals(call.getTargetOwner()));
    }

    /** So that switching one off, or waiving it, never changes what another says. */
    @ArchTest
    static final ArchRule NO_RULE_RUNS_ANOTHER = noClasses()
            .that()
            .resideInAPackage("dev.quorate.check.rule.*..")
            .and()
            .resideOutsideOfPackage("..catalogue")
            .should()
            .callConstructorWhere(target(owner(assignableTo(Rule.class))));

    /** So that the webhook and the hook can give the verdict that the command line gives. */
    @ArchTest
    static final ArchRule VERDICTS_NEED_NO_FILES = noClasses()
            .that()
            .resideOutsideOfPackages(
                    "..source..",
                    "..render..",
                    "..cli..",
                    "..tls..",
                    "..webhook..",
                    "..agent..",
                    "dev.quorate.backup",
                    "..cluster.driver..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("java.nio.file..");

    /** Each costs a run without a policy file a large share of its time. */
    @ArchTest
    static final ArchRule HEAVY_LIBRARIES_STAY_WITH_THE_POLICY_FILE = noClasses()
            .that()
            .resideOutsideOfPackages(
                    "..server..",
                    "..webhook..",
                    "..argocd..",
                    "..scan..",
                    "..survey..",
                    "..kube..",
                    "..cluster.driver..",
                    "..operator..",
                    "..agent..",
                    "dev.quorate.backup",
                    "dev.quorate.cli.cluster.client",
                    "..schema.crd..",
                    "..policy.cel..")
            .and()
            .haveNameNotMatching(".*\\.PolicySchema")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                    "com.fasterxml.jackson.databind..",
                    "com.networknt..",
                    "dev.cel..",
                    "io.fabric8..",
                    "io.javalin..",
                    "org.eclipse.jetty..");
}
