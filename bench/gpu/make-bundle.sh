#!/bin/sh
# Usage: make-bundle.sh FOLDER DATA TEST...   run by `make gpu-bundle`, in the build folder
# Gathers what run.sh needs on a machine that has only the NVIDIA driver and toolkit.
set -eu
source=$(dirname "$0") bundle=$1 data=$2
shift 2
limit_kb=39000

if [ ! -d "$data" ]; then
  echo "$data is absent: install dataset-fashion-mnist, or give FASHION_MNIST=DIR" >&2
  exit 1
fi
made=$bundle.tmp
rm -rf "$made"
mkdir -p "$made/bin" "$made/lib"
trap 'rm -rf "$made"' EXIT

for test; do basename "$test"; done >"$made/tests.txt"
set -- "$@" examples/train_mlp bench/gpu/gpu_bench tests/cuda/probe tests/golden/run_golden
cp "$@" "$made/bin"
cp libpaddle_capi_cuda.so "$made/lib"
# The C library and CUDA are the other machine's own. The rest comes along.
ldd "$@" | awk '$2 == "=>" { print $3 }' | sort -u |
  grep -vE '/lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|cudart|cublas|cublasLt)\.so' |
  xargs cp -L -t "$made/lib"
${STRIP:-strip} --strip-debug "$made"/bin/* "$made"/lib/libpaddle*
tar -czf "$made/programs.tar.gz" -C "$made" bin lib -C "$PWD/tests/golden" cases
rm -r "${made:?}/bin" "${made:?}/lib"

# All 60,000 training images would not fit.
"$source/cut-data.sh" "$data" "$made/data" 30000 10000
cp "$source/run.sh" "$source/train_torch.py" "$made"

size_kb=$(du -sk --apparent-size "$made" | cut -f1)
if [ "$size_kb" -gt $limit_kb ]; then
  echo "the bundle would take $size_kb KiB, and may take $limit_kb" >&2
  exit 1
fi
rm -rf "$bundle"
mv "$made" "$bundle"
echo "$bundle takes $size_kb KiB. Copy it to a machine with a GPU and run $bundle/run.sh there."
