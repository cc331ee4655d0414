#!/bin/sh
# Backward passes on the GPU, against those on the CPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/common.sh"

must_pass tests/gradients/test_gradients "$@"
