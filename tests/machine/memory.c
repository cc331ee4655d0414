// What machines allocate and give back: on the host, or on the stand-in's device.
#include "tests/machine/fixture.h"
#include "tests/machine/usage.h"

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

TEST_SUITE(memory, TEST(repeated_batches_allocate_nothing), TEST(destroy_frees_everything),
           TEST(release_gives_back_a_huge_batch), TEST(clones_copy_no_weights),
           TEST(a_config_in_use_is_not_built_again))
