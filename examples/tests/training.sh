#!/bin/sh
# The examples that train a gradient machine learn their tasks.
data=$(readlink -m "${PADDLE_TEST_DATA:-/usr/share/datasets/fashion-mnist}")
# shellcheck source=examples/tests/common.sh
. "$(dirname "$0")/common.sh"

# expect_accuracy HUNDREDTHS PROGRAM [ARGUMENT]...
expect_accuracy() {
  least=$1 program=$2
  shift 2
  "$programs/$program" "$@" >out || fail "$program ended with status $?"
  cat out
  [ "$(last_accuracy)" -ge "$least" ] || fail "$program is not accurate enough"
}

expect_accuracy 9900 train_sequence

if "$programs/train_lenet" --data absent --save absent/model 2>err ||
  ! grep -q 'cannot save to absent/model' err; then
  fail 'train_lenet would train before it finds that it cannot save'
fi

if [ -d "$data" ]; then
  # One thread, since other tests run beside this one.
  expect_accuracy 8750 train_lenet --data "$data" --threads 1
  grep -q '10000 of 10000 equal' out || fail 'the saved LeNet predicts otherwise'
  expect_accuracy 9000 fine_tune "$data"
else
  echo "$data is absent (Debian: dataset-fashion-mnist), so the images are made up"
  write_part train 20
  write_part t10k 10
  expect_accuracy 10000 train_lenet --data . --epochs 16
  grep -q '10 of 10 equal' out || fail 'the saved LeNet predicts otherwise'
  expect_accuracy 10000 fine_tune .
fi

finish
