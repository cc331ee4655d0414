#!/bin/sh
# `make fuzz`: builds the library for libFuzzer under fuzz/, and runs each target in a folder there.
set -eu

source=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p fuzz/build
cd fuzz
if [ ! -f build/Makefile ]; then
  sanitize='-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
  # The targets' own branches are not worth exploring.
  printf 'src:*tests/%s/*\n' fuzz handles support >unwatched
  sanitize="$sanitize -fsanitize-coverage-ignorelist=$PWD/unwatched"
  (cd build && "$source/configure" -q --disable-static --disable-simd --without-cuda \
    CC="${FUZZ_CC:-clang}" CFLAGS="-O1 -g $sanitize")
fi
"${MAKE:-make}" -C build tests/fuzz/fuzzer

export PADDLE_TEST_GOLDEN="$PWD/build/tests/golden/cases"
export OPENBLAS_NUM_THREADS=1 UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in ${FUZZ_TARGETS:-config merged parameter archive optimizer checkpoint fields}; do
  # The changes to a config make a short text, and some make a slow model.
  case $target in
    fields) set -- -max_len=1024 -mutate_depth=2 -entropic_scale_per_exec_time=1 ;;
    *) set -- -len_control=100 ;;
  esac
  mkdir -p "$target/corpus"
  if (cd "$target" && PADDLE_FUZZ_TARGET=$target ../build/tests/fuzz/fuzzer -timeout=60 \
    -max_total_time="${FUZZ_SECONDS:-900}" "$@" corpus 2>log); then
    echo "$target: $(grep DONE "$target/log")"
  else
    echo "$target: FAILED; see $PWD/$target/log" >&2
    status=1
  fi
done
exit $status
