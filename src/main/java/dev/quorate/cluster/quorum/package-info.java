/** What keeps a step from costing the quorum or its data, and the requests to the engine that pass it. */
package dev.quorate.cluster.quorum;
