/** The reconciler: it observes one cluster, asks the planner, and takes one step. */
package dev.quorate.operator;
