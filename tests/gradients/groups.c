// Recurrent groups against finite differences.
#include "tests/gradients/scopes.h"

#define RESULT OUT_LINK("h@g", "y")
#define BOOT_BIAS(activation) \
  "boot_bias_parameter_name: 'b' boot_bias_active_type: '" activation "' "
#define NESTED(cols) 9, cols, .starts = INTS(0, 3, 9), .substarts = INTS(0, 1, 3, 5, 6, 9)
#define TABLE "proj_conf { type: 'table' input_size: 4 output_size: 3 }"
#define SUM(name, size, input) LAYER(name, "average", size, INPUT(input) "average_strategy: 'sum'")

static void memories(void) {
  const char *with_bias = RNN("", "") PARAMETER("b", 3), *with_c = RNN(DATA("c", 3), "");
  const gradient_case cases[] = {
      {{"from zeros", SCOPED(RNN("", ""), RNN_LINKS("") RESULT), .in = {{FOUR_SAMPLES(2)}}}},
      {{"reversed, from a layer", SCOPED(with_c, RNN_LINKS(BOOT("c")) RESULT "reversed: true"),
        .in = {{FOUR_SAMPLES(2)}, {4, 3}}}},
      {{"from a bias", SCOPED(with_bias, RNN_LINKS(BOOT_BIAS("softmax")) RESULT),
        .in = {{FOUR_SAMPLES(2)}}}},
      {{"from a squared bias", SCOPED(with_bias, RNN_LINKS(BOOT_BIAS("square")) RESULT),
        .in = {{FOUR_SAMPLES(2)}}}},
      {{"only the bias learns",
        SCOPED(DATA("x", 4) GROUP("g") SCATTER("x@g", 4) AGENT("h@g", 3) GATHER("y", 3)
                   PARAMETER("b", 3),
               IN_LINK("x", "x@g") MEMORY("h@g", "h@g", BOOT_BIAS("tanh")) RESULT),
        .in = {{.ids = INTS(1, 2, 3), .starts = INTS(0, 1, 3)}}}},
      {{"a memory of a memory, and one of a static input",
        SCOPED(RNN(DATA("c", 3),
                   AGENT("older@g", 3) AGENT("c@g", 3) AGENT("old c@g", 3) LAYER(
                       "sum@g", "addto", 3, INPUT("older@g") INPUT("old c@g") ACTIVATION("tanh"))),
               RNN_LINKS("") MEMORY("last@g", "older@g", BOOT("c")) MEMORY("c@g", "old c@g", "")
                   STATIC_INPUT("c@g", "c") OUT_LINK("sum@g", "y")),
        .in = {{FOUR_SAMPLES(2)}, {4, 3}}}},
      {{"ids, from a constant",
        SCOPED(DATA("x", 4) GROUP("g") SCATTER("x@g", 4) AGENT("last@g", 4) LAYER(
                   "h@g", "mixed", 3, INPUT_WITH("last@g", WEIGHT("t") TABLE) ACTIVATION("tanh"))
                   GATHER("y", 3) PARAMETER("t", 12),
               IN_LINK("x", "x@g") MEMORY("x@g", "last@g", "boot_with_const_id: 3") RESULT),
        .in = {{.ids = INTS(1, 2, 0, 1, 2), .starts = INTS(0, 2, 5)}}}},
      {{"sequences, from a sequence",
        SCOPED(DATA("x", 2) DATA("c", 3) GROUP("g") SCATTER("x@g", 2) AGENT("last@g", 3)
                   LAYER("wide@g", "expand", 2, INPUT("x@g") INPUT("last@g"))
                       LAYER("h@g", "fc", 3,
                             WEIGHTED("last@g", "u") WEIGHTED("wide@g", "w") ACTIVATION("tanh"))
                           GATHER("y", 3) RNN_WEIGHTS,
               RNN_LINKS(BOOT("c")) RESULT),
        .in = {{FOUR_SAMPLES(2)}, {6, 3, .starts = INTS(0, 2, 3, 6, 6)}}}}};
  CHECK_GRADIENTS(cases);
}

