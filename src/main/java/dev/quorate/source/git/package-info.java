/** What Git says of both sides of a change: the baseline, what is ignored, and what is not checked out. */
package dev.quorate.source.git;
