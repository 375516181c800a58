/** Work on a cluster's data that runs in a Job: what is ordered, and how it has gone. */
package dev.quorate.cluster.job;
