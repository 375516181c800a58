/** What a helmfile installs. helmfile itself only works out the releases, from files that are made harmless first. */
package dev.quorate.render.helmfile;
