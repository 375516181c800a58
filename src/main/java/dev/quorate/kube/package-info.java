/** A running cluster: caches, bounded reads, the health of members, Events and the disruption Lease. */
package dev.quorate.kube;
