// What machines allocate and give back: on the host, or on the stand-in's device.
#include <dlfcn.h>
#include <stdlib.h>

#include "tests/cuda/standin/standin.h"
#include "tests/handles/failing_malloc.h"
#include "tests/machine/fixture.h"

typedef struct {
  size_t allocations, bytes;
} usage;

// NULL on a real GPU, whose memory is not counted.
static const standin_counters *standin(void) {
  CHECK_OK(paddle_gpu_synchronize());
  const char *path = getenv("PADDLE_CUDA_MODULE");
  void *module = path && *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (!module) return NULL;
  const standin_counters *counts = dlsym(module, "standin_counts");
  dlclose(module);
  return counts;
}

static bool can_measure(void) { return !test_use_gpu() || standin(); }

// The stand-in allocates on the host for each call that it queues, so only its device is judged.
static usage measure(void) {
  const standin_counters *counts = test_use_gpu() ? standin() : NULL;
  if (!counts) return (usage){allocations_made(), bytes_allocated()};
  return (usage){counts->allocations + counts->pool_allocations, counts->live_bytes};
}

static long long bytes_since(usage start) { return (long long)(measure().bytes - start.bytes); }

static void check_repeats(const recording *c) {
  rig r = recorded_rig(c);
  bool train = c->batches[0].train;
  CHECK_OK(paddle_gradient_machine_forward(r.machine, r.in, r.out, train));
  usage start = measure();
  for (int i = 0; i < (test_use_gpu() ? 1 : 2); i++) {
    CHECK_OK(paddle_gradient_machine_forward(r.machine, r.in, r.out, train));
  }
  size_t count = measure().allocations - start.allocations;
  EXPECT(count == 0, "%s: %zu allocations", row_name(), count);
  close_rig(&r);
}

static void check_training_repeats(const recording *c) {
  rig r = recorded_rig(c);
  CHECK_OK(paddle_gradient_machine_destroy(r.machine));
  CHECK_OK(create_for_training(&r.machine, c->model));
  CHECK_OK(run_both_ways(&r));
  usage start = measure();
  CHECK_OK(paddle_gradient_machine_clear_gradients(r.machine));
  CHECK_OK(run_both_ways(&r));
  CHECK_OK(paddle_gradient_machine_clear_gradients(r.machine));
  CHECK_OK(paddle_gradient_machine_forward_backward(r.machine, r.in, r.out, NULL, NULL));
  size_t count = measure().allocations - start.allocations;
  EXPECT(count == 0, "%s: %zu allocations in training", row_name(), count);
  close_rig(&r);
}

static void repeated_batches_allocate_nothing(void) {
  if (!can_measure()) return;
  // OpenBLAS itself allocates in each product that it spreads over threads.
  CHECK_OK(paddle_set_num_threads(1));
  for_each_recording(".", check_repeats);
  for_each_recording("gradients", check_training_repeats);
  CHECK_OK(paddle_set_num_threads(0));
}

static void use_and_destroy(const recording *c) {
  const void *mark = pool_mark();
  rig r = recorded_rig(c);
  paddle_gradient_machine origin = r.machine;
  CHECK_OK(paddle_gradient_machine_clone(&r.machine, origin));
  CHECK_OK(paddle_gradient_machine_destroy(origin));
  CHECK_OK(run(&r));
  CHECK_OK(paddle_gradient_machine_release_layer_output(r.machine));
  CHECK_RECORDED(r.machine, c);
  close_rig(&r);
  pool_release(mark);
}

// Threads keep some working memory from their first use, which is no leak: a leak comes again.
static void check_all_is_freed(const recording *c) {
  long long kept = 1;
  for (int attempt = 0; attempt < 3 && kept != 0; attempt++) {
    usage start = measure();
    use_and_destroy(c);
    kept = bytes_since(start);
  }
  EXPECT(kept == 0, "%s: %lld bytes are kept", row_name(), kept);
}

