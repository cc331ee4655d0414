#!/bin/sh
# The tests of layers, with each machine on the GPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/common.sh"

must_pass tests/layers/test_layers "$@"
