/** QuorumBackups and their claim, as the operator reads and writes them. */
package dev.quorate.operator.backup;
