/** The program in the operator's Jobs, which moves data between members, volumes and storage. */
package dev.quorate.agent;
