// Saved files against recorded ones, and what an inference model keeps.
#include "tests/training/built.h"

static void files_are_as_recorded(void) {
  enum { END_MARK = 1024 };  // which the original left out
  static const char *const parameters[] = {"___fc_layer_0__.w0", "___fc_layer_2__.wbias"};
  recording c = recorded_case("models/fashion_mlp");
  paddle_gradient_machine machine = loaded_machine(c.model, c.params, true);
  byte_span archive = inflated(golden_path("models/fashion_mlp/params.tar.gz")), wanted[2];
  archive.size += END_MARK;
  for (size_t i = 0; i < 2; i++)
    wanted[i] = pool_read(pool_printf("%s/%s", c.params, parameters[i]));
  enter_scratch_folder();
  CHECK_OK(paddle_gradient_machine_save_merged(machine, "merged", NULL, 0));
  CHECK(same_bytes(pool_read("merged"), c.merged));
  CHECK_OK(paddle_gradient_machine_save_config(machine, "config"));
  CHECK(same_bytes(pool_read("config"), c.model));
  CHECK_OK(paddle_gradient_machine_save_inference_config(machine, "served", NULL, 0));
  CHECK(same_bytes(pool_read("served"), c.model));
  CHECK_OK(paddle_gradient_machine_save_archive(machine, "plain", false));
  CHECK(same_bytes(pool_read("plain"), archive));
  CHECK_OK(paddle_gradient_machine_save_archive(machine, "gzipped", true));
  CHECK(pool_read("gzipped").size < archive.size && same_bytes(inflated("gzipped"), archive));
  CHECK_OK(paddle_gradient_machine_save_directory(machine, "pass"));
  CHECK(entries_in_folder("pass") == 6);
  for (size_t i = 0; i < 2; i++) {
    CHECK(same_bytes(pool_read(pool_printf("pass/%s", parameters[i])), wanted[i]));
  }
  leave_scratch_folder();
  paddle_gradient_machine_destroy(machine);
}

static char *one_weight(const char *name, size_t rows, size_t cols, const char *fields) {
  return pool_printf(
      "layers { name: 'x' type: 'data' size: %zu } layers { name: 'y' type: 'fc' size: %zu "
      "inputs { input_layer_name: 'x' input_parameter_name: '%s' } } "
      "parameters { name: '%s' dims: [%zu, %zu] %s }",
      rows, cols, name, name, rows, cols, fields);
}

