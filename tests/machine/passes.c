// Fusing, blocked layouts and shared buffers change nothing that a caller can see. A machine made
// for training does none of them, and so judges one made for inference.
#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "capi/handle.h"
#include "net/machine.h"
#include "net/passes/passes.h"
#include "tests/handles/failing_malloc.h"
#include "tests/machine/fixture.h"
#include "tests/machine/random_graph.h"

typedef struct {
  random_graph graph;
  rig fast, plain;
} pair;

typedef struct {
  size_t norms, sums, poolings, sums_in_place, blocked, blocked_concats, blocked_norms,
      planar_shared;
} tally;

static const pd_machine *machine_behind(const rig *r) {
  return ((const pd_handle *)r->machine)->object;
}

static void count_steps(tally *t, const rig *r) {
  const pd_program *program = &machine_behind(r)->program;
  for (const pd_step *s = program->steps; s < program->steps + program->count; s++) {
    bool blocked = s->layout == PD_BLOCKED, shared = s->buffer != PD_NONE;
    t->norms += s->norm == s->node;
    t->poolings += s->pooled != NULL;
    t->sums += s->addend != NULL;
    t->sums_in_place +=
        s->addend && shared && s->buffer == pd_step_of(program, s->addend->producer)->buffer;
    t->blocked += blocked;
    t->blocked_concats += blocked && pd_node_is(s->head, "concat");
    t->blocked_norms += blocked && pd_node_is(s->head, "batch_norm");
    t->planar_shared += shared && !blocked;
  }
}

static void load(const pair *p, const rig *r, uint64_t seed) {
  byte_span weights = random_graph_weights(&p->graph, seed);
  if (weights.size == 0) return;
  CHECK_OK(
      paddle_gradient_machine_load_parameter_from_buffer(r->machine, weights.data, weights.size));
}

static pair *open_pair(uint64_t seed) {
  pair *p = pool_alloc(1, sizeof *p);
  p->graph.seed = seed;
  grow_random_graph(&p->graph);
  name_row("graph %d", (int)seed);
  byte_span config = config_bytes(p->graph.config);
  p->fast = (rig){NULL, paddle_arguments_create_none(), paddle_arguments_create_none()};
  p->plain = (rig){NULL, paddle_arguments_create_none(), paddle_arguments_create_none()};
  CHECK_OK(create_from(&p->fast.machine, config));
  CHECK_OK(create_for_training(&p->plain.machine, config));
  load(p, &p->fast, 1);
  load(p, &p->plain, 1);
  return p;
}

static void close_pair(const pair *p) {
  close_rig(&p->fast);
  close_rig(&p->plain);
}

static void check_same(const char *what, slot got, slot want) {
  double largest = 1;
  for (size_t i = 0; i < want.value.count; i++) largest = fmax(largest, fabs(want.value.data[i]));
  const char *fault = slot_mismatch(&got, &want, (tolerance){2e-5 * largest, 0});
  EXPECT(!fault && want.value.count > 0, "%s, %s: %s", row_name(), what, fault ? fault : "empty");
}

static void run_rows(const pair *p, size_t rows) {
  size_t size = graph_layer_size(p->graph.layers);
  slot batch = {rows, size, seeded(rows * size, p->graph.seed)};
  CHECK_OK(put_slots(p->fast.in, &batch, 1, test_use_gpu()));
  CHECK_OK(put_slots(p->plain.in, &batch, 1, test_use_gpu()));
  feclearexcept(FE_ALL_EXCEPT);
  CHECK_OK(run(&p->fast));
  CHECK(test_use_gpu() || !fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW));
  CHECK_OK(run(&p->plain));
  for (size_t i = 0; i < slot_count(p->plain.out); i++) {
    check_same("an output", slot_of(p->fast.out, i), slot_of(p->plain.out, i));
  }
}

static void run_pair(pair *p) { run_rows(p, 1 + graph_pick(&p->graph, 3)); }

