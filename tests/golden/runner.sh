#!/bin/sh
# The runner of recorded cases passes what matches, and nothing else.
set -u
build=$PWD
runner=$build/tests/golden/run_golden
cases=$build/tests/golden/cases
work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
failures=0

# expect STATUS LAST_LINE WORDS COMMAND...
expect() {
  status=$1 last=$2 words=$3
  shift 3
  "$@" >out 2>err
  if [ $? -ne "$status" ] || [ "$(tail -n 1 out)" != "$last" ] || ! grep -qF -- "$words" out; then
    echo "FAILED: wanted status $status, '$words' and '$last' from $*" && cat out err
    failures=$((failures + 1))
  fi
}

# damaged CASE WORDS COMMAND: the command spoils a copy of the case.
damaged() {
  rm -rf copy && cp -R "$cases/$1" copy && (cd copy && eval "$3") || exit 1
  expect 1 '0 passed, 1 failed' "$2" "$runner" copy
}

# overwrite FILE OFFSET BYTES
overwrite() {
  printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

dense=layers/fc_basic
damaged $dense 'batch 1: output 0: row 4, column 6' 'overwrite b1_out0.f32 136 "\0\0\0100\0100"'
damaged $dense 'not nan' 'overwrite b0_out0.f32 0 "\0\0\0300\0177"'
damaged $dense 'is nan' 'overwrite b0_in0.f32 0 "\0\0\0300\0177"'
damaged $dense 'is 3x7, not 7x3' 'sed -i "s/value 3 7/value 7 3/" case.txt'
damaged $dense '80 bytes, not 84' 'truncate -s 80 b0_out0.f32'
damaged $dense 'cannot read b0_in0.f32' 'rm b0_in0.f32'
damaged $dense 'cannot read case.txt' 'rm case.txt'
damaged $dense '___fc_layer_0__.w0' 'rm params/___fc_layer_0__.w0'
damaged $dense "record 'surprise'" 'echo surprise 1 >>case.txt'
damaged $dense "unknown form 'tensor'" 'sed -i s/dense/tensor/ case.txt'
damaged $dense 'no known kind' 'sed -i "s/kind forward/kind sideways/" case.txt'
damaged $dense 'lacks an output' 'sed -i /^out/d case.txt'
damaged $dense 'names no machine' 'sed -i "/^params/d; /^shared/d" case.txt'
damaged $dense 'no whole number below 1' 'sed -i "s/^in 0/in 1/" case.txt'
damaged layers/fc_sequence 'of the starts' 'overwrite b0_out0_seq.i32 0 "\01"'
damaged layers/fc_inner_layer_output 'layer h2' 'overwrite b0_layer1.f32 0 "\0\0\0100\0102"'
damaged layers/maxid 'of the ids' 'overwrite b0_out0_ids.i32 0 "\077"'
damaged gradients/fc_cross_entropy 'gradient: ' 'overwrite grad0.f32 0 "\0\0\0100\0102"'
damaged gradients/fc_cross_entropy 'cost: ' 'sed -i "s/^cost /cost 1/" case.txt'
damaged gradients/fc_cross_entropy 'gradients, not' 'sed -i /grad0/d case.txt'
damaged gradients/batch_norm_image 'value: ' 'overwrite after2.f32 0 "\0\0\0100\0102"'
damaged optimizer/adam_const 'step 5: ' 'overwrite weights.f32 256 "\0\0\0100\0102"'
damaged optimizer/adam_const 'step 3: state: ' 'cp state5.pb state3.pb'
damaged optimizer/adam_const 'resumed: step 4' 'overwrite resumed.f32 0 "\0\0\0100\0102"'
damaged optimizer/adagrad_const "the original's formula" 'overwrite weights.f32 0 "\0\0\0100\0102"'
damaged models/fashion_mlp 'merged: ' 'truncate -s -1 model.merged'

root="my 'cases'"
mkdir -p "$root/layers/empty" "$root/bench" nothing
cp -R "$cases/$dense" "$cases/layers/fc_batch1" "$root/layers"
cp -R "$cases/bench/vgg16" "$root/bench"
touch "$root/notes.txt" "$root/layers/.DS_Store" "$root/layers/fc_basic/case.txt~"
sed -i 's/$/\r/' "$root/layers/fc_basic/case.txt"
expect 0 '2 passed, 0 failed' 'not run: 1 of the kind bench' "$runner" "$root/"
expect 0 '1 passed, 0 failed' '' "$runner" "$root/layers/fc_basic"
expect 1 '0 passed, 1 failed' 'no case' "$runner" "$root/bench"
expect 1 '0 passed, 1 failed' 'no case' "$runner" nothing
expect 1 '2 passed, 1 failed' absent "$runner" "$root" absent

check_golden() {
  MAKEFLAGS='' make -s --no-print-directory -C "$build" -o tests/golden/run_golden check-golden "$@"
}
expect 0 '2 passed, 0 failed' '' check_golden GOLDEN="$root/"
expect 2 '0 passed, 1 failed' 'merged: ' check_golden GOLDEN="$work/copy"

[ $failures -eq 0 ]
