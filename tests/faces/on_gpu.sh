#!/bin/sh
# The PD face with its tensors on the GPU.
# shellcheck source=tests/cuda/common.sh
. "$(dirname "$0")/../cuda/common.sh"

must_pass tests/faces/faces pd_tensors conversions predictors configs recorded
