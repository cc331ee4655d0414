#!/bin/sh
# Old-style programs and the examples build and run against the installed files alone.
# shellcheck disable=SC2086 # flags are lists of words
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

tests=$(cd "$(dirname "$0")" && pwd)
client_source=$tests/old_client.c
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

# The original library had no version in its name or on its symbols. A program is linked against
# such a stand-in, and then gets ours: as it is installed, or copied over the old file.
run_without_relinking() (
  mkdir "$scratch/original" && cd "$scratch/original" &&
    compile c99 $plain -c "$tests/old_client.c" &&
    $NM -u old_client.o | awk '$2 ~ /^paddle_/ { print "void " $2 "(void) { __builtin_trap(); }" }' |
    $CC -x c -shared -fPIC -Wl,-soname,lib$library.so - -o lib$library.so &&
    $CC old_client.o $LDFLAGS -L. -l$library -o old_client &&
    readelf -d old_client | grep -F "[lib$library.so]" &&
    LD_LIBRARY_PATH=$LIB_DIR ./old_client "$model" &&
    cp "$LIB_DIR/lib$library.so" . && LD_LIBRARY_PATH=. ./old_client "$model"
)
if was_built shared; then expect 'a binary of the original' run_without_relinking; fi

# check_face NAME LIBRARY STATIC_LINK_FLAGS [PACKAGE INCLUDE_FOLDER]. Old link lines name the face's
# library alone.
check_face() {
  package=${4-paddle-capi-$1} library=$2 client_source=$tests/$1_client.c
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

# CMake gets a copy of the installation, and may use nothing of the first.
run_cmake() (
  also=''
  if was_built static; then also='static'; fi
  if [ -e "$PKGCONFIG_DIR/paddle-capi-mpi.pc" ]; then also="$also;mpi"; fi
  for folder in "$INCLUDE_DIR" "$LIB_DIR"; do mkdir -p "$scratch/moved$folder"; done
  cp -R "$INCLUDE_DIR"/paddle* "$scratch/moved$INCLUDE_DIR" &&
    cp -RP "$LIB_DIR"/libpaddle* "$scratch/moved$LIB_DIR" &&
    mkdir -p "$scratch/moved$CMAKE_DIR" && cp "$CMAKE_DIR"/* "$scratch/moved$CMAKE_DIR" &&
    cmake -S "$tests" -B "$scratch/cmake" -DALSO="$also" \
      -DCMAKE_PREFIX_PATH="$scratch/moved$PREFIX;$scratch/moved$CMAKE_DIR" &&
    cd "$scratch/cmake" && cmake --build . --verbose >commands && cat commands &&
    ! sed "s|$scratch/moved[^ ]*||g" commands | grep -F -e "$INCLUDE_DIR" -e "$LIB_DIR/libpaddle" &&
    for program in ./*_client; do "$program" "$model" || exit; done
)
if command -v cmake >/dev/null; then
  expect "CMake's find_package" run_cmake
else
  echo 'skipped: there is no cmake'
fi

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
for option in $("$BIN_DIR/paddle-model" --help | grep -oE -e '--[a-z-]+' | sed 's/-/\\-/g'); do
  expect "the man page has $option" grep -qF -e "$option" "$MAN_DIR/man1/paddle-model.1"
done

finish
