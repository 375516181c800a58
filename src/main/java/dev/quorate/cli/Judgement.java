package dev.quorate.cli;

import java.util.function.Function;
import java.util.List;
import dev.quorate.manifest.Manifest;
import java.util.Optional;
import java.util.function.Supplier;
import dev.quorate.policy.Transition;
import dev.quorate.policy.Verdict;

/**
 * A verdict, and the change that it is on.
 *
 * @param environments says which chart or overlay an object was rendered from
 */
record Judgement(Verdict verdict, Supplier<List<Transition>> transitions, Function<Manifest, Optional<String>> environments) {}
