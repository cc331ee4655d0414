// A story is a series of calls on a recorded model. Each allocation of each call is failed in turn,
// or on the stand-in each CUDA call. The story must then go on to the very results that it has
// without a failure, and leave nothing behind.
#include <string.h>

#include "tests/machine/fixture.h"
#include "tests/machine/usage.h"

typedef struct {
  const recording *c;
  const char **layers;  // those that a caller may ask for
  size_t layer_count;
  rig r;
  paddle_gradient_machine origin;
  paddle_arguments later_in, asked;
  paddle_updater updater;
  paddle_matrix gradient;
} cast;

typedef struct {
  const char *name;
  paddle_error (*call)(cast *c);
  size_t back;  // after a failure, so many earlier steps are repeated before this one
} step;

typedef struct {
  const step *steps;
  size_t count;
} story;

static paddle_error create(cast *c) { return create_from(&c->origin, c->c->model); }
static paddle_error create_trainer(cast *c) { return create_for_training(&c->origin, c->c->model); }
static paddle_error clone(cast *c) {
  return paddle_gradient_machine_clone(&c->r.machine, c->origin);
}

static paddle_error load(cast *c) {
  if (!c->c->params) return kPD_NO_ERROR;
  return paddle_gradient_machine_load_parameter_from_disk(c->origin, c->c->params);
}

static paddle_error forward(cast *c) { return run(&c->r); }

static paddle_error forward_later(cast *c) {
  return paddle_gradient_machine_forward(c->r.machine, c->later_in, c->r.out, false);
}

// Those that were fused away are computed only now.
static paddle_error ask_for_layers(cast *c) {
  paddle_error error = paddle_arguments_resize(c->asked, 0);
  for (size_t i = 0; !error && i < c->layer_count; i++) {
    error = paddle_gradient_machine_get_layer_output(c->r.machine, c->layers[i], c->asked);
  }
  return error;
}

static paddle_error release(cast *c) {
  return paddle_gradient_machine_release_layer_output(c->r.machine);
}

static paddle_error forward_and_back(cast *c) { return run_both_ways(&c->r); }

static paddle_error get_input_gradient(cast *c) {
  paddle_error error = paddle_gradient_machine_get_input_gradient(c->r.machine, 0, c->gradient);
  return error == kPD_NOT_SUPPORTED ? kPD_NO_ERROR : error;  // ids and sparse inputs have none
}

static paddle_error clear_gradients(cast *c) {
  paddle_error error = paddle_gradient_machine_set_seed(c->r.machine, 1);
  return error ? error : paddle_gradient_machine_clear_gradients(c->r.machine);
}

static paddle_error create_updater(cast *c) {
  paddle_updater_settings settings;
  paddle_updater_settings_init(&settings, kPD_METHOD_ADAM);
  settings.average_window = 1;
  settings.l2 = 0.25;
  settings.lazy_tables = true;
  return paddle_updater_create(&c->updater, c->r.machine, &settings);
}

static paddle_error update(cast *c) { return paddle_updater_step(c->updater, 1); }
static paddle_error save_checkpoint(cast *c) {
  return paddle_updater_save_checkpoint(c->updater, "c");
}
static paddle_error load_checkpoint(cast *c) {
  return paddle_updater_load_checkpoint(c->updater, "c");
}
static paddle_error save_folder(cast *c) {
  return paddle_gradient_machine_save_directory(c->origin, "d");
}
static paddle_error save_archive(cast *c) {
  return paddle_gradient_machine_save_archive(c->origin, "z", true);
}
static paddle_error save_config(cast *c) {
  return paddle_gradient_machine_save_config(c->origin, "f");
}
static paddle_error save_merged(cast *c) {
  return paddle_gradient_machine_save_merged(c->origin, "m", NULL, 0);
}
static paddle_error save_inference_config(cast *c) {
  return paddle_gradient_machine_save_inference_config(c->origin, "i", NULL, 0);
}
static paddle_error randomize(cast *c) {
  return paddle_gradient_machine_randomize_param(c->origin);
}
static paddle_error load_folder(cast *c) {
  return paddle_gradient_machine_load_parameter_from_disk(c->origin, "d");
}
static paddle_error load_archive(cast *c) {
  return paddle_gradient_machine_load_parameter_from_disk(c->origin, "z");
}
static paddle_error open_merged(cast *c) {
  return paddle_gradient_machine_create_from_file(&c->r.machine, "m", test_use_gpu());
}

