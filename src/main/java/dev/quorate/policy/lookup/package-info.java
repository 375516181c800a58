/** Finds the objects that an ensemble leans on, within its own environment and on its own side of a change. */
package dev.quorate.policy.lookup;
