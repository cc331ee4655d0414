#include "net/training/metric.h"

#include <stdlib.h>

#include "math/sparse.h"
#include "net/layer.h"

typedef struct {
  const pd_array *output, *label;
  const paddle_real *weights;  // on the host; NULL if all are 1
} batch;

// Points *array at a copy, unless it is on `backend` already.
static paddle_error bring(const pd_array **array, pd_array **copy, const pd_backend *backend) {
  if (pd_array_backend(*array) == backend) return kPD_NO_ERROR;
  PD_TRY(pd_buffer_copy(copy, backend, *array));
  *array = *copy;
  return kPD_NO_ERROR;
}

static paddle_error bring_to_host(pd_metric *metric, batch *b) {
  PD_TRY(bring(&b->output, &metric->copies[PD_METRIC_OUTPUT], pd_cpu_backend()));
  return bring(&b->label, &metric->copies[PD_METRIC_LABEL], pd_cpu_backend());
}

static paddle_error expect_dense(const pd_array *array, const char *layer) {
  if (array && !pd_array_is_sparse(array) && array->cols > 0) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "the layer \"%.200s\" holds no dense matrix", layer);
}

static paddle_error expect_shape(const pd_array *array, const char *layer, size_t rows,
                                 size_t cols) {
  if (array->rows == rows && array->cols == cols) return kPD_NO_ERROR;
  return PD_BAD_BATCH("the layer \"%.200s\" is %zux%zu, and must be %zux%zu", layer, array->rows,
                      array->cols, rows, cols);
}

static paddle_error read_label(const pd_metric *metric, batch *b, const pd_slot *slot) {
  const char *layer = metric->settings.layers[PD_METRIC_LABEL];
  size_t rows = b->output->rows;
  b->label = slot->fields[PD_SLOT_IDS];
  if (b->label) {
    if (b->label->cols == rows) return kPD_NO_ERROR;
    return PD_BAD_BATCH("the layer \"%.200s\" has %zu ids for %zu rows", layer, b->label->cols,
                        rows);
  }
  b->label = slot->fields[PD_SLOT_VALUE];
  if (!b->label) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "the layer \"%.200s\" holds neither ids nor a matrix", layer);
  }
  if (metric->settings.kind != PD_AUC) return expect_shape(b->label, layer, rows, b->output->cols);
  PD_TRY(expect_dense(b->label, layer));
  return expect_shape(b->label, layer, rows, 1);
}

static paddle_error read_weights(pd_metric *metric, batch *b, const pd_array *weights) {
  const char *layer = metric->settings.layers[PD_METRIC_WEIGHT];
  PD_TRY(expect_dense(weights, layer));
  PD_TRY(expect_shape(weights, layer, b->output->rows, 1));
  PD_TRY(bring(&weights, &metric->copies[PD_METRIC_WEIGHT], pd_cpu_backend()));
  b->weights = weights->data;
  for (size_t row = 0; row < weights->rows; row++) {
    if (b->weights[row] >= 0 && isfinite(b->weights[row])) continue;
    return PD_BAD_BATCH("the weight of row %zu is %g", row, (double)b->weights[row]);
  }
  return kPD_NO_ERROR;
}

static paddle_real weight_of(const batch *b, size_t row) {
  return b->weights ? b->weights[row] : 1;
}

static void count_row(pd_metric *metric, const batch *b, size_t row, double error) {
  metric->pending.errors += error * (double)weight_of(b, row);
  metric->pending.weight += (double)weight_of(b, row);
}

// It runs where the output is, which may be large.
static paddle_error count_misses(pd_metric *metric, batch *b) {
  const pd_backend *backend = pd_array_backend(b->output);
  PD_TRY(bring(&b->label, &metric->copies[PD_METRIC_LABEL], backend));
  PD_TRY(pd_buffer_fit(&metric->work, backend, (pd_shape){PD_REAL, b->output->rows, 1}));
  const pd_array *errors = metric->work;
  PD_TRY(pd_classification_error(backend, pd_array_block(errors), pd_array_block(b->output),
                                 pd_array_ints(b->label), metric->settings.top_k));
  PD_TRY(bring(&errors, &metric->errors, pd_cpu_backend()));
  for (size_t row = 0; row < errors->rows; row++) {
    count_row(metric, b, row, (double)*pd_row(pd_array_block(errors), row));
  }
  return kPD_NO_ERROR;
}

static paddle_error mark_entries(pd_metric *metric, pd_block *marks, const pd_array *sparse) {
  pd_csr entries = pd_sparse_csr(sparse);
  entries.values = NULL;
  PD_TRY(pd_buffer_fit(&metric->work, pd_cpu_backend(),
                       (pd_shape){PD_REAL, entries.rows, entries.cols}));
  *marks = pd_array_block(metric->work);
  PD_TRY(pd_fill(pd_cpu_backend(), *marks, 0));
  if (entries.nnz == 0) return kPD_NO_ERROR;
  return pd_cpu_backend()->add_sparse(pd_strided_of(*marks), &entries);
}

