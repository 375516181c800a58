/** Runs helm and kustomize within limits, and pulls charts. */
package dev.quorate.render.program;
