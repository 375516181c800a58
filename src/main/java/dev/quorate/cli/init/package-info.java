/** {@code quorate init}: a repository's first policy, and the snippet for its pipeline. */
package dev.quorate.cli.init;
