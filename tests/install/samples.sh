#!/bin/sh
# Every C sample in the manual compiles, and its whole programs run.
#
# On a page that has a main function, the samples together are one program. A sample that opens with
# "// FILE" is quoted from that source file. Any other is a list of statements, which may use the
# names that are declared below.
# shellcheck disable=SC2086 # flags are lists of words
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

top=$(cd "$(dirname "$0")/../.." && pwd)

cat >"$scratch/context.h" <<'END'
#include <paddle/capi.h>
#include <pd/pd_inference_api.h>
#include <stdio.h>
extern paddle_gradient_machine machine, pretrained;
extern paddle_updater updater;
extern paddle_arguments in, out, outGrads;
extern paddle_ivector labels;
extern paddle_matrix data, images, x, w, w_grad, w_mean, w_squares, logits, logits_grad, cost, maps,
    maps_grad, filters, filters_grad, bias, bias_grad, pooled, pooled_grad, gradient_of_input_0,
    gradient_of_output_0;
extern PD_Tensor *tensor;
extern void *values, *result, *results, *pixels, *pool, *config, *weights, *gradient;
extern int batch, rows, config_size, weight_bytes;
extern uint64_t samples, step;
bool next_batch(paddle_arguments in, ...);
void give_back(void *data, void *context);
END

# Writes a file for each sample, which starts with its place in the page.
(cd "$top" && awk -v folder="$scratch" '
  /^```c$/ {
    page = FILENAME; sub(/.*\//, "", page)
    file = sprintf("%s/%s.%04d.sample", folder, page, FNR)
    printf "#line %d \"%s\"\n", FNR + 1, FILENAME >file
    next
  }
  /^```/ { close(file); file = "" }
  file { print >file }' ./*.md docs/*.md)

# The statements of all pages go in one file, as one function each.
add_statements() {
  if grep -q data_parallel "$1" && [ ! -e libpaddle_capi_mpi.la ]; then return; fi
  grep '^#include' "$1"
  echo "void sample_$((count += 1))(void) {"
  sed 's/^#include.*//' "$1"
  echo '}'
}

is_quoted() {
  quoted=$(sed 1,2d "$1" | tr -s ' \n' '  ')
  tr -s ' \n' '  ' <"$top/$2" | grep -qF -- "$quoted"
}

# run_page PAGE WORDS_OF_ITS_OUTPUT [ARGUMENT]
run_page() {
  cat "$scratch/$1".*.sample >"$scratch/program.c" && rm "$scratch/$1".*.sample &&
    compile c99 $PUBLIC_CPPFLAGS -c "$scratch/program.c" -o "$scratch/program.o" &&
    ./libtool --mode=link --tag=CC $CC $LINK_FLAGS -no-install "$scratch/program.o" \
      libpaddle_capi_shared.la -o "$scratch/program" &&
    (cd "$scratch" && ./program "${3-}") >"$scratch/printed" && cat "$scratch/printed" &&
    grep -qF "$2" "$scratch/printed"
}

expect 'the tutorial' run_page tutorial.md 'the centre is inside, and a corner is outside'
expect 'the README' run_page README.md 'black image: 0.' "$PWD/examples/models/fashion_lenet.merged"

count=0
for sample in "$scratch"/*.sample; do
  origin=$(sed -n '2s|^// \([a-z]*/[^ ]*\)$|\1|p' "$sample")
  if [ -n "$origin" ]; then
    expect "$(basename "$sample") is in $origin" is_quoted "$sample" "$origin"
  else
    add_statements "$sample" >>"$scratch/statements.c"
  fi
done
expect "$count lists of statements" compile c99 $PUBLIC_CPPFLAGS $MPI_CFLAGS -fsyntax-only \
  -Wno-unused -include "$scratch/context.h" "$scratch/statements.c"

finish
