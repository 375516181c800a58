/** Reads the certificates by which members accept each other, from Secrets and from what asks cert-manager for them. */
package dev.quorate.check.reader.trust;
