/** Takes an ensemble over from a StatefulSet: the start, each retirement, the way back, and what is left afterwards. */
package dev.quorate.cluster.adoption;