#define STEP(call) \
  { #call, call }
#define STORY(steps) ((story){steps, COUNT_OF(steps)})

static const step serving[] = {STEP(create),        STEP(load),           STEP(clone),
                               STEP(forward),       STEP(ask_for_layers), STEP(load),
                               STEP(forward_later), STEP(release),        STEP(forward)};

// A forward that got through has moved batch norm's statistics, so the weights are loaded again.
static const step learning[] = {STEP(create_trainer),
                                STEP(clone),
                                STEP(load),
                                STEP(clear_gradients),
                                {"forward_and_back", forward_and_back, 2},
                                STEP(get_input_gradient)};

// A step that the GPU breaks off has changed some weights.
static const step updating[] = {STEP(create_trainer),
                                STEP(clone),
                                STEP(load),
                                STEP(create_updater),
                                STEP(save_checkpoint),
                                STEP(load_checkpoint),
                                STEP(clear_gradients),
                                {"forward_and_back", forward_and_back, 2},
                                {"update", update, 3}};

static const step saving[] = {STEP(create),      STEP(load),
                              STEP(save_folder), STEP(save_archive),
                              STEP(randomize),   STEP(load_folder),
                              STEP(save_folder), STEP(load_archive),
                              STEP(save_config), STEP(save_inference_config),
                              STEP(save_merged), STEP(open_merged),
                              STEP(forward)};

// Failing.

static standin_setup *gpu;
static standin_counters *gpu_counts;
static int stride;

static void fail_after(int successes) {
  if (!gpu) {
    fail_allocation_after(successes);
    return;
  }
  gpu_counts->failed_call = NULL;
  gpu->failing_call = gpu_counts->calls + (size_t)successes + 1;
}

static bool stop_failing(void) {
  if (!gpu) return stop_failing_allocations();
  gpu->failing_call = 0;
  return gpu_counts->failed_call != NULL;
}

// Results.

static void mix(uint64_t *digest, const void *data, size_t size) {
  for (size_t i = 0; i < size; i++) *digest = *digest * 1000003 + ((const unsigned char *)data)[i];
}

static void mix_slots(uint64_t *digest, paddle_arguments args) {
  for (size_t i = 0; i < slot_count(args); i++) {
    slot s = {0};
    paddle_error error = get_slot(&s, args, i);
    CHECK(!error || error == kPD_NOT_SUPPORTED);  // a sparse input
    mix(digest, s.value.data, s.value.count * sizeof *s.value.data);
    mix(digest, s.ids.data, s.ids.count * sizeof *s.ids.data);
    mix(digest, s.starts.data, s.starts.count * sizeof *s.starts.data);
  }
}

static void mix_matrix(uint64_t *digest, paddle_matrix m) {
  uint64_t rows = 0, cols = 0;
  if (paddle_matrix_get_shape(m, &rows, &cols) != kPD_NO_ERROR) return;
  paddle_real *values = pool_alloc(rows * cols, sizeof *values);
  CHECK_OK(paddle_matrix_get_value(m, values));
  mix(digest, values, rows * cols * sizeof *values);
}

static uint64_t digest_of(const cast *c) {
  uint64_t digest = 0;
  mix_slots(&digest, c->r.out);
  mix_slots(&digest, c->asked);
  mix_matrix(&digest, c->gradient);
  paddle_matrix m = paddle_matrix_create_none();
  for (uint64_t i = 0; !paddle_gradient_machine_get_parameter_value(c->r.machine, i, m); i++) {
    mix_matrix(&digest, m);
    if (!paddle_gradient_machine_get_parameter_gradient(c->r.machine, i, m)) mix_matrix(&digest, m);
  }
  DESTROY(m);
  return digest;
}

// Telling.

static cast open_cast(const cast *model) {
  cast c = *model;
  c.r = (rig){NULL, paddle_arguments_create_none(), paddle_arguments_create_none()};
  c.later_in = paddle_arguments_create_none();
  c.asked = paddle_arguments_create_none();
  c.gradient = paddle_matrix_create_none();
  const recorded_batch *first = c.c->batches, *last = first + c.c->batch_count - 1;
  CHECK_OK(put_slots(c.r.in, first->in, first->in_count, false));
  CHECK_OK(put_slots(c.later_in, last->in, last->in_count, test_use_gpu()));
  return c;
}

static void close_cast(const cast *c) {
  paddle_updater_destroy(c->updater);
  CHECK_OK(paddle_gradient_machine_destroy(c->origin));
  CHECK_OK(paddle_arguments_destroy(c->later_in));
  CHECK_OK(paddle_arguments_destroy(c->asked));
  DESTROY(c->gradient);
  close_rig(&c->r);
}

static void take_steps(cast *c, const step *first, const step *end) {
  for (const step *s = first; s < end; s++) {
    paddle_error error = s->call(c);
    EXPECT(!error, "%s, then %s: %s", row_name(), s->name, paddle_last_error());
  }
}

typedef struct {
  bool struck, reported;
  uint64_t digest;
} outcome;

// With `successes` below 0, nothing fails.
static outcome tell(story told, const cast *model, const step *victim, int successes) {
  const void *mark = pool_mark();
  cast c = open_cast(model);
  take_steps(&c, told.steps, victim);
  size_t files = entries_in_folder(".");
  spoil_message();
  if (successes >= 0) fail_after(successes);
  paddle_error error = victim->call(&c);
  outcome result = {successes >= 0 && stop_failing(), error != kPD_NO_ERROR};
  if (error) {
    const char *message = paddle_last_error();
    EXPECT(result.struck && error == kPD_UNDEFINED_ERROR &&
               strstr(message, gpu ? "failed on the GPU" : "memory"),
           "%s: code %d, %s", row_name(), (int)error, message);
    CHECK(entries_in_folder(".") == files);
  }
  take_steps(&c, error ? victim - victim->back : victim + 1, told.steps + told.count);
  result.digest = digest_of(&c);
  close_cast(&c);
  pool_release(mark);
  return result;
}

// Without an error, the call has managed without that memory, or failed to hand some back to CUDA.
static void fail_each_part(story told, const cast *model, const step *victim, uint64_t digest) {
  unsigned earlier_failures = CU_get_number_of_failures();
  for (int successes = 0; CU_get_number_of_failures() == earlier_failures; successes += stride) {
    name_row("%s, %s, failure %d", strrchr(model->c->folder, '/') + 1, victim->name, successes);
    usage start = measure();
    outcome got = tell(told, model, victim, successes);
    long long kept = bytes_since(start);
    CHECK(got.digest == digest);
    EXPECT(kept == 0 || (gpu && got.struck && !got.reported), "%s: %lld bytes are kept", row_name(),
           kept);
    if (!got.struck) return;
  }
}

static cast model_of(const recording *c) {
  Pd__ModelConfig *config = pd__model_config__unpack(NULL, c->model.size, c->model.data);
  if (!config) abort();
  cast model = {c, (const char **)pool_alloc(config->n_layers, sizeof *model.layers)};
  rig r = recorded_rig(c);
  for (size_t i = 0; i < config->n_layers; i++) {
    const char *name = config->layers[i]->name;
    if (paddle_gradient_machine_get_layer_output(r.machine, name, r.out)) continue;
    model.layers[model.layer_count++] = pool_printf("%s", name);
  }
  close_rig(&r);
  pd__model_config__free_unpacked(config, NULL);
  return model;
}

static void sweep(story told, const recording *c, size_t first_victim) {
  cast model = model_of(c);
  enter_scratch_folder();
  size_t open_files = entries_in_folder("/proc/self/fd");
  uint64_t digest = tell(told, &model, told.steps, -1).digest;
  CHECK(digest != 0);
  for (size_t i = first_victim; i < told.count; i++)
    fail_each_part(told, &model, &told.steps[i], digest);
  CHECK(entries_in_folder("/proc/self/fd") == open_files);
  leave_scratch_folder();
}

static void sweep_serving(const recording *c) { sweep(STORY(serving), c, 0); }
static void sweep_learning(const recording *c) { sweep(STORY(learning), c, 0); }
static void sweep_updating(const recording *c) { sweep(STORY(updating), c, 3); }
static void sweep_saving(const recording *c) { sweep(STORY(saving), c, 2); }

// The stand-in is slow, so it has a sample of the first case's calls. PADDLE_TEST_FAILURES=all
// gives it every call of all the named cases, and gives the host every case in `folder`.
static void sweep_cases(void (*sweep_one)(const recording *c), const char *folder,
                        const char *const *names) {
  if (!can_measure()) return;
  const char *wanted = getenv("PADDLE_TEST_FAILURES");
  bool all = wanted && strcmp(wanted, "all") == 0;
  gpu = test_use_gpu() ? standin_variable("standin_machine") : NULL;
  gpu_counts = gpu ? standin_variable("standin_counts") : NULL;
  stride = gpu && !all ? 13 : 1;
  // OpenBLAS ends the process if it cannot allocate for a product that it spreads over threads.
  CHECK_OK(paddle_set_num_threads(1));
  if (all && folder && !gpu) {
    for_each_recording(folder, sweep_one);
  } else {
    do {
      recording c = recorded(*names);
      sweep_one(&c);
    } while (stride == 1 && *++names);
  }
  CHECK_OK(paddle_set_num_threads(0));
}

#define CASES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void serving_gets_over_any_failure(void) {
  sweep_cases(
      sweep_serving, "layers",
      CASES("layers/batch_norm_after_conv", "layers/fc_sparse_and_dense", "layers/mixed_many",
            "layers/lstmemory", "layers/group_rnn", "layers/generate_beam"));
}

static void learning_gets_over_any_failure(void) {
  sweep_cases(sweep_learning, "gradients",
              CASES("gradients/batch_norm_image", "gradients/mixed_context", "gradients/lstmemory",
                    "gradients/group_rnn", "gradients/cost_crf"));
}

static void updating_gets_over_any_failure(void) {
  sweep_cases(sweep_updating, NULL, CASES("gradients/embedding"));
}

static void saving_gets_over_any_failure(void) {
  sweep_cases(sweep_saving, NULL, CASES("layers/fc_basic"));
}

TEST_SUITE(failures, TEST(serving_gets_over_any_failure), TEST(learning_gets_over_any_failure),
           TEST(updating_gets_over_any_failure), TEST(saving_gets_over_any_failure))
