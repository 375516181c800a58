/** Reads the flags, variables and configuration file with which etcd starts. */
package dev.quorate.check.reader.server.etcd;
