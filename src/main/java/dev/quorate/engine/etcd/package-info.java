/** etcd, through its JSON gateway. */
package dev.quorate.engine.etcd;
