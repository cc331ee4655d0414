#include "net/backward.h"

#include "math/transfer.h"
#include "net/network.h"
#include "net/training/trainable.h"

paddle_error pd_input_gradient_to_set(pd_layer *layer, size_t input, pd_block *gradient,
                                      paddle_real *kept) {
  return pd_port_open_gradient(layer->sources[input], layer->backend, gradient, kept);
}

paddle_error pd_input_gradient(pd_layer *layer, size_t input, pd_block *gradient) {
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, input, gradient, &kept));
  return gradient->data && kept == 0 ? pd_fill(layer->backend, *gradient, 0) : kPD_NO_ERROR;
}

paddle_error pd_add_input_gradient(pd_layer *layer, size_t input, pd_block share,
                                   paddle_real scale) {
  pd_block gradient;
  paddle_real kept = 0;
  PD_TRY(pd_input_gradient_to_set(layer, input, &gradient, &kept));
  if (!gradient.data) return kPD_NO_ERROR;
  gradient = pd_block_reshaped(gradient, share.rows, share.cols);
  return pd_add(layer->backend, gradient, share, scale, pd_strided_of(gradient), kept);
}

paddle_error pd_output_gradient(pd_layer *layer, size_t port, pd_block *gradient) {
  return pd_port_total_gradient(&layer->ports[port], layer->backend, gradient);
}

static pd_gradient *find_gradient(const pd_layer *layer, size_t input) {
  const pd_node *node = layer->node;
  size_t parameter = input == node->input_count ? node->bias : node->inputs[input].parameter;
  if (parameter == PD_NONE) return NULL;
  pd_gradient *gradient = &layer->run->trainable->gradients[parameter];
  return gradient->array ? gradient : NULL;
}

static paddle_real *values_for(const pd_layer *layer, pd_gradient *gradient) {
  if (!gradient) return NULL;
  if (layer->backend == pd_array_backend(gradient->array)) return gradient->array->data;
  gradient->host_written = true;
  return gradient->on_host->data;
}

pd_block pd_weight_gradient(pd_layer *layer, size_t input, size_t rows, size_t cols) {
  pd_gradient *gradient = find_gradient(layer, input);
  if (gradient) gradient->extent = PD_EXTENT_WHOLE;
  return (pd_block){values_for(layer, gradient), rows, cols, cols};
}

paddle_error pd_table_gradient(pd_layer *layer, size_t input, pd_block *gradient, size_t rows,
                               size_t cols, pd_ints ids) {
  pd_gradient *whole = find_gradient(layer, input);
  *gradient = (pd_block){values_for(layer, whole), rows, cols, cols};
  if (!whole) return kPD_NO_ERROR;
  if (whole->row_width != cols) whole->extent = PD_EXTENT_WHOLE;
  if (whole->extent == PD_EXTENT_WHOLE) return kPD_NO_ERROR;
  pd_ints on_host = ids;
  if (layer->backend != pd_cpu_backend()) {
    PD_TRY(pd_layer_host_ints(layer, &on_host, ids.count));
    PD_TRY(pd_copy_bytes(layer->backend, on_host.data, ids.data, ids.count * sizeof(int)));
  }
  return pd_gradient_list_rows(whole, on_host);
}

paddle_error pd_layer_bias_backward(pd_layer *layer) {
  pd_block bias = pd_bias_gradient(layer, layer->gradient.cols);
  return bias.data ? pd_sum_columns(layer->backend, bias, layer->gradient, 1, 1) : kPD_NO_ERROR;
}
