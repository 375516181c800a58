/** Reads the StatefulSet that a cluster adopts, and acts on its pods, Services and Secrets. */
package dev.quorate.operator.adoption;
