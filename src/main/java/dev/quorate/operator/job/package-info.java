/** The Jobs that carry out the planner's orders, and how they have gone. */
package dev.quorate.operator.job;
