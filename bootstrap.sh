#!/bin/sh
# From a fresh machine to a trained network, or to passing tests, in one command.
set -eu

usage() {
  cat <<'END'
Usage: ./bootstrap.sh demo [TRAINER OPTION]...   build, then train a network on Fashion-MNIST
       ./bootstrap.sh check                      build, then run the tests
       ./bootstrap.sh ci-packages                only get what .ci/run needs

On Debian each first installs the packages that it lacks. The build goes in build/, or stays in the
source tree if that is already configured. A build that is not yet configured gets the words of
$CONFIGURE_FLAGS. $JOBS is the number of jobs for make (default: the number of CPUs).
END
}

fail() {
  echo "bootstrap.sh: $*" >&2
  exit 1
}

is_debian() {
  [ -e /etc/debian_version ] && command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

is_installed() {
  dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

get_packages() {
  if ! is_debian; then
    echo "This is not Debian, so nothing is installed. The build needs the equivalents of: $*"
    return
  fi
  for package; do
    shift
    is_installed "$package" || set -- "$@" "$package"
  done
  [ $# -gt 0 ] || return 0

  as_root='env'
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || fail "as root, run: apt-get install --no-install-recommends $*"
    as_root='sudo'
  fi
  echo "Installing the missing packages: $*"
  # One unreachable source fails the update, and need not be the one that has these packages.
  $as_root apt-get update || echo 'bootstrap.sh: going on with the package lists at hand' >&2
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@" ||
    fail "could not install: $*"
  installed_some=yes
}

configure_once() {
  [ -x "$source/configure" ] || (cd "$source" && autoreconf -fi)
  if [ ! -f "$build/config.status" ] || [ ! -f "$build/Makefile" ]; then
    mkdir -p "$build"
    # shellcheck disable=SC2086 # a list of words
    (cd "$build" && "$configure" ${CONFIGURE_FLAGS-})
  elif [ $installed_some = yes ] || { [ "$1" = check ] && lacks_cunit; }; then
    (cd "$build" && ./config.status --recheck && ./config.status)
  fi
}

lacks_cunit() {
  grep -q '^CUNIT_LIBS = *$' "$build/Makefile"
}

run_make() {
  make -C "$build" --no-print-directory -j"${JOBS:-$(getconf _NPROCESSORS_ONLN)}" "$@"
}

names_data() {
  for word; do
    case $word in --data | --data=*) return 0 ;; esac
  done
  return 1
}

source=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")" && pwd)
# By a relative path, so that the names of the folders above do not reach the Makefile.
build=$source/build configure=../configure
if [ -f "$source/config.status" ]; then
  build=$source configure=./configure
fi
installed_some=no
# libtool cuts the programs' run path at a space.
case $build in
  *' '*) export LD_LIBRARY_PATH="$build/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" ;;
esac

for_build='build-essential pkg-config libopenblas-dev zlib1g-dev xz-utils'
for_build="$for_build libprotobuf-c-dev protobuf-c-compiler libdlpack-dev"
# A tarball comes with its configure script.
if [ -e "$source/.git" ] || [ ! -x "$source/configure" ]; then
  for_build="$for_build autoconf automake libtool"
fi
for_data='dataset-fashion-mnist'
for_check='libcunit1-dev libsimde-dev g++ python3-numpy libopenmpi-dev openmpi-bin'
for_ci='git clang clang-format clang-tidy libclang-rt-14-dev shellcheck python3-venv'
for_ci="$for_ci abigail-tools cmake doxygen"

task=${1-}
[ $# -eq 0 ] || shift
# shellcheck disable=SC2086 # the lists of packages are lists of words
case $task:$# in
  demo:*)
    if names_data "$@"; then for_data=''; fi
    get_packages $for_build $for_data
    configure_once demo
    run_make
    exec "$build/examples/train_mlp" "$@"
    ;;
  check:0)
    get_packages $for_build $for_data $for_check
    configure_once check
    run_make check VERBOSE=1
    ;;
  ci-packages:0) get_packages $for_build $for_data $for_check $for_ci ;;
  help:0 | --help:0 | -h:0) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
