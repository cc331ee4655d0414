#include "net/layers/norm/channel_sums.h"

// Shorter planes than this waste most of a vector.
enum { LONG_PLANE = 32 };

static paddle_error planes_first(pd_layer *layer, pd_row_reduce_args args, size_t pixels) {
  size_t rows = args.a.rows, channels = args.out.cols;
  pd_block a = pd_block_reshaped(args.a, rows * channels, pixels), sums;
  pd_block b = pd_block_reshaped(args.b, a.rows, pixels);
  PD_TRY(pd_layer_scratch(layer, &sums, a.rows, 1));
  PD_TRY(pd_reduce_rows(layer->backend, &(pd_row_reduce_args){args.op, sums, a, b, 1, 0}));
  return pd_sum_columns(layer->backend, args.out, pd_block_reshaped(sums, rows, channels),
                        args.scale, args.scale_out);
}

static paddle_error rows_first(pd_layer *layer, pd_row_reduce_args args, size_t pixels) {
  const pd_backend *be = layer->backend;
  pd_block terms = args.a, sums;
  if (args.op == PD_ROW_DOT) {
    PD_TRY(pd_layer_scratch(layer, &terms, terms.rows, terms.cols));
    PD_TRY(pd_dot_mul(be, terms, args.a, pd_strided_of(args.b), 1, 0));
  }
  if (pixels == 1) return pd_sum_columns(be, args.out, terms, args.scale, args.scale_out);
  PD_TRY(pd_layer_scratch(layer, &sums, 1, terms.cols));
  return pd_sum_column_runs(be, args.out, terms, args.scale, args.scale_out, sums.data);
}

paddle_error pd_reduce_channels(pd_layer *layer, pd_row_reduce_args args) {
  size_t pixels = args.a.cols / args.out.cols;
  return pixels < LONG_PLANE ? rows_first(layer, args, pixels) : planes_first(layer, args, pixels);
}
