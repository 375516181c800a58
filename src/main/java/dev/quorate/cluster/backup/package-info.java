/** When backups are taken, how they go, and which are kept. */
package dev.quorate.cluster.backup;
