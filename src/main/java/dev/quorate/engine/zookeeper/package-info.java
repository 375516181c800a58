/** Apache ZooKeeper 3.8 and 3.9, on the official image. */
package dev.quorate.engine.zookeeper;
