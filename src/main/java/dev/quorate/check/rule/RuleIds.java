package dev.quorate.check.rule;

import java.util.Locale;

/** The id of each built-in rule, worked out once from the name of its class. */
final class RuleIds extends ClassValue<String> {
    static final RuleIds OF_CLASS = new RuleIds();

    @Override
    protected String computeValue(Class<?> rule) {
        return rule.getSimpleName().replaceAll("\\B(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }
}
