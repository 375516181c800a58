/** The list of engines, apart from what they implement, so that neither depends on the other in a circle. */
package dev.quorate.engine.drivers;
