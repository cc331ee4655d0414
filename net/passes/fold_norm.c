// Reduces a batch norm to a scale and a shift for each channel. They go to the convolution's kernel
// and not into its filters, which costs it nothing, and lets fused and plain layers share those.
#include "net/layers/norm/batch_norm.h"
#include "net/passes/passes.h"

// The scale is what the norm makes of 1 without its mean and shift, and the shift what it makes of
// the bias before it.
static paddle_error fold(pd_array **folded, const pd_layer *norm, paddle_real *bias) {
  const pd_backend *be = norm->backend;
  size_t channels = pd_batch_norm_channels(norm->node);
  PD_TRY(pd_buffer_fit(folded, be, (pd_shape){PD_REAL, 2, channels}));
  pd_block scale = {(*folded)->data, 1, channels, channels};
  pd_block shift = {scale.data + channels, 1, channels, channels};

  PD_TRY(pd_fill(be, scale, 1));
  pd_channel_norm_args args = pd_batch_norm_with_stored(norm, scale, scale);
  args.mean = args.shift = NULL;
  PD_TRY(pd_channel_norm(be, &args));

  if (!bias) PD_TRY(pd_fill(be, shift, 0));
  args = pd_batch_norm_with_stored(norm, shift, shift);
  if (bias) args.a.data = bias;
  return pd_channel_norm(be, &args);
}

paddle_error pd_fold_norms(pd_program *program, const pd_network *network) {
  for (size_t i = 0; i < program->count; i++) {
    const pd_step *step = &program->steps[i];
    pd_array **folded = &program->memory[i].folded;
    if (pd_step_is_absorbed(step)) continue;
    if (step->norm) {
      PD_TRY(fold(folded, pd_network_layer(network, step->norm),
                  pd_layer_bias(pd_network_layer(network, step->head))));
    } else if (step->layout == PD_BLOCKED && pd_node_is(step->node, "batch_norm")) {
      PD_TRY(fold(folded, &network->layers[i], NULL));
    }
  }
  return kPD_NO_ERROR;
}
