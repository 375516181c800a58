/** Renders a release of a chart. */
package dev.quorate.render.helm;
