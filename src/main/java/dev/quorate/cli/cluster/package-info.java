/** The commands that show a running QuorumCluster, back it up and recover it, and the one that proposes an adoption. */
package dev.quorate.cli.cluster;
