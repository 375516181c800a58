/** Finds the environments on both sides of a change, and renders those that it reaches. */
package dev.quorate.render.run;
