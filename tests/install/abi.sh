#!/bin/sh
# Compares the public functions and their types with abi.xml, or with ABI_TASK=renew writes it.
#
# The libraries need no debug information for this. GCC turns each prototype in the headers into
# an empty function, and exports.sh shows that the libraries export exactly those.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
set -e

baseline=$(cd "$(dirname "$0")" && pwd)/abi.xml
include=$(cd "$(dirname "$0")/../../include" && pwd)
cd "$scratch"

# One baseline serves every configuration: it has float, and a stand-in for MPI's one type.
mkdir paddle
sed 's/@PADDLE_REAL@/float/' "$include/paddle/config.h.in" >paddle/config.h
echo 'typedef struct mpi_communicator *MPI_Comm;' >mpi.h
(cd "$include" && find . -name '*.h' ! -name config.h) | LC_ALL=C sort |
  sed 's|^\./\(.*\)|#include <\1>|' >interface.c
set -- -std=gnu2x -I. -iquote paddle -I"$include"
gcc "$@" -fsyntax-only -aux-info prototypes interface.c
# A name in parentheses is safe from a macro of that name.
sed -En 's/^.* extern (.*[ *])((paddle|PD|ov)_\w+) (\(.*\));$/\1(\2)\4 { __builtin_trap(); }/p' \
  prototypes >>interface.c
gcc "$@" -g -shared -fPIC -nostdlib -Wl,-soname,"$SONAME" interface.c -o interface.so
abidw --no-architecture --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed \
  --type-id-style hash interface.so >verbose.xml
sed -E "s/^ +//; s/ (visibility='default|access='public)[a-z-]*'//g
  /^<function-decl/s/ (mangled-name|size-in-bits)='[^']*'//g" verbose.xml >interface.xml

if [ "$ABI_TASK" = renew ]; then
  cp interface.xml "$baseline"
elif abidiff --no-default-suppression --no-architecture "$baseline" interface.xml; then
  echo "The ABI is that of the baseline: $(grep -c '<function-decl' interface.xml) functions."
else
  echo 'The ABI has changed. If old programs still run on it, use make renew-abi.' >&2
  exit 1
fi
