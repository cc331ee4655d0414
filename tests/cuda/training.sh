#!/bin/sh
# Updaters, checkpoints and saved models, with the weights on the GPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/common.sh"

must_pass tests/training/test_training "$@"
