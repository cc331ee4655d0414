#!/bin/sh
# The inference examples print what the original library gave for the same inputs.
recorded=$PWD/tests/golden/cases/models/fashion_lenet
data=$(readlink -m "${PADDLE_TEST_DATA:-/usr/share/datasets/fashion-mnist}")
# shellcheck source=examples/tests/common.sh
. "$(dirname "$0")/common.sh"

expect_output infer_sequence <<'END'
the input "word" takes ids below 500
sentence 0, of 5 words: 0.171 0.829
sentence 1, of 31 words: 0.132 0.868
an unknown word: out of range error
END

expect_output infer_sparse <<'END'
visit 0: a click has chance 0.5099
visit 1: a click has chance 0.5129
END

expect_output infer_threads <<'END'
thread 0: 25 requests, mean score 0.829
thread 1: 25 requests, mean score 0.829
thread 2: 25 requests, mean score 0.829
thread 3: 25 requests, mean score 0.829
END

# as_bytes FILE TYPE SCALE: the recording has the first 100 images, as four-byte numbers.
as_bytes() {
  printf '%b' "$(od -An -v -t "$2" "$recorded/$1" |
    awk -v scale="$3" '{ for (i = 1; i <= NF; i++) printf "\\0%o", $i * scale + 0.5 }')"
}
{ printf '\0\0\10\3\0\0\0\144\0\0\0\34\0\0\0\34' && as_bytes b0_in0.f32 f4 255; } >t10k-images-idx3-ubyte
{ printf '\0\0\10\1\0\0\0\144' && as_bytes labels.i32 d4 1; } >t10k-labels-idx1-ubyte

first_lines='image 0: ankle boot (0.99), labelled ankle boot
image 1: pullover (1.00), labelled pullover
image 2: trousers (1.00), labelled trousers
image 3: trousers (1.00), labelled trousers
image 4: shirt (0.71), labelled shirt'

expect_output infer_dense . <<END
$first_lines
80 of 100 correct
END

[ ! -d "$data" ] || expect_output infer_dense "$data" <<END
$first_lines
8758 of 10000 correct
END

"$programs/infer_dense" absent 2>err && fail 'a missing folder passed'
grep -q absent/t10k err || fail "a missing folder gave: $(cat err)"

finish
