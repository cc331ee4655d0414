#!/bin/sh
# The tests of tensors, with their values on the GPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/common.sh"

must_pass tests/tensors/tensors "$@"
