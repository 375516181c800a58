/** ClickHouse Keeper's driver and pod. */
package dev.quorate.engine.keeper;
