#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "math/block.h"
#include "tests/handles/failing_malloc.h"
#include "tests/handles/files.h"
#include "tests/training/built.h"
#include "tests/training/frozen_checkpoints.h"

enum { HEIGHT = 12, WIDTH = 2, PARAMETERS = 5, SCALE = 1, STEPS = 9 };

#define STATISTIC(name) "parameters { name: '" name "' size: 2 is_static: true } "
// It has a %s for more fields of the batch norm.
#define HEAD                                                                      \
  LAYER("n", "batch_norm", 2,                                                     \
        INPUT_WITH("y", WEIGHT("scale") "image_conf { channels: 2 img_size: 1 }") \
            WEIGHTED("y", "mean") WEIGHTED("y", "variance") "%s")                 \
  LAYER("z", "fc", 2, WEIGHTED("n", "out"))                                       \
  "parameters { name: 'scale' size: 2 initial_mean: 1 } " STATISTIC("mean")                     \
      STATISTIC("variance") "parameters { name: 'out' size: 4 initial_std: 1 momentum: 0.5 "    \
                            "decay_rate: 0.1 num_batches_regularization: 3 "                    \
                            "update_hooks { type: 'pruning' sparsity_ratio: 0.25 } }"

static paddle_updater_settings busy_settings(paddle_learning_method method, bool lazy) {
  paddle_updater_settings s = settings_of(method, 0.1);
  s.schedule = kPD_SCHEDULE_POLY;
  s.schedule_a = s.schedule_b = s.average_window = 0.5;
  s.momentum = s.l2 = lazy ? 0.25 : 0;
  s.lazy_tables = lazy;
  return s;
}

static rig open_model(paddle_updater_settings settings) {
  return open_rig(pool_printf("%s" HEAD, table_config(HEIGHT, WIDTH, ""), "drop_rate: 0.3"),
                  &settings);
}

static void backward_at(rig r, int step) {
  run_backward(r, (slot){.ids = INTS(step % HEIGHT, 5 * step % HEIGHT, 7)},
               (slot){3, WIDTH, seeded((size_t)3 * WIDTH, (uint64_t)step)});
}

// From where the updater says that it is. On the way the run overrides things.
static void train_until(rig r, int end) {
  paddle_updater_progress progress = {0};
  paddle_parameter_settings own;
  EXPECT_OK(paddle_updater_get_progress(r.updater, &progress));
  for (int step = (int)progress.batches + 1; step <= end; step++) {
    backward_at(r, step);
    EXPECT_OK(paddle_updater_step(r.updater, 3));
    if (step % 3 == 0) EXPECT_OK(paddle_updater_finish_pass(r.updater));
    if (step != 2 && step != 6) continue;
    EXPECT_OK(paddle_updater_set_rate(r.updater, 0.1 * step));
    EXPECT_OK(paddle_updater_get_parameter_settings(r.updater, SCALE, &own));
    own.frozen = step == 2;
    EXPECT_OK(paddle_updater_set_parameter_settings(r.updater, SCALE, &own));
  }
}

static reals outcome(rig r) {
  train_until(r, STEPS);
  EXPECT_OK(paddle_updater_apply_average(r.updater));
  return all_weights(r);
}

static void a_resumed_run_equals_an_unbroken_one(void) {
  enter_scratch_folder();
  for (unsigned i = 0; i < 2 * (kPD_METHOD_ADAMAX + 1); i += test_use_gpu() ? 11 : 1) {
    paddle_updater_settings settings = busy_settings((paddle_learning_method)(i / 2), i % 2);
    rig unbroken = open_model(settings), saved = open_model(settings),
        resumed = open_model(settings);
    train_until(saved, 5);
    EXPECT_OK(paddle_updater_save_checkpoint(saved.updater, "run"));
    // It has a past and gradients of its own.
    train_until(resumed, 7);
    backward_at(resumed, 1);
    EXPECT_OK(paddle_updater_apply_average(resumed.updater));
    EXPECT_OK(paddle_updater_load_checkpoint(resumed.updater, "run"));
    reals want = outcome(unbroken);
    EXPECT(same_reals(outcome(saved), want), "case %u: saving changed the run", i);
    EXPECT(same_reals(outcome(resumed), want), "case %u: the resumed run differs", i);
    close_rig(unbroken);
    close_rig(saved);
    close_rig(resumed);
  }
  leave_scratch_folder();
}

static file_bytes *bytes_of(const void *data, size_t size) {
  file_bytes *bytes = pool_alloc(1, sizeof *bytes);
  append_bytes(bytes, data, size);
  return bytes;
}