static void links(void) {
  const char *two_in = RNN(
      DATA("c", 3),
      SCATTER("c@g", 3) LAYER("sum@g", "addto", 3, INPUT("h@g") INPUT("c@g") ACTIVATION("tanh")));
  const char *both =
      IN_LINK("x", "x@g") IN_LINK("c", "c@g") MEMORY("sum@g", "last@g", "") OUT_LINK("sum@g", "y");
  const gradient_case cases[] = {
      {{"an in-link that is no sequence", SCOPED(two_in, both), .in = {{FOUR_SAMPLES(2)}, {4, 3}}}},
      {{"two sequences", SCOPED(two_in, both), .in = {{FOUR_SAMPLES(2)}, {FOUR_SAMPLES(3)}}}},
      {{"one layer on two in-links, and four out-links, of which one is not read",
        SCOPED(RNN("", SCATTER("again@g", 2)) GATHER("twin", 3) GATHER("same", 2)
                   GATHER("unread", 3) LAYER("all", "fc", 3,
                                             WEIGHTED("y", "u") WEIGHTED("twin", "v")
                                                 WEIGHTED("same", "w")) PARAMETER("v", 9),
               RNN_LINKS("") IN_LINK("x", "again@g") OUT_LINK("last@g", "unread")
                   RESULT OUT_LINK("h@g", "twin") OUT_LINK("again@g", "same")),
        .in = {{FOUR_SAMPLES(2)}}}},
      {{"nested and reversed, with rows and sequences coming out",
        SCOPED(
            DATA("x", 2) DATA("c", 3) GROUP("g") SCATTER("x@g", 2) SCATTER("c@g", 3)
                AGENT("last@g", 3) SUM("sum@g", 2, "x@g") LAYER(
                    "h@g", "fc", 3,
                    WEIGHTED("sum@g", "w") WEIGHTED("last@g", "u") WEIGHTED("c@g", "u")
                        ACTIVATION("tanh")) LAYER("wide@g", "expand", 3, INPUT("h@g") INPUT("x@g"))
                    GATHER("y", 3) GATHER("wide", 3)
                        LAYER("z", "seqconcat", 3, INPUT("y") INPUT("wide")) RNN_WEIGHTS,
            RNN_LINKS("") IN_LINK("c", "c@g") RESULT OUT_LINK("wide@g", "wide") "reversed: true"),
        .in = {{NESTED(2)}, {5, 3, .starts = INTS(0, 2, 5)}}}},
      {{"no steps",
        SCOPED(RNN(DATA("c", 3), "") SUM("sum", 3, "y")
                   LAYER("z", "addto", 3, INPUT("sum") INPUT("c")),
               RNN_LINKS(BOOT("c")) RESULT),
        .in = {{0, 2, .starts = INTS(0, 0)}, {1, 3}}}}};
  CHECK_GRADIENTS(cases);
}

// The inner group starts from where it ended in the outer step before.
#define HIERARCHY(inside)                                                                      \
  DATA("x", 2)                                                                                 \
  GROUP("g")                                                                                   \
  SCATTER("x@g", 2)                                                                            \
  AGENT("last@g", 3)                                                                           \
  GROUP("i@g")                                                                                 \
  SCATTER("x@i@g", 2)                                                                          \
  AGENT("last@i@g", 3)                                                                         \
  LAYER("h@i@g", "fc", 3, WEIGHTED("x@i@g", "w") WEIGHTED("last@i@g", "u") ACTIVATION("tanh")) \
  inside GATHER("all@g", 3) LAYER("h@g", "seqlastins", 3, INPUT("all@g")) GATHER("y", 3) RNN_WEIGHTS
#define INNER_LINKS \
  IN_LINK("x@g", "x@i@g") MEMORY("h@i@g", "last@i@g", BOOT("last@g")) OUT_LINK("h@i@g", "all@g")
#define COST(name, a, b) LAYER(name, "square_error", 1, INPUT(a) INPUT(b))
#define UNRELATED_OUTPUT LAYER("z", "addto", 2, INPUT("x"))

