/** Issuing certificates, and reading and writing them as PEM. */
package dev.quorate.tls;
