/** Manifests to practise on, so that real work finds its code loaded and compiled. */
package dev.quorate.model.sample;