// The original's rules differ: a sparse label gives the share of classes that are wrong, and a
// dense one their number.
static paddle_error count_wrong_classes(pd_metric *metric, batch *b) {
  PD_TRY(bring_to_host(metric, b));
  pd_block outputs = pd_array_block(b->output), labels = pd_array_block(b->label);
  paddle_real threshold = metric->settings.threshold;
  bool sparse = pd_array_is_sparse(b->label);
  if (sparse) PD_TRY(mark_entries(metric, &labels, b->label));
  for (size_t row = 0; row < outputs.rows; row++) {
    const paddle_real *p = pd_row(outputs, row), *y = pd_row(labels, row);
    size_t wrong = 0;
    for (size_t i = 0; i < outputs.cols; i++) {
      wrong +=
          sparse ? (p[i] >= threshold) != (y[i] > 0) : (p[i] > threshold) != (y[i] > threshold);
    }
    count_row(metric, b, row, (double)wrong / (sparse ? (double)outputs.cols : 1));
  }
  return kPD_NO_ERROR;
}

static paddle_error keep_scores(pd_metric *metric, batch *b) {
  PD_TRY(bring_to_host(metric, b));
  pd_block outputs = pd_array_block(b->output);
  PD_TRY(pd_reserve(&metric->ranked, &metric->ranked_capacity,
                    metric->counted.ranked + outputs.rows, sizeof *metric->ranked));
  for (size_t row = 0; row < outputs.rows; row++) {
    paddle_real score = pd_row(outputs, row)[outputs.cols - 1], weight = weight_of(b, row);
    double label = b->label->element == PD_INT ? pd_array_ints(b->label).data[row]
                                               : (double)*pd_row(pd_array_block(b->label), row);
    if (isnan(score)) return PD_BAD_BATCH("the score of row %zu is NaN", row);
    if (label != floor(label)) {
      return PD_BAD_BATCH("the label of row %zu is %g, and must be a whole number", row, label);
    }
    metric->ranked[metric->pending.ranked++] =
        (pd_ranked_row){score, label == 0 ? -weight : weight};
    count_row(metric, b, row, 0);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_metric_measure(pd_metric *metric, const pd_slot *slots) {
  batch b = {.output = slots[PD_METRIC_OUTPUT].fields[PD_SLOT_VALUE]};
  metric->pending = metric->counted;
  PD_TRY(expect_dense(b.output, metric->settings.layers[PD_METRIC_OUTPUT]));
  PD_TRY(read_label(metric, &b, &slots[PD_METRIC_LABEL]));
  if (metric->settings.layer_count > PD_METRIC_WEIGHT) {
    PD_TRY(read_weights(metric, &b, slots[PD_METRIC_WEIGHT].fields[PD_SLOT_VALUE]));
  }
  if (metric->settings.kind == PD_AUC) return keep_scores(metric, &b);
  return b.label->element == PD_INT ? count_misses(metric, &b) : count_wrong_classes(metric, &b);
}

static int by_score(const void *a, const void *b) {
  paddle_real left = ((const pd_ranked_row *)a)->score, right = ((const pd_ranked_row *)b)->score;
  return (left > right) - (left < right);
}

// The share of the pairs of a positive and a negative row in which the positive scores higher.
static paddle_error area_under_curve(double *area, pd_ranked_row *rows, size_t count) {
  double positives = 0, negatives = 0, pairs = 0;
  qsort(rows, count, sizeof *rows, by_score);
  for (size_t first = 0, end = 0; first < count; first = end) {
    double tied[2] = {0, 0};  // negative, positive
    for (; end < count && rows[end].score == rows[first].score; end++) {
      tied[rows[end].weight > 0] += fabs((double)rows[end].weight);
    }
    pairs += tied[1] * (negatives + tied[0] / 2);
    negatives += tied[0];
    positives += tied[1];
  }
  if (positives == 0 || negatives == 0) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "all its samples are %s, and an AUC needs both classes",
                   positives == 0 ? "negative" : "positive");
  }
  *area = pairs / positives / negatives;
  return kPD_NO_ERROR;
}

paddle_error pd_metric_value(double *value, pd_metric *metric) {
  const pd_tally *tally = &metric->counted;
  if (tally->weight == 0) return PD_FAIL(kPD_OUT_OF_RANGE, "it has counted no samples");
  if (metric->settings.kind == PD_AUC)
    return area_under_curve(value, metric->ranked, tally->ranked);
  *value = tally->errors / tally->weight;
  return kPD_NO_ERROR;
}

void pd_metric_free(pd_metric *metric) {
  free(metric->name);
  free(metric->ranked);
  for (size_t i = 0; i < PD_METRIC_INPUTS; i++) pd_array_release(metric->copies[i]);
  pd_array_release(metric->errors);
  pd_array_release(metric->work);
}
