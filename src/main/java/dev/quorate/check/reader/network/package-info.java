/** Reads the Service and the NetworkPolicies through which members reach one another. */
package dev.quorate.check.reader.network;
