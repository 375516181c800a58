/** What Argo CD's Applications and ApplicationSets deploy. */
package dev.quorate.render.argocd;
