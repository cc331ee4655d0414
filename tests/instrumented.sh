#!/bin/sh
# Runs tests in an instrumented build of their own, which is kept in build-TASK/ for the next time.
# Usage: tests/instrumented.sh threads|coverage
set -eu
cd "$(dirname "$0")/.."
task=${1-}

run_make() {
  make -s -j"${JOBS:-$(nproc)}" "$@"
}

# enter_build CFLAGS
enter_build() {
  [ -x configure ] || autoreconf -fi
  mkdir -p "build-$task"
  cd "build-$task"
  [ -e Makefile ] || ../configure --quiet --disable-static --without-cuda CFLAGS="$1"
}

check_threads() {
  enter_build '-O1 -g -fsanitize=thread'
  run_make libpaddle_capi_shared.la
  run_make tests/handles/handles tests/machine/test_machine tests/faces/faces \
    tests/kernels/pool tests/math/test_math tests/golden/run_golden tests/tensors/unloading
  # A child of a fork starts workers of its own, on stacks that no thread of its parent had.
  export TSAN_OPTIONS='halt_on_error=1 die_after_fork=0'
  export GLIBC_TUNABLES=glibc.pthread.stack_cache_size=0x40000000
  tests/handles/handles init threads
  tests/machine/test_machine clones
  tests/faces/faces chains predictors
  tests/kernels/pool
  tests/math/test_math threads
  tests/golden/run_golden tests/golden/cases/models
  tests/tensors/unloading
}

# Atomic counters, which -pthread asks for, would slow the kernels tenfold.
check_coverage() {
  enter_build '-O1 --coverage -fprofile-update=single -DPD_COMPACT_CODE'
  run_make
  find . \( -name '*.gcda' -o -name '*conftest.gcno' \) -delete
  PADDLE_TEST_DATA=none PADDLE_TEST_NO_LARGE_GPU_SHAPES=1 run_make check
  status=0
  for folder in capi math net; do
    gcovr --root .. --filter "../$folder/" --fail-under-line 90 --output "$folder.txt" . || status=1
    printf '%-6s%s\n' "$folder/" "$(grep '^TOTAL' "$folder.txt" | tr -s ' ')"
  done
  return $status
}

case $task in
  threads) check_threads ;;
  coverage) check_coverage ;;
  *)
    sed -n 's/^# Usage/Usage/p' tests/instrumented.sh >&2
    exit 2
    ;;
esac
