/**
 * Stand-ins for servers that the tests cannot install. They imitate what the vendors document, and share no code with
 * the real servers or with Quorate's drivers. A driver that passes against them has not yet met the real thing.
 */
package dev.quorate.standin;
