/** Renders charts and overlays with the real programs, and traces findings back to their sources. */
package dev.quorate.render;
