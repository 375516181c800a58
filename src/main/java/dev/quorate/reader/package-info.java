/** One sub-package for each API that declares ensembles; {@code pod} and {@code shell} hold what they share. */
package dev.quorate.reader;
