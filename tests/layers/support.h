// Tests of layers as rows of a table. They use the public API, on the device under test.
//
//   const layer_case cases[] = {
//       {"a bias",
//        DATA("x", 2) LAYER("y", "addto", 2, INPUT("x") BIAS("b")) PARAMETER("b", 2),
//        .weights = {{"b", REALS(10, 20)}},
//        .in = {{1, 2, REALS(1, 2)}},
//        .out = {{1, 2, REALS(11, 22)}}},
//       {"another size", DATA("x", 2) LAYER("y", "addto", 3, INPUT("x")),
//        REFUSED_MODEL(kPD_PROTOBUF_ERROR, "y", "2", "3")},
//       {"a wide batch", DATA("x", 2) LAYER("y", "addto", 2, INPUT("x")), .in = {{1, 5}},
//        REFUSED_BATCH(kPD_OUT_OF_RANGE, "2", "5")}};
//   CHECK_CASES(cases);
//
// A table inside a function cannot be static. All memory here is the pool's: free nothing.
#ifndef PD_TESTS_LAYERS_SUPPORT_H
#define PD_TESTS_LAYERS_SUPPORT_H

#include "tests/support/harness.h"
#include "tests/support/slot.h"
#include "tests/support/text_config.h"

// Rows leave out what they do not need, and a config may be long.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Woverlength-strings"

// A config is a ModelConfig in protobuf's text format, with strings in either kind of quotes.
// Required fields may be left out. If it names no inputs, they are its data layers; if it names no
// outputs, that is its last layer. For sizes that vary, build the text with pool_printf.
#define LAYER(name, type, size, fields) \
  "layers { name: '" name "' type: '" type "' size: " TEXT_OF(size) " " fields " } "
#define DATA(name, size) LAYER(name, "data", size, "")
#define INPUT_WITH(name, fields) "inputs { input_layer_name: '" name "' " fields " } "
#define INPUT(name) INPUT_WITH(name, "")
#define WEIGHT(parameter) "input_parameter_name: '" parameter "' "
#define WEIGHTED(name, parameter) INPUT_WITH(name, WEIGHT(parameter))
#define BIAS(parameter) "bias_parameter_name: '" parameter "' "
#define ACTIVATION(name) "active_type: '" name "' "
#define PARAMETER(name, size) "parameters { name: '" name "' size: " TEXT_OF(size) " } "
#define OUTPUT(name) "output_layer_names: '" name "' "
#define TEXT_OF(number) #number

enum { MAX_CASE_SLOTS = 8 };

typedef struct {
  const char *name;
  reals values;
} weight;

typedef struct {
  const char *name, *config;
  weight weights[MAX_CASE_SLOTS];  // a parameter that is not here is seeded from its name
  slot in[MAX_CASE_SLOTS];         // up to the last that is set; a shape alone gets seeded values
  slot out[MAX_CASE_SLOTS];        // only the parts that are given are compared
  bool train;
  tolerance allowed;  // by default 2e-5 and 1e-4, as for the recorded layers

  paddle_error model_error, batch_error;
  const char *words[4];  // all must be in the message
} layer_case;

#define REFUSED_MODEL(code, ...) .model_error = (code), .words = {__VA_ARGS__}
#define REFUSED_BATCH(code, ...) .batch_error = (code), .words = {__VA_ARGS__}
// The usual codes, with a message that also names the layer y.
#define BAD_Y_MODEL(...) REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"y\"", __VA_ARGS__)
#define BAD_Y_BATCH(...) REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"y\"", __VA_ARGS__)

// Runs the batch twice on one machine: from the host, then from the device under test.
#define CHECK_CASE(c) check_cases((c), 1, __FILE__, __LINE__)
#define CHECK_CASES(table) check_cases((table), COUNT_OF(table), __FILE__, __LINE__)
void check_cases(const layer_case *cases, size_t count, const char *file, int line);

// Uniform in [low, high), and exact as floats.
reals seeded_in(size_t count, uint64_t seed, double low, double high);
static inline reals seeded(size_t count, uint64_t seed) { return seeded_in(count, seed, -1, 1); }

// The steps of a case, for tests that need several batches or look at the results themselves.

// From the case's config and weights. A refusal fails the test and gives NULL. Destroy it.
paddle_gradient_machine make_machine(const layer_case *c);

// One after another.
byte_span parameter_files(const reals *all, size_t count);

// The parameter files of the case's weights, joined in the config's order.
byte_span joined_weights(const layer_case *c);

// The case's batch. Destroy it.
paddle_arguments make_inputs(const layer_case *c, bool from_gpu);

// Runs the case's batch and checks its outputs, or its batch_error.
#define CHECK_BATCH(machine, c) check_batch((machine), (c), test_use_gpu(), __FILE__, __LINE__)
void check_batch(paddle_gradient_machine machine, const layer_case *c, bool from_gpu,
                 const char *file, int line);

// Runs the case's batch and gives MAX_CASE_SLOTS outputs. A refusal fails the test and gives NULL.
const slot *run_batch(paddle_gradient_machine machine, const layer_case *c);

// The same on a machine of its own.
const slot *run_case(const layer_case *c);

#endif