static void destroy_frees_everything(void) {
  if (can_measure()) for_each_recording("layers", check_all_is_freed);
}

static void release_gives_back_a_huge_batch(void) {
  if (!can_measure()) return;
  enum { ROWS = 2000, HIDDEN_BYTES = sizeof(paddle_real) * ROWS * 512 };
  const layer_case c = {"a wide middle",
                        DATA("x", 1) LAYER("wide", "fc", 512, WEIGHTED("x", "w"))
                            LAYER("y", "fc", 1, WEIGHTED("wide", "w")) PARAMETER("w", 512),
                        .in = {{ROWS, 1}}};
  rig r = case_rig(&c);
  long long in_use = 0, kept = 0;
  // The first round also sets up the threads' working memory.
  for (int round = 0; round < 2; round++) {
    usage start = measure();
    CHECK_OK(run(&r));
    in_use = bytes_since(start);
    CHECK_OK(paddle_gradient_machine_release_layer_output(r.machine));
    kept = bytes_since(start);
  }
  EXPECT(in_use >= HIDDEN_BYTES && kept < HIDDEN_BYTES / 20, "%lld bytes, then %lld", in_use, kept);
  close_rig(&r);
}

static void clones_copy_no_weights(void) {
  if (!can_measure()) return;
  recording c = recorded("models/fashion_mlp");
  c.batches[0].in[0] = (slot){1, 784, seeded(784, 1)};
  rig r = recorded_rig(&c), sharer = r;
  CHECK_OK(run(&r));
  usage start = measure();
  CHECK_OK(paddle_gradient_machine_create_shared_param(r.machine, c.model.data, (int)c.model.size,
                                                       &sharer.machine));
  CHECK_OK(run(&sharer));
  long long bytes = bytes_since(start);
  EXPECT(bytes < (long long)c.merged.size / 5, "a clone takes %lld bytes", bytes);
  CHECK_OK(paddle_gradient_machine_destroy(sharer.machine));
  close_rig(&r);
}

static size_t allocations_to_share(paddle_gradient_machine *shared, paddle_gradient_machine origin,
                                   byte_span config) {
  size_t start = allocations_made();
  CHECK_OK(
      paddle_gradient_machine_create_shared_param(origin, config.data, (int)config.size, shared));
  return allocations_made() - start;
}

static void a_config_in_use_is_not_built_again(void) {
  recording c = recorded("models/text_cnn_trainer_config");
  byte_span trainer = pool_read(pool_printf("%s/trainer_config.pb", c.folder));
  const struct {
    const char *name;
    byte_span origin, sibling, sharer;
  } cases[] = {{"the model in the origin's TrainerConfig", trainer, trainer, c.model},
               {"a sibling's config", config_bytes(DATA("x", 1)), config_bytes(DATA("y", 1)),
                config_bytes(DATA("y", 1))}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    paddle_gradient_machine machines[4] = {0};
    CHECK_OK(create_from(&machines[0], cases[i].origin));
    size_t least = allocations_to_share(&machines[1], machines[0], cases[i].origin);
    allocations_to_share(&machines[2], machines[0], cases[i].sibling);
    size_t count = allocations_to_share(&machines[3], machines[0], cases[i].sharer);
    EXPECT(count == least, "%s: %zu allocations, not %zu", row_name(), count, least);
    for (size_t j = 0; j < COUNT_OF(machines); j++) {
      CHECK_OK(paddle_gradient_machine_destroy(machines[j]));
    }
  }
}

