#!/usr/bin/env bash
# Runs a command as an ordinary user, on a network of its own that has only loopback: mpirun refuses
# root, and listens on every interface.
set -eu
PATH=$PATH:/usr/sbin:/sbin
bring_up='ip link set lo up && exec "$@"'
if (($(id -u) == 0)); then
  exec unshare --net sh -c "$bring_up" - setpriv --reuid=65534 --regid=65534 --clear-groups \
    env HOME="$PWD" TMPDIR=/tmp "$@"
fi
exec unshare --map-current-user --keep-caps --net sh -c "$bring_up" - "$@"
