/** Judges what runs in a cluster as it stands, in few requests and little memory. */
package dev.quorate.scan;
