#!/bin/sh
# A round trip with NumPy through DLPack. With PADDLE_TEST_NUMPY=required it may not skip.
library=.libs/libpaddle_capi_shared.so

skip() {
  echo "skipped: $1"
  [ "${PADDLE_TEST_NUMPY-}" != required ] || exit 1
  exit 77
}

[ -e $library ] || skip 'this build has no shared library'
if grep -q '__[atm]san_init\|__ubsan_handle' $library; then
  skip 'Python cannot load a sanitized library'
fi
for python in /usr/bin/python3 python3; do
  if $python -c 'from numpy import from_dlpack' 2>/dev/null; then
    exec $python "$(dirname "$0")/numpy_round_trip.py" $library
  fi
done
skip 'it needs NumPy 1.23 or later (Debian: python3-numpy)'
