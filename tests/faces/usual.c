#include "tests/faces/usual.h"

PD_Config *config_for(const char *model, const char *params) {
  PD_Config *config = PD_ConfigCreate();
  PD_ConfigSetModel(config, golden_path(model), params ? golden_path(params) : NULL);
  if (test_use_gpu()) PD_ConfigEnableUseGpu(config, 100, 0);
  return config;
}

PD_Predictor *predictor_from(PD_Config *config) {
  PD_Predictor *predictor = PD_PredictorCreate(config);
  EXPECT(predictor, "%s: %s", row_name(), paddle_last_error());
  PD_ConfigDestroy(config);
  return predictor;
}

PD_Tensor *input_at(PD_Predictor *predictor, size_t index) {
  PD_OneDimArrayCstr *names = PD_PredictorGetInputNames(predictor);
  PD_Tensor *tensor = names ? PD_PredictorGetInputHandle(predictor, names->data[index]) : NULL;
  PD_OneDimArrayCstrDestroy(names);
  return tensor;
}

PD_Tensor *output_at(PD_Predictor *predictor, size_t index) {
  PD_OneDimArrayCstr *names = PD_PredictorGetOutputNames(predictor);
  PD_Tensor *tensor = names ? PD_PredictorGetOutputHandle(predictor, names->data[index]) : NULL;
  PD_OneDimArrayCstrDestroy(names);
  return tensor;
}

// Each start position, or else its index among `inner`.
static PD_OneDimArraySize level_of(ints starts, const ints *inner) {
  PD_OneDimArraySize level = {starts.count, pool_alloc(starts.count, sizeof(size_t))};
  for (size_t i = 0, at = 0; starts.data && i < starts.count; i++) {
    while (inner && at < inner->count && inner->data[at] < starts.data[i]) at++;
    level.data[i] = inner ? at : (size_t)starts.data[i];
  }
  return level;
}

static void feed_lod(PD_Tensor *tensor, const slot *in) {
  bool nested = in->substarts.data;
  PD_OneDimArraySize outer = level_of(in->starts, nested ? &in->substarts : NULL);
  PD_OneDimArraySize inner = level_of(in->substarts, NULL), *levels[] = {&outer, &inner};
  PD_TwoDimArraySize lod = {nested ? 2 : in->starts.data != NULL, levels};
  CHECK_QUIET(PD_TensorSetLod(tensor, &lod));
}

static void feed_ids(PD_Tensor *tensor, ints ids) {
  int64_t *wide = pool_alloc(ids.count, sizeof *wide);
  for (size_t i = 0; i < ids.count; i++) wide[i] = ids.data[i];
  RESHAPE(tensor, (int32_t)ids.count, 1);
  CHECK_QUIET(PD_TensorCopyFromCpuInt64(tensor, wide));
}

static void feed_values(PD_Tensor *tensor, const slot *in) {
  float *values = pool_alloc(in->rows * in->cols, sizeof *values);
  for (size_t row = 0; in->offsets.data && row < in->rows; row++) {
    for (int i = in->offsets.data[row]; i < in->offsets.data[row + 1]; i++) {
      values[row * in->cols + (size_t)in->columns.data[i]] +=
          in->value.data ? (float)in->value.data[i] : 1;
    }
  }
  for (size_t i = 0; !in->offsets.data && i < in->value.count; i++) {
    values[i] = (float)in->value.data[i];
  }
  int32_t rows = (int32_t)in->rows, cols = (int32_t)in->cols;
  int32_t height = (int32_t)in->frame_height, width = (int32_t)in->frame_width;
  if (width > 0 && height > 0) {
    RESHAPE(tensor, rows, cols / (height * width), height, width);
  } else {
    RESHAPE(tensor, rows, cols);
  }
  CHECK_QUIET(PD_TensorCopyFromCpuFloat(tensor, values));
}

void feed(PD_Predictor *predictor, const recorded_batch *batch) {
  for (size_t i = 0; i < batch->in_count; i++) {
    const slot *in = &batch->in[i];
    PD_Tensor *tensor = input_at(predictor, i);
    if (in->ids.data) {
      feed_ids(tensor, in->ids);
    } else {
      feed_values(tensor, in);
    }
    feed_lod(tensor, in);
    PD_TensorDestroy(tensor);
  }
}

static ints starts_of(const PD_TwoDimArraySize *lod, size_t level) {
  if (level >= lod->size) return (ints){0};
  const PD_OneDimArraySize *own = lod->data[level], *last = lod->data[lod->size - 1];
  int *starts = pool_alloc(own->size, sizeof *starts);
  for (size_t i = 0; i < own->size; i++) {
    starts[i] = (int)(own == last ? own->data[i] : last->data[own->data[i]]);
  }
  return (ints){starts, own->size};
}

static void read_values(slot *got, PD_Tensor *output) {
  size_t count = got->rows * got->cols;
  if (PD_TensorGetDataType(output) == PD_DATA_INT64) {
    int64_t *wide = pool_alloc(count, sizeof *wide);
    int *ids = pool_alloc(count, sizeof *ids);
    CHECK_QUIET(PD_TensorCopyToCpuInt64(output, wide));
    for (size_t i = 0; i < count; i++) ids[i] = (int)wide[i];
    got->ids = (ints){ids, count};
  } else {
    float *narrow = pool_alloc(count, sizeof *narrow);
    double *values = pool_alloc(count, sizeof *values);
    CHECK_QUIET(PD_TensorCopyToCpuFloat(output, narrow));
    for (size_t i = 0; i < count; i++) values[i] = narrow[i];
    got->value = (reals){values, count};
  }
}

void check_output(PD_Tensor *output, const slot *want, tolerance allowed) {
  PD_OneDimArrayInt32 *shape = PD_TensorGetShape(output);
  PD_TwoDimArraySize *lod = PD_TensorGetLod(output);
  if (shape && lod && CHECK(shape->size == 2)) {
    slot got = {.rows = (size_t)shape->data[0], .cols = (size_t)shape->data[1]};
    got.starts = starts_of(lod, 0);
    got.substarts = starts_of(lod, 1);
    read_values(&got, output);
    // Of ids with scores beside them, a tensor holds the ids.
    slot ids = {.ids = want->ids, .starts = want->starts, .substarts = want->substarts};
    const char *mismatch = slot_mismatch(&got, want->ids.data ? &ids : want, allowed);
    EXPECT(!mismatch, "%s: %s", row_name(), mismatch);
  }
  CHECK(shape && lod);
  PD_OneDimArrayInt32Destroy(shape);
  PD_TwoDimArraySizeDestroy(lod);
}

void check_batch(PD_Predictor *predictor, const recorded_batch *batch, tolerance allowed) {
  feed(predictor, batch);
  clear_message();
  bool ran = PD_PredictorRun(predictor) && !*paddle_last_error();
  if (!EXPECT(ran, "%s: %s", row_name(), paddle_last_error())) return;
  CHECK(PD_PredictorGetOutputNum(predictor) == batch->out_count);
  for (size_t i = 0; i < batch->out_count; i++) {
    PD_Tensor *output = output_at(predictor, i);
    check_output(output, &batch->out[i], allowed);
    PD_TensorDestroy(output);
  }
}
