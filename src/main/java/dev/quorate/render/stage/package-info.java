/** What there is to render, and the files that each rendering reads. */
package dev.quorate.render.stage;
