/** Renders a kustomization. */
package dev.quorate.render.kustomize;
