#!/bin/sh
# The tables and the graph of a model, whatever its layers are called.
# shellcheck source=tests/tools/common.sh
. "$(dirname "$0")/common.sh"

passes info "$mlp/model.merged"
shows 'A merged model, with a ModelConfig' '0 pixel dense' '0 __fc_layer_2__ dense, width 10' \
  'Layers: 4' '__fc_layer_1__ fc 64 relu <- __fc_layer_0__' \
  'Weights: 6, with 109386 values (loaded)' '___fc_layer_0__.w0 100352 784x128'
mv out plain
gzip -c "$mlp/model.merged" | "$tool" info /dev/stdin | cmp - plain || fail 'gzipped, from a pipe'

passes info "$mlp/model.pb" && shows 'A ModelConfig' '(none given)'
passes info "$mlp/model.pb" "$mlp/params.tar.gz" && shows '(loaded)'
passes info "$cases/models/text_cnn_trainer_config/model.merged"
shows 'with a TrainerConfig' 'ids, width ' ', in sequences'

refuses 1 'seems to be a config in text form' info "$mlp/model.txt"
refuses 1 'seems to be a v2 archive' info "$mlp/params.tar.gz"
refuses 1 'seems to be a pass directory' info "$mlp/params"
head -c -1 "$mlp/model.merged" >short
refuses 1 'short: parameter "___fc_layer_2__.wbias": is cut short' info short
shows 'Layers: 4' '(not loaded)'

# A model that cannot run here can still be listed and drawn.
edited 's/\x12\x02fc/\x12\x02zz/g' >unknown
refuses 1 '(zz)' info unknown && shows '__fc_layer_0__ zz 128'
passes info --dot unknown && shows 'zz, 128, relu'

passes info --dot "$mlp/model.pb"
shows 'digraph model {' 'n1 [label="__fc_layer_0__\nfc, 128, relu"];' 'n0 -> n1;' 'n2 -> n3;' \
  'n3 [peripheries=2];'
passes info --dot "$cases/layers/group_boot_layer/model.pb"
shows 'subgraph cluster1 {' 'style=dashed' 'style=dotted'

# Each stands for the five bytes of a layer's name: what is put in, listed and drawn.
while IFS='|' read -r name listed drawn; do
  edited "s/pixel/$name/g" >named
  passes info named && shows "0 $listed dense" "<- $listed"
  passes bench --runs 1 named && shows "Input $listed: "
  passes info --dot named && shows "n0 [label=\"$drawn\\ndata"
  edited "s/pixel/$name/g; s/data/zzzz/" >named
  refuses 1 "$listed" info named
done <<'END'
\x1b[2J\x0d|\x1b[2J\x0d|\\x1b[2J\\x0d
"];\\N|"];\\N|\"];\\\\N
\&lt;%|&lt;%|&amp;lt;%
\xc2\x9b\xff%s|\xc2\x9b\xff%s|\\xc2\\x9b\\xff%s
\xe2\x80\xaeab|\xe2\x80\xaeab|\\xe2\\x80\\xaeab
\xe5\x9b\xbe\xc3\xa9|图é|图é
END

finish
