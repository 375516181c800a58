/** Reads Quorate's own QuorumClusters, QuorumOperations and QuorumBackups. */
package dev.quorate.check.reader.quorate;
