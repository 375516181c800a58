/** How an engine's process is set up: what keeps it from starting, where it listens, and how it is probed. */
package dev.quorate.model.server;