// The slot is the last of the rig's outputs.
static slot ask(const rig *r, const graph_layer *layer) {
  CHECK_OK(paddle_gradient_machine_get_layer_output(r->machine, layer->name, r->out));
  return slot_of(r->out, slot_count(r->out) - 1);
}

static void spoil(paddle_arguments args, size_t index) {
  paddle_matrix value = value_of(args, index);
  CHECK_OK(paddle_matrix_fill(value, 777));
  DESTROY(value);
}

static bool is_output(const pair *p, size_t layer) {
  return pd_machine_graph(machine_behind(&p->fast))->root.nodes[layer].is_output;
}

// In a random order, and each is overwritten once it has been seen.
static void check_inner_layers(pair *p) {
  size_t count = p->graph.count, start = graph_pick(&p->graph, count);
  for (size_t i = 0; i < count; i++) {
    size_t at = (start + i) % count;
    if (at == 0 || is_output(p, at)) continue;
    const graph_layer *layer = &p->graph.layers[at];
    check_same(layer->name, ask(&p->fast, layer), ask(&p->plain, layer));
    spoil(p->fast.out, slot_count(p->fast.out) - 1);
  }
}

// All that a caller may do between a forward and asking for a layer.
static void disturb(const pair *p) {
  spoil(p->fast.in, 0);
  for (size_t i = 0; i < slot_count(p->fast.out); i++) spoil(p->fast.out, i);
  load(p, &p->fast, 3);
  paddle_arguments none = paddle_arguments_create_none();
  CHECK(paddle_gradient_machine_forward(p->fast.machine, none, none, true) == kPD_OUT_OF_RANGE);
  CHECK_OK(paddle_arguments_destroy(none));
}

// A handle on a layer follows later batches, though the layer was hidden when it was asked for.
static void check_watching(pair *p) {
  const graph_layer *layer = &p->graph.layers[1 + graph_pick(&p->graph, p->graph.count - 1)];
  check_same(layer->name, ask(&p->fast, layer), ask(&p->plain, layer));
  paddle_arguments held = paddle_arguments_create_none();
  CHECK_OK(paddle_gradient_machine_get_layer_output(p->fast.machine, layer->name, held));
  run_pair(p);
  check_same("a held layer", slot_of(held, 0), ask(&p->plain, layer));
  spoil(held, 0);
  CHECK_OK(paddle_arguments_destroy(held));
  run_pair(p);
}

static size_t graph_count(void) {
  const char *wanted = getenv("PADDLE_TEST_GRAPHS");
  return wanted ? strtoul(wanted, NULL, 10) : test_use_gpu() ? 20 : 80;
}

static void random_graphs_agree(void) {
  tally seen = {0};
  for (uint64_t seed = 1; seed <= graph_count(); seed++) {
    const void *mark = pool_mark();
    pair *p = open_pair(seed);
    run_pair(p);
    count_steps(&seen, &p->fast);
    load(p, &p->fast, 2);
    load(p, &p->plain, 2);
    run_pair(p);
    if (seed % 2 == 0) check_watching(p);
    disturb(p);
    check_inner_layers(p);
    load(p, &p->fast, 2);
    load(p, &p->plain, 2);
    run_pair(p);
    close_pair(p);
    pool_release(mark);
  }
  CHECK(seen.norms > 0 && seen.sums > 0 && seen.poolings > 0);
  CHECK(seen.sums_in_place > 0 && seen.planar_shared > 0);
  pair *p = open_pair(1);
  bool blocks = machine_behind(&p->fast)->run.backend->conv->layout == PD_BLOCKED;
  CHECK(blocks ? seen.blocked_concats > 0 && seen.blocked_norms > 0 : seen.blocked == 0);
  close_pair(p);
}

