# shellcheck shell=bash
# Writes a member's configuration, and starts Keeper, which would itself take an empty disk for a new start.

logs=(/var/lib/clickhouse/coordination/log/changelog_*)
[[ $QUORATE_BOOT != RESUME || ${#logs[@]} -gt 0 ]] || refuse "$QUORATE_EMPTY_STORE"

printf '%s\n' "$QUORATE_BEFORE_SERVERS" "$QUORATE_SERVERS" "$QUORATE_AFTER_SERVERS" >/tmp/keeper.xml
/usr/bin/clickhouse-keeper --config-file=/tmp/keeper.xml &
wait $!
