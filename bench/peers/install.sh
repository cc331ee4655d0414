#!/bin/sh
# Usage: install.sh PREFIX   Installs the peers there from conda-forge, unless they already are.
set -eu
prefix=$1
onnxruntime=1.26 openvino=2026.4

installed() {
  for record in "$prefix/conda-meta/$1"*.json; do [ -f "$record" ] || return 1; done
}

if installed "onnxruntime-$onnxruntime." && installed onnx-1. &&
  installed "libopenvino-intel-cpu-plugin-$openvino." &&
  installed "libopenvino-onnx-frontend-$openvino."; then
  exit 0
fi
# micromamba would replace an environment that is there.
if [ -e "$prefix" ]; then
  echo "$prefix lacks ONNX Runtime $onnxruntime, OpenVINO $openvino or onnx." \
    'Remove it, or give PEERS=DIR with a new folder.' >&2
  exit 1
fi
if ! command -v micromamba >/dev/null; then
  echo 'make bench-peers needs micromamba on the PATH, to install the peers' >&2
  exit 1
fi
echo "Installing the peers in $prefix"
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  python=3.11 numpy 'onnx=1.*' "onnxruntime=$onnxruntime.*=*cpu" \
  "libopenvino-intel-cpu-plugin=$openvino" "libopenvino-onnx-frontend=$openvino"
