#!/bin/sh
# Cross-builds for aarch64 in a Debian 12 root, and runs the tests there under qemu-user.
# Usage: aarch64.sh [ARGUMENT OF MAKE CHECK]...
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

# Tests start other programs, so the kernel has to hand those to QEMU. Since Linux 6.7 a user
# namespace can have such a rule of its own, which leaves the machine's rules alone. The command runs
# as an ordinary user, since root could not become one in there.
with_qemu() {
  magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
  mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
  # shellcheck disable=SC2016 # for the inner shell
  unshare --map-root-user --mount sh -ec '
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    printf %s "$0" >/proc/sys/fs/binfmt_misc/register
    exec "$@"' ":aarch64:M::$magic:$mask:/usr/bin/qemu-aarch64:" \
    unshare --map-user=1000 --map-group=1000 --mount --pid --kill-child --root="$root" \
    --mount-proc env -i PATH=/usr/bin:/bin "$@"
}

make_debian_root
with_qemu true || fail 'this needs Linux 6.7 or later, with user namespaces and binfmt_misc'
in_root dpkg --add-architecture arm64
in_root apt-get update
in_root DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  autoconf automake libtool make pkgconf xz-utils protobuf-c-compiler g++-aarch64-linux-gnu \
  qemu-user libdlpack-dev pkgconf:arm64 libopenblas-dev:arm64 libprotobuf-c-dev:arm64 \
  zlib1g-dev:arm64 libcunit1-dev:arm64

clone_to "$root/paddle-capi"
in_root sh -ec "cd /paddle-capi && autoreconf -fi && mkdir build && cd build &&
  ../configure --quiet --enable-werror --build=\$(../build-aux/config.guess) \
    --host=aarch64-linux-gnu ${CONFIGURE_FLAGS-} && make -s -j$jobs"
# A simulated GPU on an emulated processor is too slow.
# shellcheck disable=SC2016 # make's own variables
tests=$(in_root make -C /paddle-capi/build -s list \
  --eval='list: ; @echo $(filter-out tests/cuda/%,$(TESTS))')
with_qemu PADDLE_TEST_NO_FORKED_THREADS=1 \
  make -C /paddle-capi/build -s -j"$jobs" check VERBOSE=1 TESTS="$tests" "$@"
echo 'PASSED: aarch64'
