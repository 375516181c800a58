/** The stored form of a backup, and the places that store one. */
package dev.quorate.backup;
