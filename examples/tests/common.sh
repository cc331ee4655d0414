# Shared by the examples' tests, which start in the build folder and work in a scratch folder.
# shellcheck shell=sh
set -u

programs=$PWD/examples
scratch=$(mktemp -d) || exit 99
trap 'rm -rf "$scratch"' EXIT
trap 'exit 99' HUP INT TERM
cd "$scratch" || exit 99
failures=0

fail() {
  echo "FAILED: $*"
  failures=$((failures + 1))
}

finish() {
  [ $failures -eq 0 ]
}

# expect_output PROGRAM [ARGUMENT]: it prints what is on standard input.
expect_output() {
  "$programs/$1" ${2+"$2"} >out </dev/null || fail "$1 ended with status $?"
  diff -u - out || fail "$1 printed something else"
}

# Runs the trainer on the device under test, with its output in the files `out` and `err`.
train() {
  use_gpu=false
  [ "${PADDLE_TEST_DEVICE-}" != gpu ] || use_gpu=true
  "$programs/train_mlp" --use_gpu=$use_gpu "$@" >out 2>err
}

# expect_success CASE [OPTION]...
expect_success() {
  name=$1
  shift
  if ! train "$@" || [ -s err ]; then fail "$name: $(cat err)"; fi
}

# expect_refusal CASE STATUS MESSAGE [OPTION]...: the trainer says so, and trains nothing.
expect_refusal() {
  name=$1 want=$2 message=$3
  shift 3
  train "$@"
  status=$?
  if [ $status -ne "$want" ] || [ -s out ] || ! grep -qF -- "$message" err; then
    fail "$name: wanted status $want and '$message', got $status and '$(cat out err)'"
  fi
}

# The epochs' lines, without their times.
results() {
  sed -n 's/^\(epoch .*\) time .*/\1/p' out
}

# In hundredths of a percent.
last_accuracy() {
  sed -n 's/.*accuracy \([0-9]*\)\.\([0-9][0-9]\)%.*/\1\2/p' out | tail -n 1
}

bytes() {
  for value; do
    printf '%b' "\\0$((value / 64))$((value / 8 % 8))$((value % 8))"
  done
}

big_endian() {
  for number; do
    bytes $((number >> 24)) $((number >> 16 & 255)) $((number >> 8 & 255)) $((number & 255))
  done
}

repeat_file() {
  for _ in $(seq "$2"); do cat "$1"; done
}

# write_part PREFIX COUNT, a multiple of 10. The images of each class have their own bright band.
write_part() {
  for class in 0 1 2 3 4 5 6 7 8 9; do
    head -c $((class * 78)) /dev/zero
    head -c 78 /dev/zero | tr '\0' '\377'
    head -c $((706 - class * 78)) /dev/zero
  done >ten-images
  bytes 0 1 2 3 4 5 6 7 8 9 >ten-labels
  { big_endian 2051 "$2" 28 28 && repeat_file ten-images $(($2 / 10)); } >"$1-images-idx3-ubyte"
  { big_endian 2049 "$2" && repeat_file ten-labels $(($2 / 10)); } >"$1-labels-idx1-ubyte"
}

# Makes the folder `clean`. Both parts end in a short batch.
write_dataset() {
  mkdir clean
  write_part clean/train 300
  write_part clean/t10k 130
}

# Makes the folder `data` anew: a copy of `clean`, in which the shell command $1 has run.
vary_dataset() {
  rm -rf data
  cp -R clean data
  (cd data && eval "$1") || fail "could not prepare: $1"
}
