#!/bin/sh
# The trainer learns, repeats itself, saves and loads, and refuses bad options.
# shellcheck source=examples/tests/common.sh
. "$(dirname "$0")/common.sh"
write_dataset

expect_success 'ten epochs by default' --data clean --save new/model/
line='^epoch [0-9]+ loss [0-9]+\.[0-9]{4} accuracy [0-9]+\.[0-9]{2}% time [0-9]+\.[0-9]{3}s$'
[ "$(grep -cE "$line" out)" -eq 10 ] || fail "not ten epochs' lines: $(cat out)"
[ "$(last_accuracy)" -eq 10000 ] || fail "it did not learn ten distinct images: $(cat out)"
# Guessing among ten classes costs log(10) = 2.3, and the first epoch is only three steps.
awk '$2 == 1 && $4 > 1 && $4 < 3 { first = $4 } $2 == 10 { exit !($4 < first / 10) }' out ||
  fail "the loss is no falling mean: $(cat out)"
results >first

expect_success 'the same seed' --data=clean --seed=1 --save=again
results | cmp -s - first || fail 'one seed gave two results'
diff -r new/model again || fail 'one seed gave two networks'
expect_success 'another seed' --data clean --seed 18446744073709551615 --threads 1
! results | cmp -s - first || fail 'two seeds gave one result'

[ "$(find again -type f | wc -l)" -eq 6 ] || fail "saved: $(ls -A again)"
for layer in 0 1 2; do
  for part in w0 wbias; do
    [ -s "again/___fc_layer_${layer}__.$part" ] || fail "layer $layer's $part was not saved"
  done
done
expect_success 'an untrained network' --data clean --epochs 0
[ "$(last_accuracy)" -lt 5000 ] || fail "untrained: $(cat out)"
expect_success 'load, then save over it' --data clean --epochs 0 --load again --save again
[ "$(last_accuracy)" -eq 10000 ] || fail "loaded: $(cat out)"
diff -r new/model again || fail 'loading and saving changed the network'

# What a killed save leaves: drafts of another network, or this one with some drafts not yet renamed.
expect_success 'saving an untrained network' --data clean --epochs 0 --save untrained
cp -R again early && cp untrained/___fc_layer_0__.w0 early/___fc_layer_0__.w0.new
cp -R untrained late && cp again/___fc_layer_0__.* late
for file in again/___fc_layer_[12]__.*; do cp "$file" "late/${file#again/}.new"; done
for killed in early late; do
  expect_success "a save killed $killed" --data clean --epochs 0 --load $killed --save $killed
  diff -r again $killed || fail "a save that was killed $killed lost the network"
done

# One wrong label, in the short last batch: 129 of 130.
vary_dataset '{ head -c 137 ../clean/t10k-labels*; bytes 0; } >t10k-labels-idx1-ubyte'
expect_success 'a wrong label' --data data --epochs 0 --load again
[ "$(last_accuracy)" -eq 9923 ] || fail "a wrong label: $(cat out)"

cp -R again cut && head -c 100 again/___fc_layer_1__.w0 >cut/___fc_layer_1__.w0
cp -R again unfit && cp again/___fc_layer_1__.wbias unfit/___fc_layer_2__.wbias
mkdir -p blocked/___fc_layer_2__.w0
while IFS='|' read -r status words message; do
  # shellcheck disable=SC2086 # a list of words
  expect_refusal "$words" "$status" "$message" --data clean $words
done <<'END'
1|--load nowhere|nowhere/___fc_layer_0__.w0: cannot be opened
1|--load cut|cut/___fc_layer_1__.w0: is cut short
1|--load unfit|unfit/___fc_layer_2__.wbias: holds 64 values
1|--save first|cannot save to first:
1|--save first/below|cannot save to first/below:
1|--save blocked|cannot save to blocked/___fc_layer_2__.w0: not a regular file
1|--use_gpu=maybe|--use_gpu is "maybe", and must be true or false
2|--epoch 3|"--epoch" is not an option
2|stray|"stray" is not an option
2|--epochs|--epochs needs a value
2|--save=|--save needs a value
2|--save --epochs 1|--save needs a value
2|--epochs -1|--epochs is "-1", and must be a whole number
2|--epochs 2.5|--epochs is "2.5", and must be a whole number
2|--threads 1025|from 0 to 1024
2|--seed 18446744073709551616|--seed is "18446744073709551616"
END

expect_success '--help' --help
grep -q '^Usage: train_mlp' out || fail "--help: $(cat out)"

finish
