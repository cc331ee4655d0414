#include "tests/machine/random_graph.h"

#include <math.h>
#include <string.h>

#define PICK_FROM(g, list) (list)[graph_pick(g, COUNT_OF(list))]

static bool one_in(random_graph *g, size_t count) { return graph_pick(g, count) == 0; }

static const char *parameter(random_graph *g, size_t count, double low, double high) {
  const char *name = pool_printf("p%zu", g->parameter_count);
  g->parameters[g->parameter_count].count = count;
  g->parameters[g->parameter_count].low = low;
  g->parameters[g->parameter_count++].high = high;
  g->config = pool_printf("%s parameters { name: '%s' size: %zu }", g->config, name, count);
  return name;
}

static const char *weights(random_graph *g, size_t results, size_t terms) {
  double limit = sqrt(3.0 / (double)terms);
  return pool_printf("input_parameter_name: '%s'", parameter(g, results * terms, -limit, limit));
}

static const char *bias(random_graph *g, size_t count) {
  return pool_printf("bias_parameter_name: '%s'", parameter(g, count, -1, 1));
}

static const char *input(const graph_layer *layer, const char *fields) {
  return pool_printf("inputs { input_layer_name: '%s' %s }", layer->name, fields);
}

// Most layers have none, since only then can the next be fused with them.
static const char *finish(random_graph *g) {
  static const char *const activations[] = {"relu", "relu",  "relu",     "relu",
                                            "tanh", "brelu", "softsign", "softmax"};
  return pool_printf("active_type: '%s' drop_rate: %g",
                     one_in(g, 3) ? PICK_FROM(g, activations) : "", one_in(g, 12) ? 0.25 : 0);
}

static const graph_layer *add(random_graph *g, const char *type, graph_layer shape,
                              const char *fields) {
  shape.name = pool_printf("l%zu", g->count);
  g->config = pool_printf("%s layers { name: '%s' type: '%s' size: %zu %s }", g->config, shape.name,
                          type, graph_layer_size(&shape), fields);
  g->layers[g->count] = shape;
  return &g->layers[g->count++];
}

// Now and then a reader finds other channels in the rows than their writer meant.
static graph_layer as_read(random_graph *g, const graph_layer **in) {
  graph_layer shape = **in;
  if (shape.channels % 2 != 0 || shape.height > 6 || !one_in(g, 12)) return shape;
  *in = add(g, "addto", shape, input(*in, ""));  // which passes on no frame
  return (graph_layer){(*in)->name, shape.channels / 2, shape.height * 2, shape.width};
}

static const char *filters_on(random_graph *g, graph_layer in, graph_layer out, size_t taps,
                              size_t stride) {
  size_t groups = out.channels == in.channels && one_in(g, 3) ? in.channels : 1;
  const char *conv = pool_printf(
      "conv_conf { channels: %zu groups: %zu filter_size: %zu filter_size_y: %zu stride: %zu "
      "stride_y: %zu padding: %zu padding_y: %zu img_size_y: %zu img_size: %zu caffe_mode: true }",
      in.channels, groups, taps, taps, stride, stride, taps / 2, taps / 2, in.height, in.width);
  const char *own = weights(g, out.channels, in.channels / groups * taps * taps);
  return input(&in, pool_printf("%s %s", own, conv));
}

static const graph_layer *convolve(random_graph *g, graph_layer in, size_t filters, size_t stride) {
  size_t taps = one_in(g, 3) ? 3 : 1;
  graph_layer out = {NULL, filters, (in.height - 1) / stride + 1, (in.width - 1) / stride + 1};
  const char *first = filters_on(g, in, out, taps, stride);
  const char *second = one_in(g, 10) ? filters_on(g, in, out, 1, stride) : "";
  bool shared = !one_in(g, 10);
  const char *added = one_in(g, 2) ? bias(g, shared ? filters : graph_layer_size(&out)) : "";
  return add(g, "exconv", out,
             pool_printf("%s %s num_filters: %zu shared_biases: %s %s %s", first, second, filters,
                         shared ? "true" : "false", added, finish(g)));
}

static const graph_layer *normalize(random_graph *g, const graph_layer *in) {
  static const double ranges[][2] = {{-1.5, 1.5}, {-1, 1}, {0.5, 2}};
  graph_layer shape = as_read(g, &in);
  const char *fields = pool_printf("%s %s", finish(g), one_in(g, 4) ? "" : bias(g, shape.channels));
  for (size_t i = 0; i < COUNT_OF(ranges); i++) {
    const char *own = pool_printf(
        "input_parameter_name: '%s' image_conf { channels: %zu img_size_y: %zu img_size: %zu }",
        parameter(g, shape.channels, ranges[i][0], ranges[i][1]), shape.channels, shape.height,
        shape.width);
    fields = pool_printf("%s %s", fields, input(in, own));
  }
  bool measures = shape.height * shape.width > 8 && one_in(g, 10);
  return add(g, "batch_norm", shape,
             pool_printf("%s epsilon: 0.1 %s", fields, measures ? "use_global_stats: false" : ""));
}