static void layers_in_a_step(void) {
  const gradient_case cases[] = {
      {{"a group", SCOPED(HIERARCHY(""), RNN_LINKS("") OUT_LINK("all@g", "y"), INNER_LINKS),
        .in = {{NESTED(2)}}}},
      {{"a cost, and no out-link",
        SCOPED(DATA("x", 2) DATA("label", 3) GROUP("g") RNN_STEP("") SCATTER("label@g", 3)
                   COST("cost@g", "h@g", "label@g") UNRELATED_OUTPUT RNN_WEIGHTS,
               RNN_LINKS("") IN_LINK("label", "label@g")),
        .in = {{FOUR_SAMPLES(2)}, {FOUR_SAMPLES(3)}}},
       CONSTANT(1)},
      {{"a cost two groups deep, which nothing reads",
        SCOPED(HIERARCHY(AGENT("zero@i@g", 3) COST("cost@i@g", "h@i@g", "zero@i@g"))
                   UNRELATED_OUTPUT,
               RNN_LINKS("") RESULT, INNER_LINKS MEMORY("zero@i@g", "zero@i@g", "")),
        .in = {{NESTED(2)}}}},
      {{"dropout",
        SCOPED(DATA("x", 2) GROUP("g") RNN_STEP("drop_rate: 0.3") GATHER("y", 3) RNN_WEIGHTS,
               RNN_LINKS("") RESULT),
        .in = {{FOUR_SAMPLES(2)}}}},
      {{"batch norm",
        SCOPED(RNN("", NORMALIZED("norm@g", "h@g")),
               IN_LINK("x", "x@g") MEMORY("norm@g", "last@g", "") OUT_LINK("norm@g", "y")),
        .in = {{11, 2, .starts = INTS(0, 3, 5, 8, 11)}}}},
      {{"a layer on the host, which reads a static input and a memory",
        SCOPED(RNN(DATA("c", 3) DATA("label", 4),
                   AGENT("c@g", 3) SCATTER("label@g", 4)
                       LAYER("cost@g", "hsigmoid", 1,
                             WEIGHTED("c@g", "u") WEIGHTED("last@g", "v")
                                 INPUT("label@g") "num_classes: 4")
                           LAYER("sum@g", "addto", 3, INPUT("h@g") INPUT("c@g"))) PARAMETER("v", 9),
               RNN_LINKS("") STATIC_INPUT("c@g", "c") IN_LINK("label", "label@g")
                   OUT_LINK("sum@g", "y")),
        .in = {{FOUR_SAMPLES(2)},
               {4, 3},
               {.ids = INTS(0, 1, 2, 3, 2, 1, 0), .starts = INTS(0, 2, 2, 6, 7)}}}},
      {{"weights that are used before and after it too",
        SCOPED(RNN(DATA("c", 2) LAYER("boot", "fc", 3, WEIGHTED("c", "w")), "")
                   LAYER("z", "fc", 3, WEIGHTED("y", "u")),
               RNN_LINKS(BOOT("boot")) RESULT),
        .in = {{FOUR_SAMPLES(2)}, {4, 2}}}}};
  CHECK_GRADIENTS(cases);
}

static void an_attention_decoder(void) {
  const char *layers = DATA("source", 2) DATA("x", 2) DATA("label", 3) LAYER(
      "encoded", "fc", 3, WEIGHTED("source", "e") ACTIVATION("tanh"))
      LAYER("first", "seqlastins", 3, INPUT("encoded") "select_first: true") GROUP("g") SCATTER(
          "x@g", 2) AGENT("last@g", 3) AGENT("encoded@g", 3)
          LAYER("query@g", "expand", 3, INPUT("last@g") INPUT("encoded@g")) LAYER(
              "match@g", "addto", 3, INPUT("query@g") INPUT("encoded@g") ACTIVATION("tanh"))
              LAYER("weight@g", "fc", 1, WEIGHTED("match@g", "a") ACTIVATION("sequence_softmax"))
                  LAYER("scaled@g", "scaling", 3, INPUT("weight@g") INPUT("encoded@g"))
                      SUM("context@g", 3, "scaled@g")
                          LAYER("h@g", "fc", 3,
                                WEIGHTED("x@g", "w") WEIGHTED("last@g", "u")
                                    WEIGHTED("context@g", "v") ACTIVATION("tanh"))
                              LAYER("p@g", "fc", 3, WEIGHTED("h@g", "o") ACTIVATION("softmax"))
                                  GATHER("y", 3) LAYER("cost", "multi-class-cross-entropy", 1,
                                                       INPUT("y") INPUT("label"))
                                      RNN_WEIGHTS PARAMETER("e", 6) PARAMETER("a", 3)
                                          PARAMETER("v", 9) PARAMETER("o", 9);
  const gradient_case cases[] = {{{"attention",
                                   SCOPED(layers, RNN_LINKS(BOOT("first")) STATIC_INPUT(
                                                      "encoded@g", "encoded") OUT_LINK("p@g", "y")),
                                   .in = {{10, 2, .starts = INTS(0, 3, 4, 6, 10)},
                                          {FOUR_SAMPLES(2)},
                                          {.ids = INTS(0, 1, 2, 2, 1, 0, 1)}}}}};
  CHECK_GRADIENTS(cases);
}

TEST_SUITE(groups, TEST(memories), TEST(links), TEST(layers_in_a_step), TEST(an_attention_decoder))
