/** Reads how a container starts its engine, and says nothing where a script or a release leaves doubt. */
package dev.quorate.check.reader.server;
