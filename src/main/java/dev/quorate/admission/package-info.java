/** The validating and mutating webhook. */
package dev.quorate.admission;
