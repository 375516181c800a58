package dev.quorate.cli;

import dev.quorate.manifest.Manifest;
import dev.quorate.policy.Transition;
import dev.quorate.policy.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A verdict, and the change that it is on.
 *
 * @param environments says which chart or overlay an object was rendered from
 */
record Judgement(
        Verdict verdict, Supplier<List<Transition>> transitions, Function<Manifest, Optional<String>> environments) {}
