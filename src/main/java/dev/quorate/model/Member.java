package dev.quorate.model;

/**
 * One pod. Its name is its identity: a member under another name has other data.
 *
 * @param template its index among the ensemble's templates
 */
public record Member(String name, boolean voter, int template) {}
