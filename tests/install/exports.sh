#!/bin/sh
# Each shared library exports exactly the functions that its headers declare.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

if ! was_built shared; then
  echo 'skipped: this build has no shared libraries'
  exit 77
fi

# declared_in HEADER...
declared_in() {
  # shellcheck disable=SC2086 # the flags are a list of words
  printf '#include <%s>\n' "$@" | compile c99 $PUBLIC_CPPFLAGS -E -P - |
    grep -oE '\<(paddle|PD|ov)_[A-Za-z0-9_]+\(' | tr -d '(' | sort
}

# check_exports LIBRARY ONE_OF_ITS_FUNCTIONS: against the file `declared`.
check_exports() {
  $NM -D --defined-only ".libs/$1.so" | awk '{ print $3 }' | sort >"$scratch/exported"
  expect "$1: the declarations are found" grep -qx "$2" "$scratch/declared"
  expect "$1: declared (-) and exported (+) agree" diff -u "$scratch/declared" "$scratch/exported"
}

declared_in paddle/capi.h | tee "$scratch/main" >"$scratch/declared"
check_exports libpaddle_capi_shared paddle_init
declared_in pd/pd_inference_api.h pd/pd_paddle.h | comm -23 - "$scratch/main" >"$scratch/declared"
check_exports libpaddle_inference_c PD_TensorCreate
declared_in openvino/c/openvino.h openvino/c/ov_paddle.h | comm -23 - "$scratch/main" >"$scratch/declared"
check_exports libpaddle_capi_ov ov_tensor_create
declared_in paddle/optimizer/optimizer.h >"$scratch/declared"
check_exports libpaddle_optimizer paddle_create_optimizer
if [ -e .libs/libpaddle_capi_mpi.so ]; then
  PUBLIC_CPPFLAGS="$PUBLIC_CPPFLAGS $MPI_CFLAGS"
  declared_in paddle/data_parallel.h | comm -23 - "$scratch/main" >"$scratch/declared"
  check_exports libpaddle_capi_mpi paddle_team_create
fi

finish
