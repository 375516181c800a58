/** etcd's files: snapshots, the database and the log. */
package dev.quorate.cluster.driver.etcd.data;
