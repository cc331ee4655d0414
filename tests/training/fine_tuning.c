// Built networks learn, and loaded ones are cut, frozen and given a new head.
#include <string.h>

#include "tests/handles/failing_malloc.h"
#include "tests/training/built.h"

// Gives the last cost as a share of the first.
static double train(paddle_gradient_machine machine, const slot *in, size_t count, int steps) {
  paddle_arguments args = paddle_arguments_create_none(), out = paddle_arguments_create_none();
  paddle_updater_settings settings = settings_of(kPD_METHOD_ADAM, 0.05);
  paddle_updater updater = NULL;
  double first = 0, last = 0;
  CHECK_OK(paddle_updater_create(&updater, machine, &settings));
  CHECK_OK(put_slots(args, in, count, false));
  for (int step = 0; step < steps; step++) {
    CHECK_OK(paddle_gradient_machine_forward_backward(machine, args, out, NULL, NULL));
    CHECK_OK(paddle_gradient_machine_get_cost(machine, step == 0 ? &first : &last));
    CHECK_OK(paddle_updater_step(updater, 1));
  }
  paddle_updater_destroy(updater);
  paddle_arguments_destroy(args);
  paddle_arguments_destroy(out);
  return last / first;
}

static void add_head(paddle_builder b, const char *input) {
  CHECK_OK(paddle_builder_add_fc(b, "head", input, 3, FC("softmax")));
  CHECK_OK(paddle_builder_add_ids_input(b, "label", 3));
  CHECK_OK(paddle_builder_add_cost(b, "cost", kPD_COST_CLASSIFICATION, "head", "label", NULL));
}

// Ends the builder.
static paddle_gradient_machine machine_of(paddle_builder b, bool for_training) {
  paddle_gradient_machine machine = NULL;
  CHECK_OK(paddle_gradient_machine_create_from_builder(&machine, b, for_training, test_use_gpu()));
  CHECK_OK(paddle_builder_destroy(b));
  return machine;
}

static void a_sequence_model_learns_and_is_served(void) {
  const slot in[] = {{.ids = INTS(0, 1, 2, 2, 1, 0, 3), .starts = INTS(0, 3, 6, 7)},
                     {.ids = INTS(0, 1, 2)}};
  paddle_builder b = NULL;
  CHECK_OK(paddle_builder_create(&b));
  name_row("a sequence model");
  CHECK_OK(paddle_builder_add_ids_input(b, "word", 4));
  CHECK_OK(paddle_builder_add_embedding(b, "vector", "word", 6));
  CHECK_OK(paddle_builder_add_lstm(b, "lstm", "vector", 5, NULL));
  CHECK_OK(paddle_builder_add_gru(b, "gru", "vector", 4, &(paddle_recurrent_options){true}));
  CHECK_OK(paddle_builder_add_concat(b, "both", NAMES("lstm", "gru")));
  CHECK_OK(paddle_builder_add_sequence_pooling(b, "text", "both", kPD_SEQUENCE_LAST));
  add_head(b, "text");
  paddle_gradient_machine machine = machine_of(b, true), served = NULL;
  CHECK_OK(paddle_gradient_machine_set_seed(machine, 1));
  CHECK_OK(paddle_gradient_machine_randomize_param(machine));
  CHECK(train(machine, in, 2, 15) < 0.2);

  enter_scratch_folder();
  CHECK_OK(paddle_gradient_machine_save_merged(machine, "merged", NULL, 0));
  byte_span merged = pool_read("merged");
  leave_scratch_folder();
  CHECK_OK(paddle_gradient_machine_create_for_inference_with_parameters(&served, merged.data,
                                                                        merged.size));
  slot got = {.value = layer_values(served, "head", in, 1)};
  slot want = {.value = layer_values(machine, "head", in, 2)};
  CHECK(!slot_mismatch(&got, &want, (tolerance){1e-6, 0}));
  paddle_gradient_machine_destroy(served);
  paddle_gradient_machine_destroy(machine);
}

// With any number of groups, agents and links, the output is still the recorded one.
static void a_cut_at_the_output_keeps_its_values(void) {
  static const char *const names[] = {
      "layers/generate_beam",     "layers/group_attention_decoder", "layers/group_boot_bias",
      "layers/group_boot_layer",  "layers/group_lstm_step",         "layers/group_nested_pooled",
      "layers/group_two_outputs", "layers/embedding_shared_ngram",  "models/recommender"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    recording c = recorded_case(names[i]);
    paddle_gradient_machine machine = loaded_machine(c.model, c.params, false);
    paddle_slot_info output = {0};
    paddle_builder b = NULL;
    CHECK_OK(paddle_builder_create_from_machine(&b, machine));
    CHECK(same_bytes(config_of(b), c.model));
    CHECK_OK(paddle_gradient_machine_get_output_info(machine, 0, &output));
    CHECK_OK(paddle_builder_cut(b, output.name));
    paddle_gradient_machine_destroy(machine);
    machine = machine_of(b, false);
    c.batches[0].out_count = 1;
    const char *fault = run_recorded_batch(machine, &c.batches[0], c.allowed, false);
    EXPECT(!fault, "%s: %s", names[i], fault ? fault : "");
    paddle_gradient_machine_destroy(machine);
  }
}

