// Weights from folders, archives and buffers. A load that fails keeps the old ones.
#include <sys/stat.h>

#include "tests/handles/fresh_process.h"
#include "tests/machine/fixture.h"

static paddle_gradient_machine unloaded_machine(void) {
  paddle_gradient_machine machine = NULL;
  CHECK_OK(create_from(&machine, config_bytes(SMALL_CONFIG)));
  return machine;
}

static void check_result(paddle_gradient_machine machine, reals want) {
  layer_case c = small_case;
  c.name = row_name();
  c.out[0].value = want;
  CHECK_BATCH(machine, &c);
}
#define CHECK_RESULT(machine, ...) check_result(machine, (reals)REALS(__VA_ARGS__))

static void good_files_load(void) {
  const struct {
    const char *name, *path;
    int32_t format;
    uint32_t value_size;
    size_t values;
    reals want;
  } cases[] = {{"a trailing slash", "./", 0, 4, 6, REALS(SMALL_RESULT)},
               {"gm_load_long_file", ".", 0, 4, 8, REALS(SMALL_RESULT)},
               {"gm_load_double", ".", 0, 8, 6, REALS(SMALL_RESULT)},
               {"gm_load_format1", ".", 1, 4, 6, REALS(22, 45, 68)}};
  enter_scratch_folder();
  write_file("b", parameter_record(0, 4, 3, 3));
  write_file("stray", parameter_record(7, 7, 7, 0));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    write_file("w", parameter_record(cases[i].format, cases[i].value_size, 6, cases[i].values));
    paddle_gradient_machine machine = unloaded_machine();
    CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(machine, cases[i].path));
    check_result(machine, cases[i].want);
    CHECK_OK(paddle_gradient_machine_destroy(machine));
  }
  leave_scratch_folder();
}

// The first parameter's file is good and new, so a load that stopped halfway would show.
static void a_failed_load_keeps_the_old_weights(void) {
  static const struct {
    const char *name;
    uint64_t count;
    size_t values;
    int32_t format;
    const char *cause;
  } cases[] = {{"gm_load_short_file", 3, 2, 0, "\"b\""},
               {"gm_load_wrong_count", 47, 47, 0, "47"},
               {"a count that no file backs", POWER_OF_2(60), 3, 0, "\"b\""},
               {"gm_load_format7", 3, 3, 7, "7"}};
  enter_scratch_folder();
  CHECK(mkdir("pass", 0700) == 0);
  file_bytes *zeros = parameter_record(0, 4, 6, 0);
  append_bytes(zeros, (float[6]){0}, sizeof(float[6]));
  write_file("pass/w", zeros);
  rig r = small_rig();
  name_row("gm_load_missing");
  CHECK_CODE(paddle_gradient_machine_load_parameter_from_disk(r.machine, "pass"),
             kPD_UNDEFINED_ERROR, "\"b\"");
  CHECK_CODE(paddle_gradient_machine_load_parameter_from_disk(r.machine, "absent"),
             kPD_UNDEFINED_ERROR, "absent");
  CHECK_RESULT(r.machine, SMALL_RESULT);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    write_file("pass/b", parameter_record(cases[i].format, 4, cases[i].count, cases[i].values));
    CHECK_CODE(paddle_gradient_machine_load_parameter_from_disk(r.machine, "pass"),
               kPD_PROTOBUF_ERROR, cases[i].cause);
    CHECK_RESULT(r.machine, SMALL_RESULT);
  }
  name_row("the mended folder");
  write_file("pass/b", parameter_record(0, 4, 3, 3));
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(r.machine, "pass"));
  CHECK_RESULT(r.machine, 1, 2, 3);
  close_rig(&r);
  leave_scratch_folder();
}

static void archives_stand_in_for_folders(void) {
  name_row("gm_load_tar");
  recording c = recorded("models/fashion_mlp");
  c.params = golden_path("models/fashion_mlp/params.tar.gz");
  rig r = recorded_rig(&c);
  CHECK_RECORDED(r.machine, &c);

  byte_span archive = pool_read(c.params);
  CHECK_OK(paddle_gradient_machine_randomize_param(r.machine));
  CHECK_OK(
      paddle_gradient_machine_load_parameter_from_buffer(r.machine, archive.data, archive.size));
  CHECK_RECORDED(r.machine, &c);
  close_rig(&r);
}

static void missing_files_may_be_zeros(void) {
  if (!in_fresh_process("init_missing_zero", NULL)) return;
  char flag[] = "--load_missing_parameter_strategy=zero";
  CHECK_OK(paddle_init(1, (char *[]){flag}));
  enter_scratch_folder();
  rig r = small_rig();
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(r.machine, "absent"));
  CHECK_RESULT(r.machine, 0, 0, 0);
  write_file("b", parameter_record(0, 4, 3, 3));
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(r.machine, "."));
  CHECK_RESULT(r.machine, 1, 2, 3);
  close_rig(&r);
  leave_scratch_folder();
}

static void check_state(paddle_gradient_machine machine, paddle_weights_state want) {
  paddle_weights_state state = want == kPD_WEIGHTS_UNSET ? kPD_WEIGHTS_LOADED : kPD_WEIGHTS_UNSET;
  CHECK_OK(paddle_gradient_machine_get_weights_state(machine, &state));
  EXPECT(state == want, "%s: the state is %d, not %d", row_name(), (int)state, (int)want);
}

static void weights_are_unset_random_or_loaded(void) {
  name_row("gm_forward_no_parameters");
  paddle_gradient_machine machine = unloaded_machine(), clone = NULL;
  CHECK_OK(paddle_gradient_machine_clone(&clone, machine));
  CHECK_RESULT(machine, 0, 0, 0);
  CHECK(paddle_gradient_machine_load_parameter_from_buffer(machine, "", 1) != kPD_NO_ERROR);
  check_state(machine, kPD_WEIGHTS_UNSET);

  name_row("gm_randomize_twice");
  const slot *results[2];
  for (size_t i = 0; i < 2; i++) {
    CHECK_OK(paddle_gradient_machine_randomize_param(machine));
    results[i] = run_batch(machine, &small_case);
  }
  CHECK(results[0] && results[1] && slot_mismatch(results[0], results[1], (tolerance){1e-6, 0}));
  const layer_case bias_alone = {"the bias", .in = {{1, 2, REALS(0, 0)}},
                                 .out = {{1, 3, REALS(0, 0, 0)}}};
  CHECK_BATCH(machine, &bias_alone);
  check_state(clone, kPD_WEIGHTS_RANDOM);

  name_row("loaded through a clone");
  byte_span weights = joined_weights(&small_case);
  CHECK_OK(paddle_gradient_machine_load_parameter_from_buffer(clone, weights.data, weights.size));
  CHECK_RESULT(machine, SMALL_RESULT);
  check_state(machine, kPD_WEIGHTS_LOADED);
  CHECK_OK(paddle_gradient_machine_destroy(machine));
  CHECK_OK(paddle_gradient_machine_destroy(clone));

  name_row("merged");
  CHECK_OK(create_from(&machine, merged_model(config_bytes(SMALL_CONFIG), weights)));
  check_state(machine, kPD_WEIGHTS_LOADED);
  CHECK_OK(paddle_gradient_machine_destroy(machine));
}

TEST_SUITE(loading, TEST(good_files_load), TEST(a_failed_load_keeps_the_old_weights),
           TEST(archives_stand_in_for_folders), TEST(missing_files_may_be_zeros),
           TEST(weights_are_unset_random_or_loaded))
