/** What Flux's Kustomizations, HelmReleases and ResourceSets deploy. */
package dev.quorate.render.flux;
