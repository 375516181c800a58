/** CockroachDB's driver and pod. */
package dev.quorate.engine.cockroach;
