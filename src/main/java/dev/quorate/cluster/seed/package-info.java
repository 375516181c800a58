/** Founds a cluster on data that exists: a backup's, or a survivor's. */
package dev.quorate.cluster.seed;
