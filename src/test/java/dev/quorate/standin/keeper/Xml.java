package dev.quorate.standin.keeper;

import dev.quorate.standin.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** An element of ClickHouse's configuration, whose descendants are named by dotted keys. */
record Xml(String name, String text, List<Xml> children) {
    static Xml read(Path file, Map<String, String> environment) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new Refusal("Configuration file " + file + " doesn't exist");
        }
        try {
            var parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
            return of(parser.parse(file.toFile()).getDocumentElement(), environment);
        } catch (ParserConfigurationException | SAXException e) {
            throw new Refusal("SAXParseException in " + file + ": " + e.getMessage());
        }
    }

    private static Xml of(Element element, Map<String, String> environment) {
        List<Xml> children = new ArrayList<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                children.add(of(child, environment));
            }
        }
        String text = environment.getOrDefault(
                element.getAttribute("from_env"), element.getTextContent().strip());
        return new Xml(element.getTagName(), text, List.copyOf(children));
    }

    List<Xml> all(String key) {
        String[] steps = key.split("\\.", 2);
        return children.stream()
                .filter(child -> child.name.equals(steps[0]))
                .flatMap(child -> (steps.length == 1 ? List.of(child) : child.all(steps[1])).stream())
                .toList();
    }

    Optional<String> text(String key) {
        return all(key).stream().findFirst().map(Xml::text);
    }

    String required(String key) throws Refusal {
        return text(key).orElseThrow(() -> new Refusal("Not found: " + key));
    }

    int number(String key) throws Refusal {
        try {
            return Integer.parseInt(required(key));
        } catch (NumberFormatException e) {
            throw new Refusal("Syntax error: Not a valid integer: " + key);
        }
    }

    int number(String key, int otherwise) throws Refusal {
        return text(key).isPresent() ? number(key) : otherwise;
    }

    boolean flag(String key, boolean otherwise) throws Refusal {
        return switch (text(key).orElse(String.valueOf(otherwise)).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new Refusal("Syntax error: Cannot convert to boolean: " + key);
        };
    }
}
