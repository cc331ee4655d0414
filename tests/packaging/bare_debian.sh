#!/bin/sh
# bootstrap.sh works on a Debian 12 that has nothing but its essential packages and apt.
# Usage: bare_debian.sh [ARGUMENT OF BOOTSTRAP.SH]...   by default the demo, and then the tests
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

bootstrap() {
  in_root CONFIGURE_FLAGS="${CONFIGURE_FLAGS-}" /paddle-capi/bootstrap.sh "$@"
  echo "PASSED: bootstrap.sh $*"
}

make_debian_root
if in_root sh -c 'command -v cc || command -v make'; then fail 'the root is not bare'; fi
clone_to "$root/paddle-capi"
if [ $# -gt 0 ]; then
  bootstrap "$@"
else
  bootstrap demo
  bootstrap check
fi
