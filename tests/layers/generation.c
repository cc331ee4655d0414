// Searches on a chain in which a word's successors depend on that word alone.
#include <math.h>

#include "tests/layers/group_config.h"

// Word 0 starts and word 1 ends. The likeliest first word does not start the likeliest sentence.
#define AFTER_START 0, 0.1, 0.5, 0.4
#define AFTER_2 0, 0.25, 0.4, 0.35
#define AFTER_3 0, 0.9, 0.06, 0.04
#define CHAIN \
  { "t", REALS(AFTER_START, 1, 0, 0, 0, AFTER_2, AFTER_3) }

#define TABLE "proj_conf { type: 'table' input_size: 4 output_size: 4 }"
#define GENERATOR(beam, settings, links)                                                           \
  "type: 'recurrent_nn' " DATA("x", 1) GROUP("g") LAYER("x@g", "agent", 1, "")                     \
      LAYER("word", "agent", 4, "") LAYER("p", "mixed", 4, INPUT_WITH("word", WEIGHT("t") TABLE))  \
          LAYER("best", "maxid", 4, INPUT("p") "beam_size: " TEXT_OF(beam))                        \
              LAYER("end", "eos_id", 2, INPUT("best") "eos_id: 1") DATA("words", 4)                \
                  DATA("steps", 4) PARAMETER("t", 16)                                              \
                      SUB_MODEL("root", MEMBER("x") MEMBER("g") MEMBER("words") MEMBER("steps"),   \
                                SLOT("x") OUTPUT("words") OUTPUT("steps"))                         \
                          SUB_MODEL("g",                                                           \
                                    MEMBER("x@g") MEMBER("word") MEMBER("p") MEMBER("best")        \
                                        MEMBER("end"),                                             \
                                    links "generator { eos_layer_name: 'end' beam_size: " TEXT_OF( \
                                        beam) " " settings " }")
#define FEEDBACK MEMORY("best", "word", "boot_with_const_id: 0")
#define STATIC_INPUT MEMORY("x@g", "x@g", "boot_layer_name: 'x'")
#define RESULTS OUT_LINK("best", "words") OUT_LINK("p", "steps")
#define SEARCH(beam, settings) GENERATOR(beam, settings, STATIC_INPUT FEEDBACK RESULTS)
#define TWO_OF_THREE_WORDS SEARCH(2, "max_num_frames: 3 num_results_per_sample: 2")

static void find_the_best_paths(void) {
  const layer_case cases[] = {
      {"greedy", SEARCH(1, "max_num_frames: 2"), .weights = {CHAIN}, .in = {{2, 1}},
       .out = {{.ids = INTS(2, 2, 2, 2), .starts = INTS(0, 2, 4)},
               {4, 4, REALS(AFTER_START, AFTER_2, AFTER_START, AFTER_2), .starts = INTS(0, 2, 4)}}},
      {"a beam beats it", SEARCH(2, "max_num_frames: 3"), .weights = {CHAIN}, .in = {{1, 1}},
       .out = {{.ids = INTS(3, 1), .starts = INTS(0, 2)}, {2, 4, REALS(AFTER_START, AFTER_3)}}},
      {"two results, with the values along them", TWO_OF_THREE_WORDS, .weights = {CHAIN},
       .in = {{1, 1}},
       .out = {{7, 1, REALS(log(0.4), log(0.9), -1, log(0.5), log(0.35), log(0.9), -1),
                .ids = INTS(2, 3, 1, -1, 3, 2, 3, 1, -1), .starts = INTS(0, 9)},
               {5, 4, REALS(AFTER_START, AFTER_3, AFTER_START, AFTER_2, AFTER_3),
                .starts = INTS(0, 5), .substarts = INTS(0, 2, 5)}}},
      {"scores summed as they are", SEARCH(2, "max_num_frames: 3 log_prob: false"),
       .weights = {CHAIN}, .in = {{1, 1}},
       .out = {{.ids = INTS(2, 3, 1)}, {3, 4, REALS(AFTER_START, AFTER_2, AFTER_3)}}},
      {"impossible words leave fewer results",
       SEARCH(4, "max_num_frames: 1 num_results_per_sample: 4"), .weights = {CHAIN}, .in = {{1, 1}},
       .out = {{.ids = INTS(1, 2, -1, 1, 3, -1, 1, 1, -1)}, {.substarts = INTS(0, 1, 2, 3)}}},
      {"no samples", SEARCH(2, "max_num_frames: 3"), .in = {{0, 1}},
       .out = {{.ids = NO_INTS, .starts = INTS(0)}, {.starts = INTS(0)}}},
  };
  CHECK_CASES(cases);
}

