#include "mlp.h"

#include <math.h>

#include "../check.h"

static const uint64_t widths[MLP_LAYERS + 1] = {IMAGE_PIXELS, 128, 64, CLASSES};

enum { LAST = MLP_LAYERS - 1 };

static paddle_matrix zeros(uint64_t height, uint64_t width, bool use_gpu) {
  return created(paddle_matrix_create(height, width, use_gpu));
}

static mlp_parameter create_parameter(uint64_t height, uint64_t width, bool use_gpu) {
  return (mlp_parameter){.value = zeros(height, width, use_gpu),
                         .grad = zeros(height, width, use_gpu),
                         .mean = zeros(height, width, use_gpu),
                         .squares = zeros(height, width, use_gpu)};
}

mlp mlp_create(uint64_t seed, bool use_gpu) {
  mlp net = {.per_image = zeros(BATCH_ROWS, 1, use_gpu),
             .total_cost = zeros(1, 1, use_gpu),
             .total_errors = zeros(1, 1, use_gpu)};
  for (size_t i = 0; i < MLP_LAYERS; i++) {
    uint64_t inputs = widths[i], outputs = widths[i + 1];
    net.layers[i] = (mlp_layer){.weights = create_parameter(inputs, outputs, use_gpu),
                                .bias = create_parameter(1, outputs, use_gpu),
                                .output = zeros(BATCH_ROWS, outputs, use_gpu),
                                .output_grad = zeros(BATCH_ROWS, outputs, use_gpu)};
    paddle_real deviation = (paddle_real)sqrt(2 / (double)inputs);
    check(paddle_matrix_random_normal(net.layers[i].weights.value, 0, deviation,
                                      seed * MLP_LAYERS + i));
  }
  return net;
}

static void destroy_parameter(const mlp_parameter *parameter) {
  check(paddle_matrix_destroy(parameter->value));
  check(paddle_matrix_destroy(parameter->grad));
  check(paddle_matrix_destroy(parameter->mean));
  check(paddle_matrix_destroy(parameter->squares));
}

void mlp_destroy(mlp *net) {
  for (size_t i = 0; i < MLP_LAYERS; i++) {
    destroy_parameter(&net->layers[i].weights);
    destroy_parameter(&net->layers[i].bias);
    check(paddle_matrix_destroy(net->layers[i].output));
    check(paddle_matrix_destroy(net->layers[i].output_grad));
  }
  check(paddle_matrix_destroy(net->per_image));
  check(paddle_matrix_destroy(net->total_cost));
  check(paddle_matrix_destroy(net->total_errors));
}

// Returns the number of images. The last layer gives logits: its softmax is fused with the cost.
static uint64_t forward(const mlp *net, paddle_matrix images) {
  uint64_t rows = 0;
  check(paddle_matrix_get_shape(images, &rows, NULL));
  check(paddle_matrix_resize(net->per_image, rows, 1));
  paddle_matrix input = images;
  for (size_t i = 0; i < MLP_LAYERS; i++) {
    const mlp_layer *layer = &net->layers[i];
    check(paddle_matrix_resize(layer->output, rows, widths[i + 1]));
    check(paddle_matrix_resize(layer->output_grad, rows, widths[i + 1]));
    check(paddle_matrix_mul_bias_activate(layer->output, input, layer->weights.value,
                                          layer->bias.value,
                                          i == LAST ? kPD_ACT_LINEAR : kPD_ACT_RELU));
    input = layer->output;
  }
  return rows;
}

void mlp_update(const mlp_parameter *p, double rate, uint64_t step) {
  paddle_update_rule_settings adam = {.rate = rate, .beta1 = 0.9, .beta2 = 0.999, .epsilon = 1e-8};
  check(paddle_matrix_adam_update(p->value, p->mean, p->squares, p->grad, &adam, step));
}

void mlp_train_batch(mlp *net, paddle_matrix images, paddle_ivector labels, double rate) {
  uint64_t rows = forward(net, images);
  const mlp_layer *last = &net->layers[LAST];
  check(paddle_matrix_softmax_cross_entropy(net->per_image, last->output_grad, last->output, labels,
                                            1 / (paddle_real)rows));
  check(paddle_matrix_sum_columns(net->total_cost, net->per_image, 1, 1));

  net->steps++;
  for (size_t i = MLP_LAYERS; i-- > 0;) {
    const mlp_layer *layer = &net->layers[i];
    paddle_matrix input = i > 0 ? net->layers[i - 1].output : images;
    check(paddle_matrix_mul(layer->weights.grad, input, true, layer->output_grad, false, 1, 0));
    check(paddle_matrix_sum_columns(layer->bias.grad, layer->output_grad, 1, 0));
    if (i > 0) {
      paddle_matrix input_grad = net->layers[i - 1].output_grad;
      check(paddle_matrix_mul(input_grad, layer->output_grad, false, layer->weights.value, true, 1,
                              0));
      check(paddle_matrix_activate_derivative(input_grad, input, kPD_ACT_RELU));
    }
    mlp_update(&layer->weights, rate, net->steps);
    mlp_update(&layer->bias, rate, net->steps);
  }
}

static double take(paddle_matrix total) {
  paddle_real value = 0;
  check(paddle_matrix_get_element(total, 0, 0, &value));
  check(paddle_matrix_fill(total, 0));
  return value;
}

double mlp_take_cost(mlp *net) { return take(net->total_cost); }

double mlp_evaluate(mlp *net, batches *feed) {
  while (batches_next(feed)) {
    forward(net, feed->images);
    check(paddle_matrix_classification_error(net->per_image, net->layers[LAST].output, feed->labels,
                                             1));
    check(paddle_matrix_sum_columns(net->total_errors, net->per_image, 1, 1));
  }
  return 1 - take(net->total_errors) / (double)feed->data->count;
}
