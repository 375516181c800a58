/** What the HelmCharts of k3s and RKE2 deploy. */
package dev.quorate.render.k3s;
