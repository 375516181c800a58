/** Reads the zoo.cfg and the JVM options with which ZooKeeper starts. */
package dev.quorate.check.reader.server.zookeeper;
