package dev.quorate.operator.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.etcd.EtcdEngine;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.manifest.SourceText;
import dev.quorate.operator.OperatorProcess;
import dev.quorate.server.HeapGrowthLimit;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.cache.ReducedStateItemStore;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The real operator for {@code ci/bench fleet}, on an API server with no node. This process also plays every etcd, and
 * marks each new pod as running.
 */
final class Fleet implements Engine {
    private static final String RUNNING = """
            {"status": {"phase": "Running", "podIP": "192.0.2.1", "conditions": [{"type": "Ready", "status": "True"}],
              "containerStatuses": [{"name": "%s", "image": "", "imageID": "", "ready": true, "restartCount": 0, "state": {"running": {}}}]}}
            """.formatted(ClusterNames.CONTAINER);

    private final Engine etcd = new EtcdEngine();
    private final Map<ClusterNames, String> leaders = new ConcurrentHashMap<>();

    public static void main(String[] unused) throws InterruptedException {
        var settings = new OperatorProcess.Settings(
                "127.0.0.1",
                0,
                Optional.of("default"),
                Set.of(),
                "quorate-operator",
                "cluster.local",
                Duration.ofDays(365),
                Optional.empty(),
                () -> SourceText.of("default", ""));
        new OperatorProcess(settings, List.of(new Fleet()), new PrintWriter(System.out, true, UTF_8), Clock.systemUTC())
                .start();
        KubernetesClient client = KubernetesClients.connect(null);
        client.pods()
                .inAnyNamespace()
                .runnableInformer(0)
                .itemStore(new ReducedStateItemStore<>(
                        ReducedStateItemStore.NAME_KEY_STATE, Pod.class, client.getKubernetesSerialization()))
                .addEventHandler(new ResourceEventHandler<>() {
                    @Override
                    public void onAdd(Pod pod) {
                        client.resource(pod)
                                .subresource("status")
                                .patch(PatchContext.of(PatchType.JSON_MERGE), RUNNING);
                    }

                    @Override
                    public void onUpdate(Pod before, Pod after) {}

                    @Override
                    public void onDelete(Pod pod, boolean finalStateUnknown) {}
                })
                .run();
        HeapGrowthLimit.enforceOnThisProcess();
    }

    @Override
    public String id() {
        return etcd.id();
    }

    @Override
    public EngineTraits traits() {
        return etcd.traits();
    }

    @Override
    public EnginePods pods() {
        return etcd.pods();
    }

    @Override
    public Driver connect(ClusterConnection connection) {
        List<MemberEntry> entries = IntStream.range(0, 3)
                .mapToObj(number -> new MemberEntry(connection.names().name() + "-" + number, true))
                .toList();
        String leader = leaders.getOrDefault(connection.names(), entries.get(0).member());
        return new Driver() {
            @Override
            public DataAgreement compare() {
                return DataAgreement.SAME;
            }

            @Override
            public EngineView observe() {
                return new EngineView(
                        Optional.of(entries).filter(it -> connection.addresses().size() >= 2),
                        connection.askAll(
                                member -> Report.serving(member.equals(leader)),
                                Duration.ofSeconds(3),
                                Report.unwell("it does not answer")));
            }

            @Override
            public Driver.Answer ask(EngineCall call, String member) {
                if (call != EngineCall.HAND_OVER) {
                    return new Driver.Answer.Refused("these three members are all there is");
                }
                leaders.put(connection.names(), member);
                return new Driver.Answer.Taken();
            }
        };
    }
}
