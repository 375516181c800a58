package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the steps of an edit. Stored outcomes name their steps, so a step must keep its meaning. */
record Steps(Base base, Manifests manifests) {
    private static final Map<String, String> ZOO_VARIABLES = Map.ofEntries(
            Map.entry("tickTime", "ZOO_TICK_TIME"),
            Map.entry("initLimit", "ZOO_INIT_LIMIT"),
            Map.entry("syncLimit", "ZOO_SYNC_LIMIT"),
            Map.entry("dataDir", "ZOO_DATA_DIR"),
            Map.entry("dataLogDir", "ZOO_DATA_LOG_DIR"),
            Map.entry("maxClientCnxns", "ZOO_MAX_CLIENT_CNXNS"),
            Map.entry("standaloneEnabled", "ZOO_STANDALONE_ENABLED"),
            Map.entry("admin.enableServer", "ZOO_ADMINSERVER_ENABLED"),
            Map.entry("autopurge.purgeInterval", "ZOO_AUTOPURGE_PURGEINTERVAL"),
            Map.entry("autopurge.snapRetainCount", "ZOO_AUTOPURGE_SNAPRETAINCOUNT"),
            Map.entry("4lw.commands.whitelist", "ZOO_4LW_COMMANDS_WHITELIST"));

    void apply(String step) {
        String[] words = step.split(" ", 3);
        String target = words[1];
        String rest = words.length > 2 ? words[2] : "";
        switch (words[0]) {
            case "has" -> manifests.require(target);
            case "lacks" -> {
                if (!manifests.get(target).isMissingNode()) {
                    throw new Manifests.Inapplicable(step);
                }
            }
            case "set" -> manifests.set(target, Manifests.value(rest));
            case "change" -> {
                manifests.require(target);
                manifests.set(target, Manifests.value(rest));
            }
            case "merge" -> merge(target, Manifests.value(rest));
            case "remove" -> manifests.remove(target);
            case "replace" -> replace(target, rest.split(" ", 2));
            case "env" -> env(target, rest);
            case "flag" -> flag(target, rest);
            case "setting" -> setting(target, rest);
            case "unset" -> setting(target, null);
            default -> throw new IllegalArgumentException("no such step: " + step);
        }
    }

    static String etcdVariable(String flag) {
        return "ETCD_" + flag.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private void merge(String path, JsonNode value) {
        if (value.isObject()) {
            value.properties().forEach(it -> merge(path + "/" + Manifests.escaped(it.getKey()), it.getValue()));
        } else {
            manifests.set(path, value);
        }
    }

    private void replace(String path, String[] texts) {
        JsonNode node = manifests.require(path);
        JsonNode original = node.deepCopy();
        JsonNode replaced = replaced(node, texts[0], texts.length > 1 ? texts[1] : "");
        if (replaced.equals(original)) {
            throw new Manifests.Inapplicable(texts[0]);
        }
        if (replaced.isValueNode()) {
            manifests.set(path, replaced);
        }
    }

    /** Changes lists and maps in place. */
    private static JsonNode replaced(JsonNode node, String old, String text) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(it -> it.setValue(replaced(it.getValue(), old, text)));
        } else if (node instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, replaced(list.get(i), old, text));
            }
        } else if (node.isTextual()) {
            return TextNode.valueOf(node.asText().replace(old, text));
        } else if (node.isInt() && node.asText().equals(old)) {
            return IntNode.valueOf(Integer.parseInt(text));
        }
        return node;
    }

    /** Puts an engine's setting where the base keeps its others. No value removes it. */
    private void setting(String name, @Nullable String value) {
        if (base.tags().contains("file")) {
            String start = name + (base.isEtcd() ? ": " : "=");
            for (var file : manifests.require("$config/data").properties()) {
                file.setValue(TextNode.valueOf(String.join(
                                "\n",
                                with(
                                        file.getValue().asText().lines(),
                                        it -> it.startsWith(start),
                                        value == null ? null : start + value))
                        + "\n"));
            }
        } else if (base.isEtcd()) {
            // Only a file needs quotes to keep a number as text.
            etcdSetting(name, value == null ? null : value.replace("\"", ""));
        } else if (ZOO_VARIABLES.containsKey(name)) {
            env(ZOO_VARIABLES.get(name), value);
        } else {
            String extra = manifests.get("$container/env/ZOO_CFG_EXTRA/value").asText();
            env(
                    "ZOO_CFG_EXTRA",
                    String.join(
                                    " ",
                                    with(
                                            Stream.of(extra.split(" ")),
                                            it -> it.startsWith(name + "="),
                                            value == null ? null : name + "=" + value))
                            .strip());
        }
    }

    private void etcdSetting(String name, @Nullable String value) {
        String variable = etcdVariable(name);
        if (base.tags().contains("flags")) {
            flag(name, value);
        } else if (!manifests.get("$container/env/" + variable).isMissingNode()) {
            env(variable, value);
        } else if (value == null) {
            manifests.remove("$config/data/" + variable);
        } else {
            manifests.set("$config/data/" + variable, TextNode.valueOf(value));
        }
    }

    private void env(String name, @Nullable String value) {
        if (value == null) {
            manifests.remove("$container/env/" + name);
        } else {
            manifests.set(
                    "$container/env/" + name,
                    JsonNodeFactory.instance.objectNode().put("name", name).put("value", value));
        }
    }

    private void flag(String name, @Nullable String value) {
        String flag = "--" + name;
        ArrayNode words = JsonNodeFactory.instance.arrayNode();
        with(
                        manifests.get("$words").valueStream().map(JsonNode::asText),
                        it -> it.equals(flag) || it.startsWith(flag + "="),
                        value == null ? null : value.isEmpty() ? flag : flag + "=" + value)
                .forEach(words::add);
        manifests.set("$words", words);
    }

    /** With the item in the place of the first that matches, or last. No item removes the match. */
    private static List<String> with(Stream<String> items, Predicate<String> matches, @Nullable String item) {
        List<String> list = new ArrayList<>(items.toList());
        int index = list.stream().filter(matches).findFirst().map(list::indexOf).orElse(-1);
        if (item == null && index < 0) {
            throw new Manifests.Inapplicable("a setting that is not there");
        } else if (item == null) {
            list.remove(index);
        } else if (index < 0) {
            list.add(item);
        } else {
            list.set(index, item);
        }
        return list;
    }
}
