/** How members reach one another: their addresses, their Service and the NetworkPolicies around them. */
package dev.quorate.model.network;
