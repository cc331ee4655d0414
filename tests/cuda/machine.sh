#!/bin/sh
# The tests of machines, with each on the GPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/common.sh"

must_pass tests/machine/test_machine "$@"
