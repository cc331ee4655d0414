#!/bin/sh
# The ov face gives what the real library gives, if PADDLE_TEST_OPENVINO names a libopenvino_c.
set -eu

if [ -z "${PADDLE_TEST_OPENVINO-}" ]; then
  echo 'skipped: PADDLE_TEST_OPENVINO does not name a libopenvino_c of 2025.1 or later'
  exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

tests/faces/ov_transcript >"$scratch/ours"
# The real library leaks when it refuses some shapes.
ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0 LD_PRELOAD=$PADDLE_TEST_OPENVINO \
  tests/faces/ov_transcript >"$scratch/real" 2>"$scratch/library"
if ! grep -qxF "$PADDLE_TEST_OPENVINO" "$scratch/library"; then
  echo "the calls did not reach $PADDLE_TEST_OPENVINO:"
  cat "$scratch/library"
  exit 1
fi
diff -u "$scratch/real" "$scratch/ours"
echo "$(wc -l <"$scratch/ours") lines agree"
