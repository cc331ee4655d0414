// The projections that pass columns on: `identity`, `identity_offset` and `slice`.
#include <inttypes.h>

#include "net/layers/dense/common.h"
#include "net/layers/mixed/term.h"

static paddle_error init_identity(pd_node *node, const pd_term *term) {
  PD_TRY(pd_term_check_input_size(node, term));
  return pd_node_expect_input_size(node, term->inputs[0], term->size);
}

static paddle_error forward_identity(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  return pd_copy_or_add(layer->backend, out, pd_term_input(layer, term, 0), add);
}

static paddle_error backward_identity(pd_layer *layer, const pd_term *term, pd_block gradient) {
  return pd_add_input_gradient(layer, term->inputs[0], gradient, 1);
}

const pd_term_ops pd_projection_identity = {.type = "identity",
                                            .init = init_identity,
                                            .forward = forward_identity,
                                            .backward = backward_identity};

static paddle_error check_columns(const pd_term *term, uint64_t first, uint64_t count) {
  uint64_t width = term->projection->input_size;
  if (first <= width && count <= width - first) return kPD_NO_ERROR;
  return PD_BAD_MODEL("it takes %" PRIu64 " columns from %" PRIu64 " on, of %" PRIu64, count, first,
                      width);
}

static paddle_error init_offset(pd_node *node, const pd_term *term) {
  PD_TRY(pd_term_check_input_size(node, term));
  return check_columns(term, term->projection->offset, term->size);
}

static paddle_error forward_offset(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  pd_block in = pd_term_input(layer, term, 0);
  return pd_copy_or_add(layer->backend, out,
                        pd_block_columns(in, (size_t)term->projection->offset, out.cols), add);
}

static paddle_error add_to_columns(pd_layer *layer, const pd_term *term, size_t first,
                                   pd_block share) {
  pd_block to;
  PD_TRY(pd_input_gradient(layer, term->inputs[0], &to));
  if (!to.data) return kPD_NO_ERROR;
  return pd_copy_or_add(layer->backend, pd_block_columns(to, first, share.cols), share, true);
}

static paddle_error backward_offset(pd_layer *layer, const pd_term *term, pd_block gradient) {
  return add_to_columns(layer, term, (size_t)term->projection->offset, gradient);
}

const pd_term_ops pd_projection_identity_offset = {.type = "identity_offset",
                                                   .init = init_offset,
                                                   .forward = forward_offset,
                                                   .backward = backward_offset};

static paddle_error init_slice(pd_node *node, const pd_term *term) {
  PD_TRY(pd_term_check_input_size(node, term));
  uint64_t total = 0;
  for (size_t i = 0; i < term->projection->n_slices; i++) {
    const Pd__SliceConfig *slice = term->projection->slices[i];
    if (slice->end < slice->start) {
      return PD_BAD_MODEL("slice %zu starts at %" PRIu32 " and ends at %" PRIu32, i, slice->start,
                          slice->end);
    }
    PD_TRY(check_columns(term, slice->start, slice->end - slice->start));
    total += slice->end - slice->start;
  }
  return pd_expect_equal("its output_size", term->size, total);
}

static paddle_error forward_slice(pd_layer *layer, const pd_term *term, pd_block out, bool add) {
  pd_block in = pd_term_input(layer, term, 0);
  for (size_t i = 0, first = 0; i < term->projection->n_slices; i++) {
    const Pd__SliceConfig *slice = term->projection->slices[i];
    size_t count = slice->end - slice->start;
    PD_TRY(pd_copy_or_add(layer->backend, pd_block_columns(out, first, count),
                          pd_block_columns(in, slice->start, count), add));
    first += count;
  }
  return kPD_NO_ERROR;
}

static paddle_error backward_slice(pd_layer *layer, const pd_term *term, pd_block gradient) {
  for (size_t i = 0, first = 0; i < term->projection->n_slices; i++) {
    const Pd__SliceConfig *slice = term->projection->slices[i];
    size_t count = slice->end - slice->start;
    PD_TRY(add_to_columns(layer, term, slice->start, pd_block_columns(gradient, first, count)));
    first += count;
  }
  return kPD_NO_ERROR;
}

const pd_term_ops pd_projection_slice = {
    .type = "slice", .init = init_slice, .forward = forward_slice, .backward = backward_slice};
