# Shared by the slow proofs of packaging. They try the committed HEAD, in a temporary folder.
# shellcheck shell=sh
set -eu

project=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
work=$(mktemp -d)
root=$work/root
trap 'if [ $? -eq 0 ]; then rm -rf --one-file-system "$work"; else echo "Kept: $work" >&2; fi' EXIT
trap 'exit 1' HUP INT TERM

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# clone_to FOLDER
clone_to() {
  git clone --quiet --no-hardlinks "$project" "$1"
}

# A minimal Debian 12 in $root, from the mirror that this machine's apt uses.
make_debian_root() {
  [ "$(id -u)" -eq 0 ] || fail 'debootstrap and chroot need root'
  # shellcheck disable=SC2016 # apt's own variable
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
  mirror=${MIRROR:-$mirror}
  [ -n "$mirror" ] || fail 'apt knows no Debian mirror: run apt-get update, or set MIRROR'
  unshare --mount debootstrap --variant=minbase bookworm "$root" "$mirror"
  cp /etc/hosts "$root/etc/hosts"
}

# in_root COMMAND...: with none of this machine's settings. Its mounts and processes end with it.
in_root() {
  unshare --mount --pid --kill-child --root="$root" --mount-proc env -i HOME=/root \
    PATH=/usr/sbin:/usr/bin:/sbin:/bin JOBS="$jobs" ${http_proxy:+"http_proxy=$http_proxy"} "$@"
}
