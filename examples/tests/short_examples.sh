#!/bin/sh
# The short examples print what their arithmetic should give.
# shellcheck source=examples/tests/common.sh
. "$(dirname "$0")/common.sh"

expect_output copy_or_alias <<'END'
the copy misses a write to the array: 1 2 | 3 4
the alias sees it: 9 2 | 3 4
the array sees a write to the alias: 40
after a resize the alias is on its own: 90 20 | 30 40 | 0 0
shrinking keeps the first values: 1 2
regrowing shows the rest again: 1 2 | 3 4
a view outlives its parent: 3 4
END

expect_output sparse_embedding <<'END'
sparse product: (5, 50) (11, 110)
lookup and pooling: (5, 50) (11, 110)
table after a step: (0.5, 9.5) (1.5, 19.5) (3, 30) (3, 39) (4.5, 49.5)
END

expect_output zero_copy <<'END'
after from_blob: 6 x 1, in place
after PD_Tensor: 1 x 6, in place
after ov_tensor_t: 2 x 3, in place
after DLPack: 2 x 3, in place
times its transpose: 14 32 | 32 77
the buffer is freed
END

finish
