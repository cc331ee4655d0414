#include "capi/pd/lod.h"

#include <stdlib.h>

#include "capi/face.h"
#include "capi/pd/arrays.h"

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "a caller's offsets are passed on as they are");

// Finds one level of a tensor or of a PD_TwoDimArraySize.
typedef paddle_error level_reader(void *source, uint64_t level, const uint64_t **offsets,
                                  uint64_t *size);

static paddle_error read_array_level(void *source, uint64_t level, const uint64_t **offsets,
                                     uint64_t *size) {
  const PD_TwoDimArraySize *lod = source;
  const PD_OneDimArraySize *array = lod->data ? lod->data[level] : NULL;
  if (!array || array->size == 0 || !array->data) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "LoD level %" PRIu64 " is NULL or has no offsets", level);
  }
  *offsets = (const uint64_t *)array->data;
  *size = array->size;
  return kPD_NO_ERROR;
}

static paddle_error set_levels(paddle_tensor target, level_reader *read, void *source,
                               uint64_t levels) {
  if (levels == 0) return paddle_tensor_set_lod(target, NULL, NULL, 0);
  const uint64_t **offsets = calloc(levels, sizeof *offsets);
  uint64_t *sizes = calloc(levels, sizeof *sizes);
  paddle_error error = offsets && sizes ? kPD_NO_ERROR : FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  for (uint64_t i = 0; i < levels && !error; i++) error = read(source, i, &offsets[i], &sizes[i]);
  if (!error) error = paddle_tensor_set_lod(target, offsets, sizes, levels);
  free(offsets);
  free(sizes);
  return error;
}

static paddle_error make_carrier(paddle_tensor *carrier, level_reader *read, void *source,
                                 uint64_t levels, int64_t rows) {
  if (rows == PD_INFER_ANY_ROWS) {
    const uint64_t *offsets = NULL;
    uint64_t size = 0;
    FACE_TRY(read(source, levels - 1, &offsets, &size));
    // No shape is longer, so a larger end is then refused as not fitting.
    rows = offsets[size - 1] < INT32_MAX ? (int64_t)offsets[size - 1] : INT32_MAX;
  }
  paddle_tensor made = paddle_tensor_create(&rows, 1, kPD_DTYPE_UINT8, kPD_PLACE_UNDEFINED);
  if (!made) return kPD_UNDEFINED_ERROR;
  paddle_error error = set_levels(made, read, source, levels);
  *carrier = face_tensor_unless(error, made);
  return error;
}

paddle_error pd_infer_lod_of_arrays(paddle_tensor *carrier, const PD_TwoDimArraySize *lod,
                                    int64_t rows) {
  *carrier = NULL;
  if (!lod || lod->size == 0) return kPD_NO_ERROR;
  return make_carrier(carrier, read_array_level, (void *)lod, lod->size, rows);
}

static uint64_t levels_of(paddle_tensor tensor) {
  uint64_t levels = 0;
  if (tensor) paddle_tensor_get_lod_levels(tensor, &levels);
  return levels;
}

paddle_error pd_infer_lod_of_tensor(paddle_tensor *carrier, paddle_tensor tensor) {
  return make_carrier(carrier, paddle_tensor_get_lod, tensor, levels_of(tensor), PD_INFER_ANY_ROWS);
}

paddle_error pd_infer_lod_copy(paddle_tensor target, paddle_tensor source) {
  return set_levels(target, paddle_tensor_get_lod, source, levels_of(source));
}

static PD_OneDimArraySize *copy_level(paddle_tensor source, size_t level) {
  const uint64_t *offsets = NULL;
  uint64_t size = 0;
  if (paddle_tensor_get_lod(source, level, &offsets, &size)) return NULL;
  PD_OneDimArraySize *array = pd_infer_size_array(size);
  for (size_t i = 0; array && i < size; i++) array->data[i] = offsets[i];
  return array;
}

PD_TwoDimArraySize *pd_infer_lod_to_arrays(paddle_tensor source) {
  PD_TwoDimArraySize *lod = pd_infer_size_arrays(levels_of(source));
  for (size_t i = 0; lod && i < lod->size; i++) {
    lod->data[i] = copy_level(source, i);
    if (lod->data[i]) continue;
    PD_TwoDimArraySizeDestroy(lod);
    return NULL;
  }
  return lod;
}
