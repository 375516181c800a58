package dev.quorate.check.reader.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts a shell script into words and operators. It takes any text: what it cannot follow becomes a word. */
final class ShellLexer {
    private static final String OPERATORS = ";&|()<>\n";

    /**
     * A word without its quotes, in which expansions still stand as written; or one operator.
     *
     * @param scripts those of the command substitutions in it
     */
    record Token(String text, boolean operator, boolean quoted, List<String> scripts) {
        boolean isKeyword(String spelling) {
            return !operator && !quoted && text.equals(spelling);
        }
    }

    private static final Pattern ADDEND = Pattern.compile("\\$?\\w++|\\$\\{\\w++(:?-\\d++)?}");

    private final String text;
    private int at;

    ShellLexer(String text) {
        this.text = text;
    }

    boolean hasNext() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == '#') {
                at = endOfLine(at);
            } else if (text.startsWith("\\\n", at)) {
                at += 2;
            } else if (c == ' ' || c == '\t' || c == '\r') {
                at++;
            } else {
                return true;
            }
        }
        return false;
    }

    Token next() {
        if (text.startsWith("((", at)) {
            at = closing(at, '(', ')');
            return new Token("let", false, false, List.of());
        }
        // A number before a redirection is its file descriptor.
        if (Character.isDigit(text.charAt(at)) && (text.startsWith(">", at + 1) || text.startsWith("<", at + 1))) {
            at++;
        }
        return OPERATORS.indexOf(text.charAt(at)) >= 0 ? operator() : word();
    }

    /** Takes the lines up to the one that holds only the delimiter. */
    String hereDocument(String delimiter) {
        int start = at;
        while (at < text.length()) {
            int lineStart = at;
            int lineEnd = endOfLine(at);
            at = Math.min(text.length(), lineEnd + 1);
            if (text.substring(lineStart, lineEnd).strip().equals(delimiter)) {
                return text.substring(start, lineStart);
            }
        }
        return text.substring(start);
    }

    private Token operator() {
        int length = 1;
        for (String spelling : List.of("<<<", "<<-", "&>>", "<<", ">>", "<>", ">&", "<&", "&>", ">|", "()", ";;")) {
            if (text.startsWith(spelling, at)) {
                length = spelling.length();
                break;
            }
        }
        at += length;
        return new Token(text.substring(at - length, at), true, false, List.of());
    }

    private Token word() {
        StringBuilder word = new StringBuilder();
        List<String> scripts = new ArrayList<>();
        boolean quoted = false;
        boolean inQuotes = false;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (!inQuotes && (c == ' ' || c == '\t' || c == '\r' || OPERATORS.indexOf(c) >= 0)) {
                break;
            }
            if (c == '"') {
                quoted = true;
                inQuotes = !inQuotes;
                at++;
            } else if (c == '\'' && !inQuotes) {
                quoted = true;
                word.append(upTo('\''));
            } else if (c == '`') {
                scripts.add(upTo('`'));
                word.append("$(...)");
            } else if (c == '\\') {
                escape(word, inQuotes);
            } else if (text.startsWith("$(", at)) {
                int end = closing(at + 1, '(', ')');
                if (!text.startsWith("$((", at)) {
                    scripts.add(text.substring(at + 2, Math.max(at + 2, end - 1)));
                }
                word.append(
                        text.startsWith("$((", at) ? sum(text.substring(at + 3, Math.max(at + 3, end - 2))) : "$(...)");
                at = end;
            } else if (text.startsWith("${", at)) {
                int end = closing(at + 1, '{', '}');
                word.append(text, at, end);
                at = end;
            } else {
                word.append(c);
                at++;
            }
        }
        return new Token(word.toString(), false, quoted, scripts);
    }

    /** The numbers and variables of a sum are kept, since that is how scripts number members. */
    private static String sum(String expression) {
        List<String> terms =
                Stream.of(expression.split("\\+", -1)).map(String::strip).toList();
        List<String> kept = terms.stream().filter(ADDEND.asMatchPredicate()).toList();
        if (terms.size() < 2 || kept.isEmpty()) {
            return "$(...)";
        }
        return "$((" + (kept.size() < terms.size() ? "...+" : "") + String.join("+", kept) + "))";
    }

    private void escape(StringBuilder word, boolean inQuotes) {
        char escaped = at + 1 < text.length() ? text.charAt(at + 1) : '\n';
        if (inQuotes && "\"\\$`\n".indexOf(escaped) < 0) {
            word.append('\\');
        }
        if (escaped != '\n') {
            word.append(escaped);
        }
        at = Math.min(text.length(), at + 2);
    }

    private String upTo(char quote) {
        int end = text.indexOf(quote, at + 1);
        String inside = text.substring(at + 1, end < 0 ? text.length() : end);
        at = end < 0 ? text.length() : end + 1;
        return inside;
    }

    /** The offset after the bracket that closes the one here. */
    private int closing(int from, char open, char close) {
        int depth = 0;
        char quote = 0;
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\' && quote != '\'') {
                i++;
            } else if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '\'' || c == '"') {
                quote = c;
            } else if (c == open) {
                depth++;
            } else if (c == close && --depth == 0) {
                return i + 1;
            }
        }
        return text.length();
    }

    private int endOfLine(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }
}
