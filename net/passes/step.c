// Running one step of a program, after the plain layers behind it have been planned.
#include "net/layers/image/exconv.h"
#include "net/layers/image/pool.h"
#include "net/passes/passes.h"

typedef struct {
  pd_layer *layer;  // the tail's
  const pd_step *step;
  const pd_array *folded;
} step_call;

static pd_layer *layer_beside(pd_layer *layer, const pd_node *node) {
  return layer - layer->node->position + node->position;
}

static bool ends_in_relu(const pd_node *node) {
  return pd_activation_is(node->activation, kPD_ACT_RELU);
}

// `call` says where the results go.
static paddle_error convolve_into(const step_call *c, pd_convolution_call call) {
  pd_layer *layer = c->layer, *head = layer_beside(layer, c->step->head);
  pd_convolution conv = pd_exconv_convolution(head->node, 0);
  call.bias = pd_layer_bias(head);
  call.relu = ends_in_relu(c->step->pooled ? c->step->pooled : layer->node);
  if (c->step->norm) {
    call.scale = c->folded->data;
    call.bias = call.scale + conv.channels;
  }
  const pd_node_input *addend = c->step->addend;
  if (addend) {
    const pd_signal *added = NULL;
    pd_port *port = &layer_beside(layer, addend->producer)->ports[addend->port];
    PD_TRY(pd_port_view(&added, port, layer->backend));
    call.addend = added->value.data;
  }
  return pd_convolution_forward(head, &conv, &call);
}

static paddle_error convolve(const step_call *c) {
  return convolve_into(c, (pd_convolution_call){c->layer->out->value, .layout = c->step->layout});
}

// As many as stay in the caches, whatever the thread count, on which no result may depend. A back
// end that prefers planes works through a batch in its own way.
static size_t images_at_once(const pd_backend *backend, const pd_images *images) {
  enum { MOST_VALUES = 1 << 20 };
  if (backend->conv->layout == PD_PLANAR) return images->count;
  return pd_even_part(images->count, MOST_VALUES / images->stride);
}

// The convolution's results are several times the pooling's, and never all exist at once.
static paddle_error convolve_and_pool(const step_call *c) {
  pd_layer *layer = c->layer;
  pd_pool_args args;
  PD_TRY(pd_pool_layer_args(&args, layer));
  const pd_images out = args.out;
  args.in.layout = pd_best_layout(layer->backend, args.in.channels);
  args.in.stride = pd_image_values(&args.in);
  size_t most = images_at_once(layer->backend, &args.in);
  pd_convolution_call call = {.layout = args.in.layout};
  PD_TRY(pd_layer_scratch(layer, &call.out, most, args.in.stride));
  args.in.data = call.out.data;
  args.in.stride = call.out.stride;
  for (; call.first_image < out.count; call.first_image += most) {
    args.in.count = call.out.rows = pd_min(most, out.count - call.first_image);
    args.out = pd_some_images(out, call.first_image, args.in.count);
    pd_run_mark mark = pd_mark_scratch(layer->run);
    PD_TRY(pd_rewind_scratch(layer->run, mark, convolve_into(c, call)));
    PD_TRY(pd_pool(layer->backend, &args));
  }
  return kPD_NO_ERROR;
}

// Each block of an image is a matrix with a column for each of its channels.
static paddle_error normalize_blocks(const step_call *c) {
  pd_layer *layer = c->layer;
  pd_block in = layer->in[0]->value, out = layer->out->value;
  size_t channels = c->step->channels, area = out.cols / channels;
  const paddle_real *scale = c->folded->data;
  for (size_t image = 0; image < out.rows; image++) {
    for (size_t first = 0; first < channels; first += PD_CHANNEL_BLOCK) {
      size_t count = pd_min(PD_CHANNEL_BLOCK, channels - first);
      pd_channel_norm_args args = {
          {pd_row(out, image) + first * area, area, count, PD_CHANNEL_BLOCK},
          {pd_row(in, image) + first * area, area, count, PD_CHANNEL_BLOCK},
          .channels = count,
          .pixels = 1,
          .scale = scale + first,
          .shift = scale + channels + first,
          .relu = ends_in_relu(layer->node)};
      PD_TRY(pd_channel_norm(layer->backend, &args));
    }
  }
  return kPD_NO_ERROR;
}

// `kernel` takes the place of the layers' forwards, and applies a relu.
static paddle_error run_kernel(const step_call *c, size_t first,
                               paddle_error (*kernel)(const step_call *)) {
  pd_layer *layer = c->layer;
  PD_TRY(pd_layer_fetch_inputs(layer_beside(layer, c->step->head), first));
  PD_TRY(pd_layer_allocate(layer));
  if (!pd_block_is_empty(layer->out->value)) {
    const pd_activation *activation = layer->node->activation;
    PD_TRY(kernel(c));
    if (!pd_kernels_apply(activation)) {
      PD_TRY(pd_layer_activate(layer, pd_signal_memory(layer->out), activation));
    }
    if (activation) PD_TRY(pd_layer_drop(layer));
  }
  pd_port_publish(layer->ports, layer->backend);
  return kPD_NO_ERROR;
}

static paddle_error compute(const step_call *c, size_t first) {
  const pd_step *step = c->step;
  pd_signal *out = c->layer->out;
  if (step->layout == PD_BLOCKED) {
    out->layout = PD_BLOCKED;
    out->value.stride =
        out->value.cols / step->channels * pd_round_up(step->channels, PD_CHANNEL_BLOCK);
  }
  if (step->pooled) return run_kernel(c, first, convolve_and_pool);
  if (step->head != step->node) return run_kernel(c, first, convolve);
  bool norms_blocks = step->layout == PD_BLOCKED && pd_node_is(step->node, "batch_norm");
  return norms_blocks ? run_kernel(c, first, normalize_blocks) : pd_layer_run(c->layer, first);
}

paddle_error pd_step_run(pd_layer *layer, size_t first, void *context) {
  pd_program *program = context;
  const pd_step *step = pd_step_of(program, layer->node);
  step_call call = {layer, step, program->memory[layer->node->position].folded};
  if (!pd_step_is_hidden(step)) return compute(&call, first);

  // What a replay or a training pass left.
  pd_array **own = &layer->ports->own[PD_SLOT_VALUE];
  pd_array_release(*own);
  *own = NULL;
  if (pd_step_is_absorbed(step)) return kPD_NO_ERROR;

  // The port has the buffer only for as long as it takes to fit and fill it.
  *own = program->buffers[step->buffer];
  paddle_error error = compute(&call, first);
  program->buffers[step->buffer] = *own;
  *own = NULL;
  return error;
}
