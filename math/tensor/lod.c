#include "math/tensor/lod.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"

static paddle_error check_level(const uint64_t *offsets, uint64_t size, uint64_t end,
                                const char *counted) {
  if (offsets[0] != 0) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "it starts at %" PRIu64 ", and not at 0", offsets[0]);
  }
  for (uint64_t i = 1; i < size; i++) {
    if (offsets[i] >= offsets[i - 1]) continue;
    return PD_FAIL(kPD_OUT_OF_RANGE, "it falls from %" PRIu64 " to %" PRIu64 " at entry %" PRIu64,
                   offsets[i - 1], offsets[i], i);
  }
  if (offsets[size - 1] == end) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "it ends at %" PRIu64 ", and there are %" PRIu64 " %s",
                 offsets[size - 1], end, counted);
}

static paddle_error count_words(size_t *count, const uint64_t *const *offsets,
                                const uint64_t *sizes, uint64_t levels) {
  const uint64_t most = PTRDIFF_MAX / sizeof(uint64_t);
  if (levels >= most)
    return PD_FAIL(kPD_OUT_OF_RANGE, "%" PRIu64 " LoD levels are too many", levels);
  uint64_t total = levels + 1;
  for (uint64_t i = 0; i < levels; i++) {
    if (sizes[i] == 0 || sizes[i] > most - total) {
      return PD_FAIL(kPD_OUT_OF_RANGE, "LoD level %" PRIu64 " cannot have %" PRIu64 " offsets", i,
                     sizes[i]);
    }
    if (!offsets[i]) return PD_FAIL(kPD_NULLPTR, "LoD level %" PRIu64 " is NULL", i);
    total += sizes[i];
  }
  *count = (size_t)total;
  return kPD_NO_ERROR;
}

paddle_error pd_lod_pack(uint64_t **words, const uint64_t *const *offsets, const uint64_t *sizes,
                         uint64_t levels, size_t rows) {
  size_t count = 0;
  PD_TRY(count_words(&count, offsets, sizes, levels));
  for (uint64_t i = 0; i < levels; i++) {
    bool last = i + 1 == levels;
    paddle_error error = check_level(offsets[i], sizes[i], last ? rows : sizes[i + 1] - 1,
                                     last ? "rows" : "sequences in the next level");
    if (!error) continue;
    pd_message_prefix("LoD level %" PRIu64, i);
    return error;
  }
  uint64_t *packed = malloc(count * sizeof *packed);
  if (!packed) return pd_out_of_memory(count * sizeof *packed);
  packed[0] = levels + 1;
  for (uint64_t i = 0; i < levels; i++) {
    memcpy(packed + packed[i], offsets[i], (size_t)sizes[i] * sizeof *packed);
    packed[i + 1] = packed[i] + sizes[i];
  }
  *words = packed;
  return kPD_NO_ERROR;
}