static size_t largest_pooled_layer(const rig *r) {
  const pd_program *program = &machine_behind(r)->program;
  size_t largest = 0;
  for (const pd_step *s = program->steps; s < program->steps + program->count; s++) {
    if (s->pooled) largest = pd_max(largest, s->pooled->size);
  }
  return largest;
}

// A convolution and its pooling take 2^20 values at a time.
static void a_large_batch_is_pooled_in_parts(void) {
  if (test_use_gpu()) return;
  bool found = false;
  for (uint64_t seed = 1; !found && seed < 500; seed++) {
    const void *mark = pool_mark();
    pair *p = open_pair(seed);
    run_pair(p);
    size_t size = largest_pooled_layer(&p->fast);
    found = size > 1500;
    if (found) {
      run_rows(p, ((size_t)1 << 20) / size / 2 * 2 + 3);
      check_inner_layers(p);
    }
    close_pair(p);
    pool_release(mark);
  }
  CHECK(found);
}

static void compare_layer(const rig *fast, const rig *plain, const pd_node *node) {
  const graph_layer layer = {node->config->name};
  slot want = ask(plain, &layer), got = ask(fast, &layer);
  const char *fault = slot_mismatch(&got, &want, (tolerance){2e-5, 1e-4});
  EXPECT(!fault, "%s, %s: %s", row_name(), layer.name, fault ? fault : "");
}

static void compare_hidden_layers(const recording *c) {
  rig fast = recorded_rig(c), plain = recorded_rig(c);
  CHECK_OK(run(&fast));
  const pd_program *program = &machine_behind(&fast)->program;
  if (program->hides) {
    CHECK_OK(paddle_gradient_machine_destroy(plain.machine));
    CHECK_OK(create_for_training(&plain.machine, c->model));
    if (c->params) {
      CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(plain.machine, c->params));
    }
    CHECK_OK(run(&plain));
  }
  for (const pd_step *s = program->steps; s < program->steps + program->count; s++) {
    if (pd_step_is_hidden(s)) compare_layer(&fast, &plain, s->node);
  }
  close_rig(&fast);
  close_rig(&plain);
}

static void recorded_models_give_their_hidden_layers(void) {
  for_each_recording(".", compare_hidden_layers);
}

static paddle_error run_and_ask(const pair *p, const graph_layer *layer) {
  paddle_error error = run(&p->fast);
  if (error) return error;
  return paddle_gradient_machine_get_layer_output(p->fast.machine, layer->name, p->fast.out);
}

// A GPU driver's allocations would be failed too.
static void each_allocation_may_fail(void) {
  bool starved = !test_use_gpu();
  for (int successes = 0; starved; successes += 1 + successes / 50) {
    const void *mark = pool_mark();
    pair *p = open_pair(2);
    size_t size = graph_layer_size(p->graph.layers);
    CHECK_OK(put_slots(p->fast.in, &(slot){1, size, seeded(size, 1)}, 1, false));
    fail_allocation_after(successes);
    paddle_error error = run_and_ask(p, &p->graph.layers[1]);
    starved = stop_failing_allocations();
    EXPECT(!error || (starved && error == kPD_UNDEFINED_ERROR), "allocation %d: code %d", successes,
           (int)error);
    run_pair(p);
    check_inner_layers(p);
    close_pair(p);
    pool_release(mark);
  }
}

#define POINTWISE "channels: 1 groups: 1 filter_size: 1 filter_size_y: 1 stride: 1 stride_y: 1"
#define STATISTIC(name) \
  INPUT_WITH("c", WEIGHT(name) "image_conf { channels: 1 img_size: 2 img_size_y: 1 }")

