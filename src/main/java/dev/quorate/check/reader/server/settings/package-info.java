/** What the readers of each engine's settings share. */
package dev.quorate.check.reader.server.settings;
