/** Each engine's driver and pods. A driver reports and obeys; the planner decides. */
package dev.quorate.engine;
