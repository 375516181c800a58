/** What those commands do with the API server. It is apart from their options, which picocli loads for every command. */
package dev.quorate.cli.cluster.client;