static file_bytes *checkpoint_of(rig r) {
  EXPECT_OK(paddle_updater_save_checkpoint(r.updater, "now"));
  byte_span read = pool_read("now");
  return bytes_of(read.data, read.size);
}

static bool is_unchanged(rig r, const file_bytes *before) {
  return paddle_updater_save_checkpoint(r.updater, "now") == kPD_NO_ERROR &&
         file_holds("now", before);
}

static paddle_error load_bytes(rig r, const file_bytes *bytes) {
  remove("given");
  write_file("given", bytes);
  return paddle_updater_load_checkpoint(r.updater, "given");
}

static void a_checkpoint_has_the_trained_weights_under_an_average(void) {
  enter_scratch_folder();
  rig r = open_model(busy_settings(kPD_METHOD_ADAM, true));
  train_until(r, 6);
  const file_bytes *before = checkpoint_of(r);
  EXPECT_OK(paddle_updater_apply_average(r.updater));
  EXPECT(is_unchanged(r, before), "the same file");
  close_rig(r);
  leave_scratch_folder();
}

static void cut_and_damaged_files_change_nothing(void) {
  enum { MAGIC = 8, VERSION_END = 16 };
  enter_scratch_folder();
  rig r = open_model(busy_settings(kPD_METHOD_RMSPROP, true));
  train_until(r, 2);
  file_bytes *file = checkpoint_of(r);
  train_until(r, 4);
  const file_bytes *before = checkpoint_of(r);
  const size_t size = file->size, stride = test_use_gpu() ? 211 : 13;
  for (size_t at = MAGIC; at < size; at += at + 5 < size ? pd_min(stride, size - 5 - at) : 1) {
    bool in_version = at < VERSION_END;
    file->data[at] ^= 0x10;
    paddle_error error = load_bytes(r, file);
    const char *message = paddle_last_error();
    EXPECT(in_version ? error == kPD_NOT_SUPPORTED && strstr(message, "version 17")
                      : error == kPD_PROTOBUF_ERROR &&
                            (strstr(message, "damaged") || strstr(message, "cut short")),
           "byte %zu: %s", at, message);
    file->data[at] ^= 0x10;
    file->size = at;
    EXPECT_REFUSAL(load_bytes(r, file), kPD_PROTOBUF_ERROR, "given", "cut short");
    file->size = size;
  }
  file->size++;
  EXPECT_REFUSAL(load_bytes(r, file), kPD_PROTOBUF_ERROR, "follow its end");
  EXPECT_REFUSAL(load_bytes(r, parameter_record(0, 4, 2, 2)), kPD_PROTOBUF_ERROR, "no checkpoint",
                 "parameter file");
  EXPECT_REFUSAL(paddle_updater_load_checkpoint(r.updater, "none"), kPD_UNDEFINED_ERROR, "none");
  EXPECT_REFUSAL(paddle_gradient_machine_load_parameter_from_disk(r.machine, "now"),
                 kPD_PROTOBUF_ERROR, "paddle_updater_load_checkpoint");
  EXPECT(is_unchanged(r, before), "after all that");
  close_rig(r);
  leave_scratch_folder();
}

static void checkpoints_of_other_runs_are_refused(void) {
  const paddle_updater_settings adam = settings_of(kPD_METHOD_ADAM, 1);
  const char *table = table_config(6, 2, "");
  const struct {
    const char *words, *config;
    paddle_updater_settings settings;
  } cases[] = {
      {"method is \"adam\" in the checkpoint, and \"adamax\" here", table, {kPD_METHOD_ADAMAX}},
      {"averaging is \"off\"", table, {kPD_METHOD_ADAM, .average_window = 1}},
      {"\"table\" in the checkpoint, and \"lazy table\"",
       table,
       {kPD_METHOD_ADAM, .lazy_tables = true}},
      {"\"w\": its height is 6 in the checkpoint, and 4 here", table_config(4, 3, ""), adam},
      {"parameters is 1 in the checkpoint, and 5 here", pool_printf("%s" HEAD, table, ""), adam},
      {"name is \"w\" in the checkpoint, and \"v\" here",
       DATA("x", 6) LAYER("y", "fc", 2, WEIGHTED("x", "v")) PARAMETER("v", 12), adam}};
  enter_scratch_folder();
  rig origin = open_rig(table, &adam);
  const file_bytes *file = checkpoint_of(origin);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    rig r = open_rig(cases[i].config, &cases[i].settings);
    EXPECT_REFUSAL(load_bytes(r, file), kPD_NOT_SUPPORTED, cases[i].words);
    close_rig(r);
  }
  close_rig(origin);
  leave_scratch_folder();
}

