/** The command line. */
package dev.quorate.cli;
