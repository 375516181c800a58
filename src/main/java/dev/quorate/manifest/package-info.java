/** YAML and JSON as trees with positions, read as kubectl reads them, and minimal edits to their text. */
package dev.quorate.manifest;
