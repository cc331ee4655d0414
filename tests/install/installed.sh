#!/bin/sh
# Old-style programs and the examples build and run against the installed files alone.
# shellcheck disable=SC2086 # flags are lists of words
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

client_source=$(dirname "$0")/old_client.c
client=$scratch/client
model=$EXAMPLE_DIR/models/sentiment_stacked_lstm.merged
unset LD_LIBRARY_PATH MAKEFLAGS MFLAGS MAKELEVEL

package=paddle-capi
library=paddle_capi_shared

ask() {
  PKG_CONFIG_PATH="$PKGCONFIG_DIR:${PKG_CONFIG_PATH-}" $PKG_CONFIG "$@" $package
}

# run_client shared|static STANDARD COMPILE_FLAGS LINK_FLAGS
run_client() {
  compile "$2" $3 "$client_source" -x none $LDFLAGS $4 -o "$client" || return
  linked=static
  if readelf -d "$client" | grep -q "NEEDED.*lib$library"; then linked=shared; fi
  echo "it was linked $linked"
  [ $linked = "$1" ] && LD_LIBRARY_PATH=$LIB_DIR "$client" "$model"
}

whole='-Wl,--whole-archive -lpaddle_capi_whole -Wl,--no-whole-archive'
layers='-Wl,--whole-archive -lpaddle_capi_layers -Wl,--no-whole-archive'
group="-Wl,--start-group $layers -lpaddle_capi_engine -Wl,--end-group"
plain="-I$INCLUDE_DIR"
bare="-DBARE_INCLUDE -I$INCLUDE_DIR/paddle"

while IFS='|' read -r linkage style cflags libs; do
  was_built $linkage || continue
  for standard in c99 c++98 c++17; do
    expect "$standard, $linkage, $style" run_client $linkage $standard "$cflags" "$libs"
  done
  for standard in c++98 c++17; do
    expect "$standard with its own paddle_error_string, $linkage, $style" \
      run_client $linkage $standard "$cflags -DOWN_ERROR_STRING" "$libs"
  done
done <<END
shared|pkg-config|$(ask --cflags)|$(ask --libs)
shared|plain flags|$plain|-L$LIB_DIR -lpaddle_capi_shared
shared|bare "capi.h"|$bare|-L$LIB_DIR -lpaddle_capi_shared
static|whole|$plain|-L$LIB_DIR $whole
static|whole by its path|$bare|-Wl,--whole-archive $LIB_DIR/libpaddle_capi_whole.a -Wl,--no-whole-archive
static|layers and engine|$plain|-L$LIB_DIR $group -lrt -ldl -lpthread
static|pkg-config|$(ask --cflags)|$(ask --static --libs | sed 's/-lpaddle_capi_shared/-l:libpaddle_capi_shared.a/')
END

# check_face NAME LIBRARY STATIC_LINK_FLAGS [PACKAGE INCLUDE_FOLDER]. Old link lines name the face's
# library alone.
check_face() {
  package=${4-paddle-capi-$1} library=$2 client_source=$(dirname "$0")/$1_client.c
  headers=${5-$INCLUDE_DIR/paddle-capi/$1}
  while IFS='|' read -r linkage style cflags libs; do
    was_built $linkage || continue
    for standard in c99 c++98; do
      expect "$1, $standard, $linkage, $style" run_client $linkage $standard "$cflags" "$libs"
    done
  done <<END
shared|pkg-config|$(ask --cflags)|$(ask --libs)
shared|plain flags|-I$headers|-L$LIB_DIR -l$2
static|plain flags|-I$headers|-L$LIB_DIR $3
END
}

check_face pd paddle_inference_c -l:libpaddle_inference_c.a
check_face ov paddle_capi_ov '-l:libpaddle_capi_ov.a -lpaddle_capi_whole'
check_face optimizer paddle_optimizer -l:libpaddle_optimizer.a paddle-optimizer "$INCLUDE_DIR"

# run_examples FOLDER [MAKE ARGUMENT]...
run_examples() (
  unset PKG_CONFIG_PATH
  cd "$1" && shift && make "$@" && ./copy_or_alias && ./sparse_embedding && ./train_mlp --help &&
    ./infer_sequence && ./infer_sparse && ./infer_threads && ./zero_copy &&
    ./train_sequence && ./train_lenet --help && { [ ! -e train_mpi ] || ./train_mpi --help; } &&
    { ./infer_dense absent 2>&1 | grep absent/t10k; }
)

if was_built shared; then
  mkdir "$scratch/elsewhere"
  cp -R "$EXAMPLE_DIR" "$scratch/copy"
  chmod -R u+w "$scratch/copy"
  expect 'the examples, in a copy' run_examples "$scratch/copy"
  expect 'the examples, from elsewhere' run_examples "$scratch/elsewhere" -f "$EXAMPLE_DIR/Makefile"
fi

expect 'paddle-model' "$BIN_DIR/paddle-model" --version

finish
