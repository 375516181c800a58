/** The PreSync hook, which judges a whole sync before Argo CD applies any of it. */
package dev.quorate.argocd;