// x and t enter a group, in which only `b` reads t and a memory that starts from `boot`.
#define GROUP_CONFIG \
  "type: 'recurrent_nn' " DATA("x", 2) DATA("t", 2) DATA("boot", 2) \
  LAYER("g", "recurrent_layer_group", 0, "") LAYER("x@g", "scatter_agent", 2, "") \
  LAYER("t@g", "scatter_agent", 2, "") LAYER("m@g", "agent", 2, "") \
  LAYER("a@g", "fc", 2, WEIGHTED("x@g", "wa")) \
  LAYER("b@g", "addto", 2, INPUT("a@g") INPUT("t@g") INPUT("m@g") BIAS("wb")) \
  LAYER("a", "gather_agent", 2, "") LAYER("b", "gather_agent", 2, "") \
  PARAMETER("wa", 4) PARAMETER("wb", 2) \
  "sub_models { name: 'root' layer_names: ['x', 't', 'boot', 'g', 'a', 'b'] " \
  "  input_layer_names: ['boot', 't', 'x'] output_layer_names: 'b' } " \
  "sub_models { name: 'g' layer_names: ['x@g', 't@g', 'm@g', 'a@g', 'b@g'] " \
  "  memories { layer_name: 'b@g' link_name: 'm@g' boot_layer_name: 'boot' } " \
  "  in_links { layer_name: 'x' link_name: 'x@g' } in_links { layer_name: 't' link_name: 't@g' } " \
  "  out_links { layer_name: 'a@g' link_name: 'a' } out_links { layer_name: 'b@g' link_name: 'b' }}"
#define COST_CONFIG \
  DATA("y", 2) DATA("x", 2) LAYER("h", "fc", 2, WEIGHTED("x", "w")) \
  LAYER("p", "fc", 2, WEIGHTED("h", "w") BIAS("b")) LAYER("c", "square_error", 1, INPUT("p") INPUT("y")) \
  PARAMETER("b", 2) PARAMETER("w", 4) \
  "evaluators { name: 'on_h' type: 'sum' input_layers: 'h' } " \
  "evaluators { name: 'on_p' type: 'classification_error' input_layers: ['p', 'y'] }"
// Its config's size is the number of classes, and its rows have one value.
#define CRF_CONFIG \
  DATA("x", 3) DATA("id", 3) LAYER("c", "crf", 3, WEIGHTED("x", "t") INPUT("id")) PARAMETER("t", 15)
#define EXTERNAL_CONFIG                          \
  DATA("x", 2)                                   \
  LAYER("aside", "no_such_layer", 2, INPUT("x")) \
  LAYER("h", "addto", 2, INPUT("x")) "external_config { layer_names: 'aside' }"

