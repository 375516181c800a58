/** What a container's probes need of the engine in order to pass. */
package dev.quorate.check.reader.probe;
