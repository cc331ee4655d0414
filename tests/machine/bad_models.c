// A model is checked whole when its machine is made.
#include "tests/machine/fixture.h"

#define X DATA("pixels", 13)
#define FC(fields) LAYER("top", "fc", 7, fields)
#define WITH_WEIGHT(name) X FC(WEIGHTED("pixels", name)) PARAMETER(name, 91)

static void unknown_things_are_named(void) {
  const layer_case cases[] = {
      {"gm_create_unknown_layer", X LAYER("top", "no_such_layer", 13, INPUT("pixels")),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "top", "no_such_layer")},
      {"gm_create_unknown_activation",
       X LAYER("top", "addto", 13, INPUT("pixels") ACTIVATION("nope")),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "top", "nope")},
      {"gm_create_unknown_input", X LAYER("top", "addto", 13, INPUT("nope")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top", "nope")},
      {"a type that no output needs",
       X LAYER("aside", "no_such_layer", 13, INPUT("pixels")) OUTPUT("pixels"),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "aside", "no_such_layer")},
      {"mdlstmemory", X LAYER("top", "mdlstmemory", 13, INPUT("pixels")),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "mdlstmemory")},
      {"a parameter", X FC(WEIGHTED("pixels", "nope")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top", "nope")},
      {"an output", X OUTPUT("nope"), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "nope")},
      {"an input", X "input_layer_names: 'nope'", REFUSED_MODEL(kPD_PROTOBUF_ERROR, "nope")},
      {"a name like a format", X LAYER("%s%n", "addto", 13, INPUT("%n%s")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "%s%n", "%n%s")}};
  CHECK_CASES(cases);
}

static void graphs_must_be_sound(void) {
  const layer_case cases[] = {
      {"a layer that reads itself", X LAYER("top", "addto", 13, INPUT("pixels") INPUT("top")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top")},
      {"a cycle",
       X LAYER("hen", "addto", 13, INPUT("pixels") INPUT("egg"))
           LAYER("egg", "addto", 13, INPUT("hen")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "hen", "egg")},
      {"two layers of one name", X X, REFUSED_MODEL(kPD_PROTOBUF_ERROR, "pixels")},
      {"two parameters of one name", WITH_WEIGHT("twin") PARAMETER("twin", 91),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "twin")},
      {"an input that is no data layer", WITH_WEIGHT("w") "input_layer_names: ['pixels', 'top']",
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top")},
      {"a layer with no input", X FC(""), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top")},
      {"no layers", "type: 'nn'", REFUSED_MODEL(kPD_PROTOBUF_ERROR, "layers")}};
  CHECK_CASES(cases);
}

#define WITH_EXTERNAL(input)                             \
  X LAYER("aside", "no_such_layer", 13, INPUT("pixels")) \
      LAYER("top", "addto", 13,                          \
            INPUT(input)) "external_config { layer_names: ['absent', 'aside', 'aside'] }"

static void external_layers_are_left_out(void) {
  const layer_case cases[] = {
      {"unread", WITH_EXTERNAL("pixels"), .in = {{1, 13}}, .out = {{1, 13}}},
      {"read", WITH_EXTERNAL("aside"), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "aside", "leave it out")}};
  CHECK_CASES(cases);
}

static void sizes_must_agree(void) {
  const layer_case cases[] = {
      {"a weight", X FC(WEIGHTED("pixels", "w")) PARAMETER("w", 90),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top", "90", "91")},
      {"a bias", X FC(WEIGHTED("pixels", "w") BIAS("b")) PARAMETER("w", 91) PARAMETER("b", 8),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top", "8", "7")},
      {"a sum", X LAYER("top", "addto", 12, INPUT("pixels")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top", "12", "13")},
      {"no weight", X FC(INPUT("pixels")), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "top")},
      {"a parameter past the limit", X PARAMETER("vast", 1099511627776),
       REFUSED_MODEL(kPD_OUT_OF_RANGE, "vast")}};
  CHECK_CASES(cases);
}

static void parameters_stay_in_their_folder(void) {
  const layer_case cases[] = {
      {"the parent", WITH_WEIGHT("../w"), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "../w")},
      {"a detour", WITH_WEIGHT("a/../../w"), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "a/../../w")},
      {"dots alone", WITH_WEIGHT(".."), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "..")},
      {"dots inside a name", WITH_WEIGHT("a..b"), .in = {{1, 13}}, .out = {{1, 7}}}};
  CHECK_CASES(cases);
}

TEST_SUITE(bad_models, TEST(unknown_things_are_named), TEST(graphs_must_be_sound),
           TEST(external_layers_are_left_out), TEST(sizes_must_agree),
           TEST(parameters_stay_in_their_folder))