static void a_full_disk_leaves_the_previous_checkpoint(void) {
  enter_scratch_folder();
  rig r = open_model(busy_settings(kPD_METHOD_ADAM, false));
  const file_bytes *before = checkpoint_of(r);
  train_until(r, 1);
  struct rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  void (*handler)(int) = signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){before->size / 2, limit.rlim_max});
  paddle_error error = paddle_updater_save_checkpoint(r.updater, "now");
  setrlimit(RLIMIT_FSIZE, &limit);
  signal(SIGXFSZ, handler);
  EXPECT_REFUSAL(error, kPD_UNDEFINED_ERROR, "now", "cannot be written");
  EXPECT(file_holds("now", before) && entries_in_folder(".") == 1, "only the old file is there");
  close_rig(r);
  leave_scratch_folder();
}

static void running_out_of_memory_changes_nothing(void) {
  if (test_use_gpu()) return;  // the driver's allocations would fail too
  enter_scratch_folder();
  paddle_updater_settings settings = busy_settings(kPD_METHOD_RMSPROP, true);
  rig r = open_model(settings);
  EXPECT_OK(paddle_updater_save_checkpoint(r.updater, "start"));
  train_until(r, 3);
  const file_bytes *before = checkpoint_of(r);
  for (int call = 0; call < 3; call++) {
    bool failed = true;
    for (int successes = 0; failed; successes++) {
      paddle_updater other = NULL;
      fail_allocation_after(successes);
      paddle_error error = call == 0   ? paddle_updater_create(&other, r.machine, &settings)
                           : call == 1 ? paddle_updater_apply_average(r.updater)
                                       : paddle_updater_load_checkpoint(r.updater, "start");
      failed = stop_failing_allocations();
      EXPECT(!error || (failed && error == kPD_UNDEFINED_ERROR), "call %d: %s", call,
             paddle_last_error());
      paddle_updater_destroy(other);
      if (error && successes % 8 == 0)
        EXPECT(is_unchanged(r, before), "call %d, %d", call, successes);
    }
  }
  train_until(r, 1);
  backward_at(r, 2);
  size_t allocations = allocations_made();
  EXPECT_OK(paddle_updater_step(r.updater, 3));
  EXPECT(allocations_made() == allocations, "a step allocates nothing");
  close_rig(r);
  leave_scratch_folder();
}

// It draws on none of the library's random numbers.
static rig open_frozen_model(void) {
  paddle_updater_settings settings = busy_settings(kPD_METHOD_RMSPROP, true);
  rig r = open_rig(pool_printf("%s" HEAD, table_config(HEIGHT, WIDTH, ""), ""), &settings);
  for (uint64_t i = 0; i < PARAMETERS; i++) {
    set_weights(r, i, seeded_in((size_t)HEIGHT * WIDTH, i, 0.25, 2));
  }
  return r;
}

// Both were saved after step 5.
static void version_1_still_opens_in_either_precision(void) {
  const struct {
    const char *data;
    size_t size;
  } files[] = {{frozen_float, sizeof frozen_float - 1}, {frozen_double, sizeof frozen_double - 1}};
  enter_scratch_folder();
  rig unbroken = open_frozen_model();
  reals want = outcome(unbroken);
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    rig r = open_frozen_model();
    EXPECT_OK(load_bytes(r, bytes_of(files[i].data, files[i].size)));
    if (i == (sizeof(paddle_real) == sizeof(double))) {
      byte_span frozen = inflated("given");
      EXPECT(is_unchanged(r, bytes_of(frozen.data, frozen.size)), "it is written alike");
    }
    paddle_updater_progress progress = {0};
    EXPECT_OK(paddle_updater_get_progress(r.updater, &progress));
    EXPECT(progress.pass == 1 && progress.samples_in_pass == 6, "file %zu: the progress", i);
    const char *mismatch = slot_mismatch(&(slot){1, want.count, outcome(r)},
                                         &(slot){1, want.count, want}, (tolerance){1e-4, 1e-4});
    EXPECT(!mismatch, "file %zu: %s", i, mismatch);
    close_rig(r);
  }
  close_rig(unbroken);
  leave_scratch_folder();
}

TEST_SUITE(checkpoints, TEST(a_resumed_run_equals_an_unbroken_one),
           TEST(a_checkpoint_has_the_trained_weights_under_an_average),
           TEST(cut_and_damaged_files_change_nothing), TEST(checkpoints_of_other_runs_are_refused),
           TEST(a_full_disk_leaves_the_previous_checkpoint),
           TEST(running_out_of_memory_changes_nothing),
           TEST(version_1_still_opens_in_either_precision))
