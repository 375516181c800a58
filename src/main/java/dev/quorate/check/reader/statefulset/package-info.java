/** Reads a StatefulSet, or a Deployment in its place, that runs an engine with no operator above it. */
package dev.quorate.check.reader.statefulset;