static void every_form_loads_again(void) {
  const char *long_name = pool_printf("%0100d", 0), *too_long = pool_printf("%0256d", 0);
  const struct {
    const char *name;
    size_t rows, cols;
    const char *fields, *forms, *refused;
    size_t record;
  } cases[] = {{"w", 3, 4, "size: 5 is_sparse: true format: 'csr'", "dmtz", "", 16 + 20 + 16 + 20},
               {"w", 3, 4, "size: 5 is_sparse: true", "dt", "", 16 + 20 + 20 + 20},
               {"w", 3, 4, "size: 5 is_sparse: true need_compact: true", "dt", "", 16 + 48},
               {"w", 2, 131073, "size: 262146", "d", "", 16 + 4 * 262146},
               {long_name, 3, 4, "size: 12", "dt", "", 16 + 48},
               {too_long, 3, 4, "size: 12", "mt", "d"},
               {"a/b", 3, 4, "size: 12", "mt", "d"},
               {".", 3, 4, "size: 12", "m", "d"},
               {"a/", 3, 4, "size: 12", "m", "dt"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *config = one_weight(cases[i].name, cases[i].rows, cases[i].cols, cases[i].fields);
    rig saved = {loaded_machine(config_bytes(config), NULL, true)};
    paddle_gradient_machine again = NULL;
    name_row("row %zu", i);
    enter_scratch_folder();
    for (const char *form = cases[i].refused; *form; form++) {
      EXPECT_REFUSAL(save_as(*form, saved.machine, "no"), kPD_NOT_SUPPORTED,
                     pool_printf("parameter \"%s\"", cases[i].name));
    }
    CHECK(entries_in_folder(".") == 0);
    reals want = weights_of(saved, 0);
    for (const char *form = cases[i].forms; *form; form++) {
      const char path[] = {*form, '\0'};
      CHECK_OK(save_as(*form, saved.machine, path));
      again = *form == 'm' ? loaded_machine(pool_read(path), NULL, true)
                           : loaded_machine(config_bytes(config), path, true);
      slot got = {.value = weights_of((rig){again}, 0)};
      CHECK(!slot_mismatch(&got, &(slot){.value = want}, (tolerance){0, 6e-8}));  // of a float32
      paddle_gradient_machine_destroy(again);
    }
    CHECK(pool_read(pool_printf("d/%s", cases[i].name)).size == cases[i].record);
    leave_scratch_folder();
    paddle_gradient_machine_destroy(saved.machine);
  }
}

static void weights_that_no_file_can_hold_are_refused(void) {
  byte_span config = config_bytes(one_weight("w", 2, 2, "size: 2 is_sparse: true"));
  paddle_gradient_machine unset = loaded_machine(config, NULL, false);
  rig full = {loaded_machine(config, NULL, true)};
  set_weights(full, 0, (reals)REALS(1, 2, 0, 3));
  name_row("refusals");
  enter_scratch_folder();
  for (const char *form = "dmt"; *form; form++) {
    EXPECT_REFUSAL(save_as(*form, unset, "no"), kPD_NOT_SUPPORTED, "never loaded");
    EXPECT_REFUSAL(save_as(*form, full.machine, "no"), kPD_OUT_OF_RANGE,
                   "3 values that are not zero");
    EXPECT_REFUSAL(save_as(*form, full.machine, NULL), kPD_NULLPTR, "path");
  }
  CHECK(entries_in_folder(".") == 0);
  leave_scratch_folder();
  paddle_gradient_machine_destroy(unset);
  paddle_gradient_machine_destroy(full.machine);
}

#define TWO_HEADS                                         \
  DATA("y", 2)                                            \
  DATA("x", 2)                                            \
  LAYER("h", "fc", 2, WEIGHTED("x", "w"))                 \
  LAYER("p", "fc", 2, WEIGHTED("h", "v"))                 \
  LAYER("q", "addto", 2, INPUT("h") BIAS("b"))            \
  LAYER("cp", "square_error", 1, INPUT("p") INPUT("y"))   \
  LAYER("cq", "square_error", 1, INPUT("q") INPUT("y"))   \
  LAYER("both", "addto", 1, INPUT("cp") INPUT("cq"))      \
  LAYER("path", "crf", 2, WEIGHTED("q", "t") INPUT("id")) \
  PARAMETER("b", 2)                                       \
  PARAMETER("v", 4)                                       \
  PARAMETER("t", 8) PARAMETER("w", 4) "evaluators { name: 'e' type: 'sum' input_layers: 'p' } "

static void an_inference_model_has_no_costs(void) {
  static const struct {
    const char *outputs, *named, *outline;
    paddle_error error;
  } cases[] = {
      {OUTPUT("cp"), NULL, "x h p / v w / x / p /"},
      {OUTPUT("cq") OUTPUT("h") OUTPUT("cp") OUTPUT("q"), NULL, "x h p q / b v w / x / q h p /"},
      {OUTPUT("path"), "q", "x h q / b w / x / q /"},
      {OUTPUT("h"), "cp", "y x h p cp / v w / y x / cp /"},
      {OUTPUT("cp") OUTPUT("path"), NULL, "\"path\" (crf): no prediction", kPD_NOT_SUPPORTED},
      {OUTPUT("both"), NULL, "name the outputs", kPD_NOT_SUPPORTED},
      {OUTPUT("cp"), "absent", "no layer \"absent\"", kPD_OUT_OF_RANGE}};
  enter_scratch_folder();
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("row %zu", i);
    paddle_gradient_machine machine =
        random_machine(pool_printf(DATA("id", 2) TWO_HEADS "%s", cases[i].outputs));
    const char *const *named = &cases[i].named;
    if (cases[i].error) {
      CHECK_CODE(paddle_gradient_machine_save_merged(machine, "merged", named, *named != NULL),
                 cases[i].error, cases[i].outline);
    } else {
      CHECK_OK(
          paddle_gradient_machine_save_inference_config(machine, "config", named, *named != NULL));
      CHECK_OUTLINE(pool_read("config"), cases[i].outline);
    }
    paddle_gradient_machine_destroy(machine);
  }
  leave_scratch_folder();
}

static void the_legacy_calls_serve_a_training_model(void) {
  recording c = recorded_case("gradients/cost_two_heads");
  const recorded_batch *batch = &c.batches[0];
  paddle_gradient_machine machine = loaded_machine(c.model, c.params, true), served[2] = {0};
  enter_scratch_folder();
  CHECK_OK(paddle_gradient_machine_save_merged(machine, "merged", NAMES("__fc_layer_2__")));
  CHECK_OK(paddle_gradient_machine_save_inference_config(machine, "config", NULL, 0));
  CHECK_OK(paddle_gradient_machine_save_directory(machine, "pass"));
  byte_span merged = pool_read("merged"), config = pool_read("config");
  CHECK_OK(paddle_gradient_machine_create_for_inference_with_parameters(&served[0], merged.data,
                                                                        merged.size));
  CHECK_OK(paddle_gradient_machine_create_for_inference(&served[1], config.data, (int)config.size));
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(served[1], "pass"));
  leave_scratch_folder();
  slot want = {.value = layer_values(machine, "__fc_layer_2__", batch->in, batch->in_count)};
  for (size_t i = 0; i < 2; i++) {
    slot got = {.value = layer_values(served[i], "__fc_layer_2__", batch->in, 1)};
    CHECK(!slot_mismatch(&got, &want, (tolerance){1e-6, 0}));
    paddle_gradient_machine_destroy(served[i]);
  }
  paddle_gradient_machine_destroy(machine);
}

TEST_SUITE(saving, TEST(files_are_as_recorded), TEST(every_form_loads_again),
           TEST(weights_that_no_file_can_hold_are_refused), TEST(an_inference_model_has_no_costs),
           TEST(the_legacy_calls_serve_a_training_model))
