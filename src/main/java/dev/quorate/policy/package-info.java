/** Packs, waivers, and the one {@link dev.quorate.policy.Checker} that every entry point calls. */
package dev.quorate.policy;