static paddle_error load_clone_and_run(const recording *c, const rig *r) {
  paddle_gradient_machine origin = NULL, clone = NULL;
  paddle_error error = create_from(&origin, c->model);
  if (!error) error = paddle_gradient_machine_load_parameter_from_disk(origin, c->params);
  if (!error) error = paddle_gradient_machine_clone(&clone, origin);
  if (!error) error = paddle_gradient_machine_forward(clone, r->in, r->out, false);
  bool starved = stop_failing_allocations();
  // Once there is a machine with weights, it must get over the failure.
  if (clone) CHECK_RECORDED(clone, c);
  paddle_gradient_machine_destroy(origin);
  paddle_gradient_machine_destroy(clone);
  EXPECT(!error || (starved && error == kPD_UNDEFINED_ERROR), "%s: code %d, %s", row_name(),
         (int)error, paddle_last_error());
  return starved ? kPD_UNDEFINED_ERROR : kPD_NO_ERROR;
}

static void each_allocation_may_fail(void) {
  static const char *const names[] = {"fc_sparse_and_dense", "batch_norm_after_conv",
                                      "mixed_many",          "lstmemory",
                                      "group_rnn",           "generate_beam"};
  // A GPU driver's allocations would be failed too.
  for (size_t i = 0; i < COUNT_OF(names) && !test_use_gpu(); i++) {
    recording c = recorded(pool_printf("layers/%s", names[i]));
    rig r = recorded_rig(&c);
    paddle_error error = kPD_UNDEFINED_ERROR;
    for (int successes = 0; error; successes++) {
      name_row("%s, allocation %d", names[i], successes);
      const void *mark = pool_mark();
      fail_allocation_after(successes);
      error = load_clone_and_run(&c, &r);
      pool_release(mark);
    }
    close_rig(&r);
  }
}

static paddle_error clone_and_train(paddle_gradient_machine *origin, const recording *c, rig *r,
                                    paddle_matrix gradient) {
  paddle_error error = create_for_training(origin, c->model);
  if (!error) error = paddle_gradient_machine_load_parameter_from_disk(*origin, c->params);
  if (!error) error = paddle_gradient_machine_clone(&r->machine, *origin);
  if (!error) error = run_both_ways(r);
  return error ? error : paddle_gradient_machine_get_input_gradient(r->machine, 0, gradient);
}

static bool starves_in_training(const recording *c, rig r, int successes) {
  paddle_gradient_machine origin = r.machine = NULL;
  paddle_matrix gradient = paddle_matrix_create_none();
  fail_allocation_after(successes);
  paddle_error error = clone_and_train(&origin, c, &r, gradient);
  bool starved = stop_failing_allocations();
  EXPECT(!error || (starved && error == kPD_UNDEFINED_ERROR), "%s: code %d, %s", row_name(),
         (int)error, paddle_last_error());
  // A forward that got through has moved batch norm's statistics.
  if (r.machine) {
    CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(r.machine, c->params));
    const char *fault = run_gradient_batch(r.machine, &c->batches[0], c->allowed, false);
    EXPECT(!fault, "%s: %s", row_name(), fault ? fault : "");
  }
  paddle_gradient_machine_destroy(origin);
  paddle_gradient_machine_destroy(r.machine);
  DESTROY(gradient);
  return starved;
}

static void each_allocation_in_training_may_fail(void) {
  static const char *const names[] = {"batch_norm_image", "mixed_context", "lstmemory", "group_rnn",
                                      "cost_crf"};
  for (size_t i = 0; i < COUNT_OF(names) && !test_use_gpu(); i++) {
    recording c = recorded(pool_printf("gradients/%s", names[i]));
    rig r = recorded_rig(&c);
    bool starved = true;
    for (int successes = 0; starved; successes++) {
      name_row("%s, allocation %d", names[i], successes);
      const void *mark = pool_mark();
      starved = starves_in_training(&c, r, successes);
      pool_release(mark);
    }
    close_rig(&r);
  }
}

TEST_SUITE(memory, TEST(repeated_batches_allocate_nothing), TEST(destroy_frees_everything),
           TEST(release_gives_back_a_huge_batch), TEST(clones_copy_no_weights),
           TEST(a_config_in_use_is_not_built_again), TEST(each_allocation_may_fail),
           TEST(each_allocation_in_training_may_fail))