#define TWO_RESULTS \
  "generator { eos_layer_name: 'end' beam_size: 2 max_num_frames: 3 num_results_per_sample: 2 }"

static void search_in_each_step_of_a_group(void) {
  const char *layers[] = {
      DATA("x", 1) GROUP("o") LAYER("x@o", "scatter_agent", 1, "") GROUP("g"),
      LAYER("x@g", "agent", 1, "") LAYER("word", "agent", 4, ""),
      LAYER("p", "mixed", 4, INPUT_WITH("word", WEIGHT("t") TABLE)) PARAMETER("t", 16),
      LAYER("best", "maxid", 4, INPUT("p") "beam_size: 2"),
      LAYER("end", "eos_id", 2, INPUT("best") "eos_id: 1"),
      DATA("words", 4) LAYER("all", "gather_agent", 4, ""),
      SUB_MODEL("root", MEMBER("x") MEMBER("o") MEMBER("all"), SLOT("x") OUTPUT("all")),
      SUB_MODEL("o", MEMBER("x@o") MEMBER("g") MEMBER("words"),
                IN_LINK("x", "x@o") OUT_LINK("words", "all")),
      SUB_MODEL("g", MEMBER("x@g") MEMBER("word") MEMBER("p") MEMBER("best") MEMBER("end"),
                MEMORY("x@g", "x@g", "boot_layer_name: 'x@o'") FEEDBACK OUT_LINK("best", "words")
                    TWO_RESULTS),
  };
  layer_case c = {"two results in each of two steps", "type: 'recurrent_nn' ", .weights = {CHAIN},
                  .in = {{2, 1, .starts = INTS(0, 2)}},
                  .out = {{.ids = INTS(2, 3, 1, -1, 3, 2, 3, 1, -1, 2, 3, 1, -1, 3, 2, 3, 1, -1),
                           .starts = INTS(0, 18),
                           .substarts = INTS(0, 9, 18)}}};
  for (size_t i = 0; i < COUNT_OF(layers); i++) c.config = pool_printf("%s%s", c.config, layers[i]);
  CHECK_CASE(&c);
}

static void leave_path_scores(void) {
  const layer_case c = {"path scores", TWO_OF_THREE_WORDS, .weights = {CHAIN}, .in = {{2, 1}}};
  paddle_gradient_machine machine = make_machine(&c);
  paddle_arguments args = make_inputs(&c, false);
  paddle_matrix scores = paddle_matrix_create_none();
  uint64_t rows = 0, cols = 0;
  paddle_real *values = NULL;
  EXPECT_OK(paddle_gradient_machine_forward(machine, args, args, true));
  EXPECT_OK(paddle_arguments_get_prob(args, 0, scores));
  EXPECT_OK(paddle_matrix_get_shape(scores, &rows, &cols));
  if (EXPECT(rows == 2 && cols == 2, "a score for each result of each sample")) {
    EXPECT_OK(paddle_matrix_get_row(scores, 1, &values));
    CU_ASSERT_DOUBLE_EQUAL(values[0], log(0.4 * 0.9), 1e-5);
    CU_ASSERT_DOUBLE_EQUAL(values[1], log(0.5 * 0.35 * 0.9), 1e-5);
  }
  paddle_matrix_destroy(scores);
  paddle_arguments_destroy(args);
  paddle_gradient_machine_destroy(machine);
}

static void refuse_generators(void) {
  const layer_case cases[] = {
      {"no frames", SEARCH(2, "max_num_frames: 0"),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "max_num_frames 0")},
      {"endless", SEARCH(2, "max_num_frames: 4000000000"),
       REFUSED_MODEL(kPD_OUT_OF_RANGE, "4000000000", "65536")},
      {"a huge beam", SEARCH(5000, "max_num_frames: 3"),
       REFUSED_MODEL(kPD_OUT_OF_RANGE, "5000", "1024")},
      {"nothing to count samples by", GENERATOR(2, "max_num_frames: 3", FEEDBACK RESULTS),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "boot layers")},
      {"no words", GENERATOR(2, "max_num_frames: 3", STATIC_INPUT FEEDBACK OUT_LINK("p", "words")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"p\"", "maxid")},
      {"a beam wider than the dictionary", SEARCH(5, "max_num_frames: 3"), .in = {{1, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"best\"", "5", "4")},
  };
  CHECK_CASES(cases);
}

TEST_SUITE(generation, TEST(find_the_best_paths), TEST(search_in_each_step_of_a_group),
           TEST(leave_path_scores), TEST(refuse_generators))
