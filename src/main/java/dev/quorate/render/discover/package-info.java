/** What every finder of things to render is given, and the finders of charts and overlays. */
package dev.quorate.render.discover;
