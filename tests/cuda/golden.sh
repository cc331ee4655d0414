#!/bin/sh
# The recorded cases, with each machine on the GPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/common.sh"

[ $# -gt 0 ] || set -- tests/golden/cases
must_pass tests/golden/run_golden "$@"
