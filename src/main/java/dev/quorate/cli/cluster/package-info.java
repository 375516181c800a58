/** The commands that show a running QuorumCluster, back it up and recover it. */
package dev.quorate.cli.cluster;
