// The costs that are quadratic near their goal and linear far from it: huber_regression, smooth_l1
// and huber_classification. With c as the clipped miss d, each is a multiple of c (d - c / 2).
#include "net/layers/cost/cost.h"

typedef struct {
  paddle_real low, high;  // of the clipping
  paddle_real scale;
  bool by_margin;  // the miss is 1 - p y, for a y of -1 or 1, in place of p - y
} settings;

typedef struct {
  pd_block whole, clipped;
  pd_block signs;  // -y, for a margin
} misses;

static paddle_error init_with(pd_node *node, settings chosen) {
  PD_TRY(pd_node_init_cost(node));
  PD_TRY(pd_node_new_settings(node, sizeof chosen));
  *(settings *)node->settings = chosen;
  return kPD_NO_ERROR;
}

static paddle_error init_distance(pd_node *node, double delta) {
  if (!(delta >= 0)) return PD_BAD_MODEL("its delta is %g, and must be at least 0", delta);
  PD_TRY(init_with(node, (settings){(paddle_real)-delta, (paddle_real)delta, 1, false}));
  return pd_node_expect_input_size(node, PD_COST_LABEL, pd_input_size(node, 0));
}

static paddle_error init_regression(pd_node *node) {
  return init_distance(node, node->config->delta);
}

static paddle_error init_smooth_l1(pd_node *node) { return init_distance(node, 1); }

static paddle_error init_classification(pd_node *node) {
  PD_TRY(init_with(node, (settings){0, 2, 2, true}));
  PD_TRY(pd_node_expect_input_size(node, 0, 1));
  return pd_node_need_ids(node, PD_COST_LABEL, 0, 2);
}

static paddle_error miss_margins(pd_layer *layer, misses *m) {
  const pd_backend *be = layer->backend;
  PD_TRY(pd_cost_scratch(layer, &m->signs));
  PD_TRY(pd_ints_to_reals(be, m->signs, layer->in[PD_COST_LABEL]->ids));
  PD_TRY(pd_affine(be, m->signs, m->signs, -2, 1));
  PD_TRY(pd_dot_mul(be, m->whole, layer->in[0]->value, pd_strided_of(m->signs), 1, 0));
  return pd_affine(be, m->whole, m->whole, 1, 1);
}

static paddle_error find_misses(pd_layer *layer, misses *m) {
  const settings *s = layer->node->settings;
  pd_strided labels = pd_strided_of(layer->in[PD_COST_LABEL]->value);
  *m = (misses){0};
  PD_TRY(pd_cost_scratch(layer, &m->whole));
  PD_TRY(pd_cost_scratch(layer, &m->clipped));
  PD_TRY(s->by_margin ? miss_margins(layer, m)
                      : pd_add(layer->backend, m->whole, layer->in[0]->value, 1, labels, -1));
  return pd_clip(layer->backend, m->clipped, m->whole, s->low, s->high);
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  misses m;
  PD_TRY(find_misses(layer, &m));
  PD_TRY(pd_add(layer->backend, m.whole, m.whole, 1, pd_strided_of(m.clipped), (paddle_real)-0.5));
  PD_TRY(pd_reduce_rows(layer->backend, &(pd_row_reduce_args){PD_ROW_DOT, layer->out->value,
                                                              m.clipped, m.whole, s->scale, 0}));
  return pd_layer_weigh_costs(layer);
}

static paddle_error backward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_block gradient;
  misses m;
  PD_TRY(pd_cost_open_gradient(layer, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  PD_TRY(find_misses(layer, &m));
  if (s->by_margin) {
    PD_TRY(pd_dot_mul(layer->backend, m.clipped, m.clipped, pd_strided_of(m.signs), s->scale, 0));
  }
  PD_TRY(pd_add(layer->backend, gradient, gradient, 1, pd_strided_of(m.clipped),
                pd_cost_coeff(layer)));
  return pd_cost_close_gradient(layer, gradient);
}

const pd_layer_ops pd_layer_huber_regression = {.type = "huber_regression",
                                                .flags = PD_LAYER_COST,
                                                .min_inputs = 2,
                                                .max_inputs = 3,
                                                .init = init_regression,
                                                .forward = forward,
                                                .backward = backward};

const pd_layer_ops pd_layer_smooth_l1 = {.type = "smooth_l1",
                                         .flags = PD_LAYER_COST,
                                         .min_inputs = 2,
                                         .max_inputs = 3,
                                         .init = init_smooth_l1,
                                         .forward = forward,
                                         .backward = backward};

const pd_layer_ops pd_layer_huber_classification = {.type = "huber_classification",
                                                    .flags = PD_LAYER_COST,
                                                    .min_inputs = 2,
                                                    .max_inputs = 3,
                                                    .init = init_classification,
                                                    .forward = forward,
                                                    .backward = backward};
