// Convolutions outside a model. Each takes all of its memory before it writes anything.
#include "math/ops/image.h"
#include "math/ops/ops.h"
#include "math/status.h"

typedef struct {
  pd_storage *filters, *packed, *workspace;
} call_memory;

static paddle_error release(const call_memory *memory, paddle_error outcome) {
  pd_storage_release(memory->filters);
  pd_storage_release(memory->packed);
  pd_storage_release(memory->workspace);
  return outcome;
}

static paddle_error take(const pd_backend *be, pd_storage **storage, size_t bytes) {
  return bytes == 0 ? kPD_NO_ERROR : pd_storage_create(storage, be, bytes);
}

static paddle_real *values_of(const pd_storage *storage) { return storage ? storage->data : NULL; }

// Points `filters` at a copy if it has gaps.
static paddle_error close_gaps(const pd_backend *be, pd_block *filters, call_memory *memory) {
  pd_block given = *filters;
  if (given.stride == given.cols || given.rows == 1) return kPD_NO_ERROR;
  PD_TRY(take(be, &memory->filters, given.rows * given.cols * sizeof(paddle_real)));
  *filters = (pd_block){values_of(memory->filters), given.rows, given.cols, given.cols};
  return pd_affine(be, *filters, given, 1, 0);
}

static paddle_error forward(const pd_backend *be, pd_conv_call call, paddle_activation activation,
                            call_memory *memory) {
  PD_TRY(close_gaps(be, &call.filters, memory));
  PD_TRY(pd_pack_filters(be, &memory->packed, &call.shape, call.filters.data));
  pd_conv_args args = {{call.maps, call.bias, .relu = activation == kPD_ACT_RELU},
                       call.images,
                       call.shape,
                       call.filters.data,
                       .packed = values_of(memory->packed)};
  PD_TRY(take(be, &memory->workspace, pd_conv_workspace(be, &args)));
  PD_TRY(pd_convolve(be, &args, values_of(memory->workspace)));
  if (args.out.relu || activation == kPD_ACT_LINEAR) return kPD_NO_ERROR;
  return pd_activate(be, pd_image_rows(&call.maps), pd_image_rows(&call.maps), activation);
}

static paddle_error scale(const pd_backend *be, pd_block block, paddle_real by) {
  return block.data ? pd_affine(be, block, block, by, 0) : kPD_NO_ERROR;
}

static paddle_error input_gradient(const pd_backend *be, pd_conv_call call, paddle_real scale_out,
                                   call_memory *memory) {
  PD_TRY(close_gaps(be, &call.filters, memory));
  pd_conv_args args = {{call.images, .addend = scale_out == 0 ? NULL : call.images.data},
                       call.maps,
                       call.shape,
                       call.filters.data,
                       .packed = NULL};
  size_t bytes = 0;
  PD_TRY(pd_transposed_conv_workspace(be, &bytes, &args));
  PD_TRY(take(be, &memory->workspace, bytes));
  if (scale_out != 0) PD_TRY(scale(be, pd_image_rows(&call.images), scale_out));
  return pd_convolve_transposed(be, &args, values_of(memory->workspace));
}

static paddle_error filter_gradient(const pd_backend *be, const pd_conv_call *call,
                                    paddle_real scale_out, call_memory *memory) {
  pd_block filters = call->filters, bias = {call->bias, 1, filters.rows, filters.rows};
  bool sums_bias = bias.data && call->maps.count > 0;
  PD_TRY(close_gaps(be, &filters, memory));
  pd_filter_gradient_args args = {filters.data, call->images, call->maps, call->shape};
  size_t image = sums_bias ? pd_image_values(&call->maps) * sizeof(paddle_real) : 0;
  PD_TRY(take(be, &memory->workspace, pd_max(pd_filter_gradient_workspace(be, &args), image)));
  PD_TRY(scale(be, filters, scale_out));
  PD_TRY(pd_filter_gradient(be, &args, values_of(memory->workspace)));
  if (memory->filters) PD_TRY(pd_affine(be, call->filters, filters, 1, 0));
  PD_TRY(scale(be, bias, scale_out));
  if (!sums_bias) return kPD_NO_ERROR;
  return pd_sum_column_runs(be, bias, pd_image_rows(&call->maps), 1, 1,
                            values_of(memory->workspace));
}

paddle_error pd_conv_call_forward(const pd_backend *be, const pd_conv_call *call,
                                  paddle_activation activation) {
  call_memory memory = {0};
  if (call->images.count == 0) return kPD_NO_ERROR;
  return release(&memory, forward(be, *call, activation, &memory));
}

paddle_error pd_conv_call_input_gradient(const pd_backend *be, const pd_conv_call *call,
                                         paddle_real scale_out) {
  call_memory memory = {0};
  if (call->images.count == 0) return kPD_NO_ERROR;
  return release(&memory, input_gradient(be, *call, scale_out, &memory));
}

paddle_error pd_conv_call_filter_gradient(const pd_backend *be, const pd_conv_call *call,
                                          paddle_real scale_out) {
  call_memory memory = {0};
  return release(&memory, filter_gradient(be, call, scale_out, &memory));
}