static void add_pool(random_graph *g, const graph_layer *in) {
  static const char *const types[] = {"max-projection", "avg-projection", "max-pool-with-mask"};
  graph_layer shape = as_read(g, &in), out = shape;
  size_t step = shape.height > 1 && shape.width > 1 && one_in(g, 2) ? 2 : 1;
  out.height = (shape.height + step - 1) / step;
  out.width = (shape.width + step - 1) / step;
  const char *pool = pool_printf(
      "pool_conf { pool_type: '%s' channels: %zu size_x: %d stride: %zu padding: %d "
      "img_size_y: %zu img_size: %zu }",
      PICK_FROM(g, types), shape.channels, step == 2 ? 2 : 3, step, step == 1, shape.height,
      shape.width);
  add(g, "pool", out, input(in, pool));
}

static void add_convolution(random_graph *g, const graph_layer *in) {
  static const size_t filters[] = {3, 16, 16, 16, 20, 32};
  graph_layer shape = as_read(g, &in);
  in = convolve(g, shape, PICK_FROM(g, filters), one_in(g, 5) ? 2 : 1);
  if (one_in(g, 2)) in = normalize(g, in);
  if (one_in(g, 4)) add_pool(g, in);
}

static void add_norm(random_graph *g, const graph_layer *in) { normalize(g, in); }

static void add_shortcut(random_graph *g, const graph_layer *in) {
  const graph_layer *branch = convolve(g, *in, in->channels, 1);
  if (one_in(g, 2)) branch = convolve(g, *branch, in->channels, 1);
  if (one_in(g, 2)) branch = normalize(g, branch);
  if (one_in(g, 4)) in = convolve(g, *in, in->channels, 1);
  const char *terms[] = {input(in, ""), input(branch, "")};
  size_t first = graph_pick(g, 2);
  add(g, "addto", *branch, pool_printf("%s %s %s", terms[first], terms[1 - first], finish(g)));
}

static const graph_layer *same_size_as(random_graph *g, const graph_layer *in, bool any_channels) {
  const graph_layer *other = &g->layers[graph_pick(g, g->count)];
  while (other->height != in->height || other->width != in->width ||
         (!any_channels && other->channels != in->channels)) {
    other = other == g->layers ? in : other - 1;
  }
  return other;
}

static void add_sum(random_graph *g, const graph_layer *in) {
  const char *fields =
      pool_printf("%s %s", input(in, ""), one_in(g, 6) ? bias(g, graph_layer_size(in)) : "");
  for (size_t more = graph_pick(g, 3); more > 0; more--) {
    fields = pool_printf("%s %s", fields, input(same_size_as(g, in, false), ""));
  }
  add(g, "addto", *in, pool_printf("%s %s", fields, finish(g)));
}

static void add_concat(random_graph *g, const graph_layer *in) {
  const graph_layer *other = same_size_as(g, in, true);
  graph_layer out = {NULL, in->channels + other->channels, in->height, in->width};
  if (out.channels > 64) return;
  add(g, "concat", out, pool_printf("%s %s %s", input(in, ""), input(other, ""), finish(g)));
}

static void add_row_reader(random_graph *g, const graph_layer *in) {
  if (graph_layer_size(in) > 400 || one_in(g, 2)) {
    add(g, "slope_intercept", *in, pool_printf("%s slope: -0.5 intercept: 0.25", input(in, "")));
    return;
  }
  graph_layer out = {NULL, 8, 2, 2};
  const char *own = input(in, weights(g, graph_layer_size(&out), graph_layer_size(in)));
  add(g, "fc", out, pool_printf("%s %s", own, finish(g)));
}

void grow_random_graph(random_graph *g) {
  static void (*const additions[])(random_graph *, const graph_layer *) = {
      add_convolution, add_convolution, add_convolution, add_shortcut, add_shortcut,
      add_norm,        add_sum,         add_concat,      add_pool,     add_row_reader};
  g->config = "";
  graph_layer image = {NULL, one_in(g, 2) ? 3 : 16, 2 + graph_pick(g, 5), 2 + graph_pick(g, 6)};
  // Large enough for Winograd's method to be chosen.
  if (one_in(g, 6)) image = (graph_layer){NULL, 32, 8 + graph_pick(g, 5), 11 + graph_pick(g, 2)};
  add(g, "data", image, "");
  for (size_t wanted = 4 + graph_pick(g, MOST_GRAPH_LAYERS / 2); g->count < wanted;) {
    size_t from = one_in(g, 5) ? graph_pick(g, g->count) : g->count - 1;
    PICK_FROM(g, additions)(g, &g->layers[from]);
  }
  const graph_layer *inner = &g->layers[graph_pick(g, g->count - 1)];
  if (one_in(g, 3)) g->config = pool_printf("%s output_layer_names: '%s'", g->config, inner->name);
  g->config = pool_printf("%s output_layer_names: '%s'", g->config, g->layers[g->count - 1].name);
}

byte_span random_graph_weights(const random_graph *g, uint64_t seed) {
  reals *all = pool_alloc(g->parameter_count, sizeof *all);
  for (size_t i = 0; i < g->parameter_count; i++) {
    all[i] = seeded_in(g->parameters[i].count, seed * COUNT_OF(g->parameters) + i,
                       g->parameters[i].low, g->parameters[i].high);
  }
  return parameter_files(all, g->parameter_count);
}