static void folding_follows_moved_statistics(void) {
  layer_case c = {"a norm after a convolution",
                  DATA("x", 2) LAYER("c", "exconv", 2,
                                     "num_filters: 1 " INPUT_WITH(
                                         "x", WEIGHT("one") "conv_conf { " POINTWISE
                                                            " img_size: 2 img_size_y: 1 }"))
                      LAYER("y", "batch_norm", 2,
                            "epsilon: 0 moving_average_fraction: 0 " STATISTIC("one")
                                STATISTIC("mean") STATISTIC("variance")) PARAMETER("one", 1)
                          PARAMETER("mean", 1) PARAMETER("variance", 1),
                  .weights = {{"one", REALS(1)}, {"mean", REALS(1)}, {"variance", REALS(16)}},
                  .in = {{1, 2, REALS(1, 5)}}, .out = {{1, 2, REALS(0, 1)}}};
  paddle_gradient_machine machine = make_machine(&c);
  CHECK_BATCH(machine, &c);
  c.out[0].value = (reals)REALS(-1, 1);
  for (int train = 1; train >= 0; train--) {
    c.train = train;
    CHECK_BATCH(machine, &c);
  }
  CHECK_OK(paddle_gradient_machine_destroy(machine));
}

#define IMAGE_OF_20 "channels: 20 img_size: 2 img_size_y: 2"
#define POOL_OF_20(name, size, input, type, side)                                                 \
  LAYER(name, "pool", size,                                                                       \
        INPUT_WITH(input, "pool_conf { pool_type: '" type "-projection' stride: 1 size_x: " #side \
                          " " IMAGE_OF_20 " }"))

// Twenty channels leave twelve spare places in their second block.
static void spare_places_raise_no_exception(void) {
  static const char *const middles[] = {
      POOL_OF_20("m", 80, "x", "max", 1),
      LAYER("m", "exconv", 80,
            "active_type: 'reciprocal' num_filters: 20 " INPUT_WITH(
                "x", WEIGHT("w") "conv_conf { groups: 20 filter_size: 1 filter_size_y: 1 "
                                 "stride: 1 stride_y: 1 " IMAGE_OF_20 " }")) PARAMETER("w", 20)};
  for (size_t i = 0; i < COUNT_OF(middles) && !test_use_gpu(); i++) {
    const char *config =
        pool_printf(DATA("x", 80) "%s" POOL_OF_20("y", 20, "m", "avg", 2), middles[i]);
    layer_case c = {"an average", config, .in = {{1, 80, seeded_in(80, 1, 1, 2)}}};
    if (i > 0) c.weights[0] = (weight){"w", seeded_in(20, 2, 1, 2)};
    rig r = case_rig(&c);
    feclearexcept(FE_ALL_EXCEPT);
    CHECK_OK(run(&r));
    EXPECT(!fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), "after layer %zu", i);
    close_rig(&r);
  }
}

static size_t bytes_for_chain(size_t depth) {
  enum { ROWS = 1000, WIDTH = 64 };
  const char *config = pool_printf("layers { name: '0' type: 'data' size: %d }", WIDTH);
  for (size_t i = 1; i <= depth; i++) {
    config = pool_printf("%s layers { name: '%zu' type: 'addto' size: %d " INPUT("%zu") "}", config,
                         i, WIDTH, i - 1);
  }
  rig r = case_rig(&(layer_case){"a chain", config, .in = {{ROWS, WIDTH}}});
  size_t before = bytes_allocated();
  CHECK_OK(run(&r));
  size_t bytes = bytes_allocated() - before;
  close_rig(&r);
  return bytes;
}

static void a_deeper_chain_takes_little_more_memory(void) {
  if (test_use_gpu()) return;
  size_t shallow = bytes_for_chain(5), deep = bytes_for_chain(50);
  EXPECT(deep < shallow + shallow / 5, "%zu bytes against %zu", deep, shallow);
}

TEST_SUITE(passes, TEST(random_graphs_agree), TEST(a_large_batch_is_pooled_in_parts),
           TEST(recorded_models_give_their_hidden_layers), TEST(each_allocation_may_fail),
           TEST(folding_follows_moved_statistics), TEST(spare_places_raise_no_exception),
           TEST(a_deeper_chain_takes_little_more_memory))
