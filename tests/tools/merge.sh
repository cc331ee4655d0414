#!/bin/sh
# Merging gives the bytes that the original's tools gave, however the parameters were kept.
# shellcheck source=tests/tools/common.sh
. "$(dirname "$0")/common.sh"

passes merge "$mlp/model.pb" "$mlp/params" wanted
cmp wanted "$mlp/model.merged" || fail 'the MLP'
trainer=$cases/models/text_cnn_trainer_config
passes merge "$trainer/model.merged" "$trainer/params/" merged
cmp merged "$trainer/model.merged" || fail 'a TrainerConfig'

same_from() {
  rm -f merged
  passes merge "$mlp/model.pb" "$1" merged
  cmp merged wanted || fail "from $1"
}

same_from "$mlp/params.tar.gz"
long=$(printf '%090d' 0)
mkdir -p "$long/pass-00001"
cp "$mlp"/params/* "$long/pass-00001"
for format in gnu pax ustar; do
  tar --format=$format -cf $format.tar "$long"
  same_from $format.tar
done
tar --format=v7 -czf v7.tar -C "$long/pass-00001" .
same_from v7.tar
cp -R "$long/pass-00001" "$long/pass-00002"
tar -cf both.tar "$long"
gzip -r "$long/pass-00002"
same_from "$long/pass-00002"

# The output may lie in the pass directory, but not in the place of a parameter.
for weight in pass-00001/___fc_layer_0__.w0 pass-00002/___fc_layer_2__.wbias.gz; do
  folder=$long/${weight%/*}
  refuses 1 'is an input' merge "$mlp/model.pb" "$folder/" "$long/$weight"
  passes merge "$mlp/model.pb" "$folder" "$folder/merged"
  cmp "$folder/merged" wanted || fail "beside $weight"
done

# A failure leaves the output as it was.
refuses 1 'has parameters both in' merge "$mlp/model.pb" both.tar merged
rm -f "$long/pass-00001/___fc_layer_2__.wbias"
refuses 1 '"___fc_layer_2__.wbias": is missing' merge "$mlp/model.pb" "$long/pass-00001" merged
edited '0,/pixel/s//other/' >dangling
refuses 1 '"pixel"' merge dangling "$mlp/params" merged
refuses 1 'is an input' merge merged "$mlp/params" ./merged
refuses 1 'is an input' merge "$mlp/model.pb" gnu.tar gnu.tar
refuses 1 'absent/merged: cannot be written' merge "$mlp/model.pb" "$mlp/params" absent/merged
cmp merged wanted || fail 'a failed merge changed the output'

little_endian() {
  for number; do bytes "$number" 0 0 0; done
}

# A sparse 2x3 weight goes out as it came in, also with a stored zero. Its values are 0, 2 and -2.
sparse_config() {
  printf '\n\2nn\22\13\n\1x\22\4data\30\2\22\21\n\1y\22\2fc\30\3\52\6\n\1x\22\1w'
  printf '\32\20\n\1w\20\3\110\2\110\3\160\1\172\3%s\42\1x\52\1y' "$1"
}
mkdir sparse
while read -r format indices; do
  sparse_config "$format" >sparse.pb
  {
    little_endian 0 4 3 0 && bytes 0 0 0 0 0 0 0 64 0 0 0 192
    # shellcheck disable=SC2086 # a list of numbers
    little_endian $indices
  } >sparse/w
  passes merge sparse.pb sparse merged
  { little_endian "$(wc -c <sparse.pb)" 0 && cat sparse.pb sparse/w; } | cmp - merged || fail "$format"
done <<'END'
csr 0 2 3 0 2 1
csc 0 1 0 0 1 2 3
END

finish
