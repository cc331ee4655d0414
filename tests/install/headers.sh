#!/bin/sh
# Each public header compiles alone, as C and as C++, and capi.h brings in all but the faces'.
# shellcheck disable=SC2086 # flags and files are lists of words
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

if ! $CXX --version >/dev/null 2>&1; then
  echo "skipped: there is no C++ compiler ($CXX)"
  exit 77
fi

headers=$(printf '%s\n' $PUBLIC_FILES | grep '\.h$')

for header in $headers $FACE_FILES; do
  header=${header#include/}
  # Twice, for the guard. ISO C forbids an empty file.
  printf '#include <%s>\n#include <%s>\nextern int used;\n' "$header" "$header" >"$scratch/alone"
  for standard in c99 c++98 c++17; do
    expect "$header as $standard" compile $standard $PUBLIC_CPPFLAGS -fsyntax-only "$scratch/alone"
  done
done

echo '#include <paddle/capi.h>' | compile c99 $PUBLIC_CPPFLAGS -M - >"$scratch/included"
for header in $headers; do
  expect "capi.h includes $header" grep -qF "$header" "$scratch/included"
done
expect 'capi.h includes no face' test -z "$(grep -E 'include/(pd|openvino)/' "$scratch/included")"

# A build in the source tree also searches the folder that holds the public math/image.h.
top=$(dirname "$0")/../..
printf '#include "math/image.h"\npd_images internal;\n' >"$scratch/internal"
expect 'no public header hides an internal one' compile gnu11 $PUBLIC_CPPFLAGS \
  -iquote "$top/include/paddle" -I"$top" -I. -Wno-pedantic -fsyntax-only "$scratch/internal"

finish
