/** ZooKeeper's tree, from a leader or from files. */
package dev.quorate.cluster.driver.zookeeper.data;
