#!/bin/sh
# Each kind of input is made up well enough to run, and the figures agree with each other.
standin=$PWD/tests/cuda/standin/libstandin.so
# shellcheck source=tests/tools/common.sh
. "$(dirname "$0")/common.sh"

passes bench --batch 3 --runs 5 --threads 1 "$mlp/model.merged"
shows 'threads: 1' 'Input pixel: dense 3x784' 'with loaded weights' 'Latency of 5 runs' \
  '% fc __fc_layer_2__'
awk '/^Latency/ { ordered = 0 < $9 && $9 <= $6 && $6 <= $13 && $13 <= $16 }
  /by (layer|type)$/ { table++ }
  $2 ~ /%$/ { rows[table]++; share[table] += $2 }
  function whole(sum) { return sum > 99.5 && sum < 100.5 }
  END { exit !(ordered && rows[1] == 4 && rows[2] == 2 && whole(share[1]) && whole(share[2])) }' \
  out || fail "the figures: $(cat out)"

while IFS='|' read -r model text words; do
  # shellcheck disable=SC2086 # a list of words
  passes bench --runs 1 --batch 2 $words "$cases/$model/model.pb"
  shows 'with random weights' "$text"
done <<'END'
models/fashion_lenet|dense 2x784|
layers/batch_norm_after_conv|% exconv+norm|
models/sentiment_stacked_lstm|10 ids, sequences: 2|--length 5
models/recommender|: 2 ids|
layers/fc_basic|sparse 2x13 with 8 entries|--sparse-from 13 --nonzeros 4
layers/fc_basic|sparse 2x13 with 26 entries|--sparse-from 0
layers/fc_basic|dense 18x13, sequences: 2, sub-sequences: 4|--levels 2 --length 9
layers/group_nested|sub-sequences: 8|
layers/generate_beam|recurrent_layer_group|
END

refuses 1 'lists 2 inputs, and the model has 1' bench --levels 0,0 "$mlp/model.pb"
refuses 1 'past the limit' bench --batch 1000000 "$mlp/model.pb"
refuses 1 'past the limit' bench --batch 1000000 --length 1000000 --levels 1 "$mlp/model.pb"
refuses 1 'try --levels' bench --levels 0 "$cases/models/sentiment_stacked_lstm/model.pb"

unset CUDA_VISIBLE_DEVICES
export PADDLE_CUDA_MODULE="$standin"
passes bench --gpu --runs 1 "$cases/layers/fc_basic/model.pb" && shows 'GPU: ' '% fc'
PADDLE_CUDA_MODULE=$PWD/absent.so
refuses 1 'GPU' bench --gpu "$mlp/model.pb"

finish