static void a_cut_drops_what_is_not_needed(void) {
  static const struct {
    const char *config, *layer, *outline;
  } cases[] = {{COST_CONFIG, "h", "x h / w / x / h / on_h"},
               {COST_CONFIG, "c", "y x h p c / b w / y x / c / on_h on_p"},
               {CRF_CONFIG, "c", "x id c / t / x id / c /"},
               {EXTERNAL_CONFIG, "h", "x h / / x / h /"},
               {GROUP_CONFIG, "t", "t / / t / t /"},
               {GROUP_CONFIG, "a", "x g x@g a@g a / wa / x / a /"},
               {GROUP_CONFIG, "b", "x t boot g x@g t@g m@g a@g b@g b / wa wb / boot t x / b /"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("a cut at %s", cases[i].layer);
    paddle_gradient_machine machine = random_machine(cases[i].config);
    paddle_builder b = NULL;
    CHECK_OK(paddle_builder_create_from_machine(&b, machine));
    paddle_gradient_machine_destroy(machine);
    if (strstr(cases[i].config, "a@g")) {
      CHECK_CODE(paddle_builder_cut(b, "a@g"), kPD_NOT_SUPPORTED, "out-links");
      CHECK_CODE(paddle_builder_add_dropout(b, "y", "g", 0), kPD_NOT_SUPPORTED, "out-links");
    }
    CHECK_OK(paddle_builder_cut(b, cases[i].layer));
    CHECK_OUTLINE(config_of(b), cases[i].outline);
    CHECK_OK(paddle_builder_add_fc(b, "p2", cases[i].layer, 2, NULL));
    paddle_gradient_machine_destroy(machine_of(b, true));
  }
}

static void unknown_fields_outlast_a_cut(void) {
  static uint8_t payload[] = "\7unknown";
  ProtobufCMessageUnknownField field = {1000, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED, 8, payload};
  Pd__ModelConfig *model = parse_config(COST_CONFIG);
  enum { HOLDERS = 4 };
  ProtobufCMessage *holders[HOLDERS] = {&model->base, &model->layers[2]->inputs[0]->base,
                                        &model->parameters[1]->base, &model->evaluators[0]->base};
  for (size_t i = 0; i < HOLDERS; i++) {
    holders[i]->n_unknown_fields = 1;
    holders[i]->unknown_fields = &field;
  }
  name_row("unknown fields");
  paddle_gradient_machine machine = loaded_machine(pack_config(model), NULL, false);
  paddle_builder b = NULL;
  CHECK_OK(paddle_builder_create_from_machine(&b, machine));
  CHECK_OK(paddle_builder_cut(b, "h"));
  CHECK_OK(paddle_builder_freeze(b, "w"));
  byte_span cut = config_of(b);
  size_t found = 0;
  for (size_t i = 0; i + 8 <= cut.size; i++) found += memcmp(cut.data + i, payload, 8) == 0;
  CHECK(found == HOLDERS);
  paddle_gradient_machine_destroy(machine_of(b, false));
  paddle_gradient_machine_destroy(machine);
}

static void a_frozen_base_stays_as_its_head_learns(void) {
  recording c = recorded_case("layers/batch_norm_after_conv");
  const char *base = "__batch_norm_0__";
  slot in[] = {{3, 70, seeded(210, 1)}, {.ids = INTS(0, 1, 2)}};
  for (int for_training = 0; for_training < 2; for_training++) {
    paddle_gradient_machine loaded = loaded_machine(c.model, c.params, for_training);
    slot before = {.value = layer_values(loaded, base, in, 1)};
    paddle_builder b = NULL;
    CHECK_OK(paddle_builder_create_from_machine(&b, loaded));
    CHECK_OK(paddle_gradient_machine_randomize_param(loaded));
    if (for_training) CHECK_OK(paddle_builder_freeze(b, "___conv_0__.w0"));
    CHECK_OK(paddle_builder_freeze(b, for_training ? base : NULL));
    CHECK_OK(paddle_builder_add_convolution(b, "more", base, 4, 2, NULL));
    add_head(b, "more");
    paddle_gradient_machine machine = machine_of(b, true);
    CHECK(train(machine, in, 2, 12) < 0.5);

    // The latest forward was one of training.
    paddle_arguments out = paddle_arguments_create_none();
    slot in_training = {0};
    CHECK_OK(paddle_gradient_machine_get_layer_output(machine, base, out));
    CHECK_OK(get_slot(&in_training, out, 0));
    slot after = {.value = layer_values(machine, base, in, 2)};
    CHECK(!slot_mismatch(&(slot){.value = in_training.value}, &before, c.allowed));
    CHECK(!slot_mismatch(&after, &before, c.allowed));
    paddle_arguments_destroy(out);
    paddle_gradient_machine_destroy(machine);
    paddle_gradient_machine_destroy(loaded);
  }
}

static paddle_error take_step(paddle_builder b, int step) {
  switch (step) {
    case 0: return paddle_builder_cut(b, "a");
    case 1: return paddle_builder_add_lstm(b, "lstm", "a", 2, NULL);
    case 2: return paddle_builder_add_ids_input(b, "label", 2);
    default: return paddle_builder_add_cost(b, "cost", kPD_COST_CLASSIFICATION, "a", "label", NULL);
  }
}

static void a_lack_of_memory_changes_nothing(void) {
  paddle_gradient_machine machine = random_machine(GROUP_CONFIG);
  paddle_builder b = NULL;
  for (int allowed = 0; !b && allowed < 1000; allowed++) {
    fail_allocation_after(allowed);
    paddle_builder_create_from_machine(&b, machine);
    stop_failing_allocations();
  }
  for (int step = 0; step < 4; step++) {
    byte_span before = config_of(b);
    for (int allowed = 0;; allowed++) {
      name_row("allocation %d of step %d", allowed, step);
      fail_allocation_after(allowed);
      paddle_error error = take_step(b, step);
      bool failed = stop_failing_allocations();
      if (!error || !CHECK(failed && error == kPD_UNDEFINED_ERROR)) break;
      CHECK(same_bytes(config_of(b), before));
    }
  }
  CHECK_OUTLINE(config_of(b),
                "x g x@g a@g a lstm.input lstm label cost / wa _lstm.input.w0 _lstm.w0 _lstm.wbias "
                "/ x label / cost / cost.error");
  paddle_builder_destroy(b);
  paddle_gradient_machine_destroy(machine);
}

TEST_SUITE(fine_tuning, TEST(a_sequence_model_learns_and_is_served),
           TEST(a_cut_at_the_output_keeps_its_values), TEST(a_cut_drops_what_is_not_needed),
           TEST(unknown_fields_outlast_a_cut), TEST(a_frozen_base_stays_as_its_head_learns),
           TEST(a_lack_of_memory_changes_nothing))
