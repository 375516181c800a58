/** What Quorate knows of an ensemble, whichever API declared it. Each value remembers the field it came from. */
package dev.quorate.model;
