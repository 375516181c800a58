/** Reads what an object's annotations tell Argo CD. */
package dev.quorate.reader.argocd;
