#!/bin/sh
# A tarball and a clone each install, uninstall, and serve the examples once they are deleted.
# Usage: matrix.sh [tarball | clone]...   by default both
# shellcheck disable=SC2086 # flags are lists of words
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

source=$work/source prefix=$work/prefix stage=$work/stage
unset LD_LIBRARY_PATH PKG_CONFIG_PATH

run_make() {
  make -s -j"$jobs" "$@"
}

# configure_with PATH_OF_CONFIGURE [ARGUMENT]...
configure_with() {
  "$@" --quiet --enable-werror --prefix="$prefix" ${CONFIGURE_FLAGS-}
}

# check_uninstall FOLDER [MAKE ARGUMENT]: only shared folders such as lib/ may stay.
check_uninstall() {
  run_make install ${2-}
  [ -e "$1/include/paddle/capi.h" ] || fail "nothing was installed in $1"
  run_make uninstall ${2-}
  left=$(cd "$1" && find . ! -type d -o -name '*paddle*')
  [ -z "$left" ] || fail "make uninstall left $left"
}

# use_installed COMPILER
use_installed() {
  mkdir "$work/user"
  cd "$work/user"
  rm -rf "$source" "$work/build" "$stage"
  run_make -f "$prefix/share/paddle-capi/examples/Makefile" CC="$1"
  ./infer_sequence
  ./zero_copy
  "$prefix/bin/paddle-model" info "$prefix/share/paddle-capi/examples/models/ctr_small.merged"
  ./train_mlp --epochs 1 ${PADDLE_TEST_DATA:+--data "$PADDLE_TEST_DATA"} | tee trained
  grep -Eq '^epoch 1 .*accuracy [89][0-9]\.' trained || fail 'the trainer did not learn'
  cd "$work"
  rm -rf "$work/user" "$prefix"
}

# GCC, in the source tree, with SIMD and with CUDA if there is nvcc.
try_tarball() {
  clone_to "$work/maintainer"
  (cd "$work/maintainer" && autoreconf -fi && ./configure --quiet && run_make dist)
  mkdir "$source"
  tar -xzf "$work"/maintainer/paddle-capi-*.tar.gz -C "$source" --strip-components=1
  rm -rf "$work/maintainer"
  cd "$source"
  configure_with ./configure CC=gcc CXX=g++
  check_uninstall "$prefix"
  run_make install
  use_installed gcc
}

# Clang, out of tree, in double precision with neither SIMD nor CUDA, and staged as for a package.
try_clone() {
  clone_to "$source"
  (cd "$source" && autoreconf -fi)
  mkdir "$work/build"
  cd "$work/build"
  configure_with "$source/configure" CC=clang CXX=clang++ --enable-double --disable-simd \
    --without-cuda
  check_uninstall "$stage$prefix" DESTDIR="$stage"
  run_make install DESTDIR="$stage"
  [ ! -e "$prefix" ] || fail 'make install wrote outside DESTDIR'
  if grep -rlF "$stage" "$stage"; then fail 'these files name DESTDIR'; fi
  mv "$stage$prefix" "$prefix"
  run_make installcheck
  use_installed clang
}

[ $# -gt 0 ] || set -- tarball clone
for origin; do
  "try_$origin"
  echo "PASSED: $origin"
done
