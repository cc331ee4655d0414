// Recurrent groups on running sums, whose results can be read off.
#include "tests/layers/group_config.h"

// y is the sum so far of x and c. The agents' types have a prefix, for their older names.
#define SUMS_WITH(prefix, links)                                                                   \
  "type: 'recurrent_nn' " DATA("x", 1) DATA("c", 1) GROUP("g")                                     \
      LAYER("x@g", prefix "scatter_agent", 1, "") LAYER("c@g", prefix "scatter_agent", 1, "")      \
          LAYER("last", prefix "agent", 1, "")                                                     \
              LAYER("sum", "addto", 1, INPUT("x@g") INPUT("c@g") INPUT("last"))                    \
                  LAYER("y", prefix "gather_agent", 1, "") PARAMETER("b", 1)                       \
                      SUB_MODEL("root", MEMBER("x") MEMBER("c") MEMBER("g") MEMBER("y"),           \
                                SLOT("x") SLOT("c") OUTPUT("y"))                                   \
                          SUB_MODEL("g", MEMBER("x@g") MEMBER("c@g") MEMBER("last") MEMBER("sum"), \
                                    links)
#define BOTH_IN IN_LINK("x", "x@g") IN_LINK("c", "c@g")
#define LINKS(boot) BOTH_IN MEMORY("sum", "last", boot) OUT_LINK("sum", "y")
#define SUMS(links) SUMS_WITH("", links)

// y is x of two steps before: one memory reads another.
#define DELAY(fields)                                                                              \
  "type: 'recurrent_nn' " DATA("x", 1) GROUP("g") LAYER("x@g", "scatter_agent", 1, "")             \
      LAYER("one", "agent", 1, "") LAYER("two", "agent", 1, "") LAYER("y", "gather_agent", 1, "")  \
          SUB_MODEL("root", MEMBER("x") MEMBER("g") MEMBER("y"), SLOT("x") OUTPUT("y")) SUB_MODEL( \
              "g", MEMBER("x@g") MEMBER("one") MEMBER("two"), IN_LINK("x", "x@g") fields "")
#define TWO_STEPS(boot) MEMORY("x@g", "one", boot) MEMORY("one", "two", boot) OUT_LINK("two", "y")

#define THREE_SAMPLES \
  { 5, 1, REALS(1, 2, 3, 4, 5), .starts = INTS(0, 2, 2, 5) }
#define ONE_ROW_EACH \
  { 3, 1, REALS(10, 20, 30) }

static void run_along_sequences(void) {
  const layer_case cases[] = {
      {"an in-link that is no sequence, and an empty sample", SUMS(LINKS("")),
       .in = {THREE_SAMPLES, ONE_ROW_EACH},
       .out = {{5, 1, REALS(11, 23, 33, 67, 102), .starts = INTS(0, 2, 2, 5)}}},
      {"the agents' older names", SUMS_WITH("sequence_", LINKS("")),
       .in = {THREE_SAMPLES, ONE_ROW_EACH}, .out = {{5, 1, REALS(11, 23, 33, 67, 102)}}},
      {"reversed", SUMS(LINKS("") "reversed: true"), .in = {THREE_SAMPLES, ONE_ROW_EACH},
       .out = {{5, 1, REALS(23, 12, 102, 69, 35)}}},
      {"a boot layer", SUMS(LINKS("boot_layer_name: 'c'")), .in = {THREE_SAMPLES, ONE_ROW_EACH},
       .out = {{5, 1, REALS(21, 33, 63, 97, 132)}}},
      {"a boot bias", SUMS(LINKS("boot_bias_parameter_name: 'b' boot_bias_active_type: 'square'")),
       .weights = {{"b", REALS(-10)}}, .in = {THREE_SAMPLES, ONE_ROW_EACH},
       .out = {{5, 1, REALS(111, 123, 133, 167, 202)}}},
      {"no steps at all", SUMS(LINKS("")), .in = {{0, 1, .starts = INTS(0, 0)}, {1, 1, REALS(1)}},
       .out = {{.starts = INTS(0, 0)}}},
      {"a memory of a memory", DELAY(TWO_STEPS("")), .in = {THREE_SAMPLES},
       .out = {{5, 1, REALS(0, 0, 0, 0, 3)}}},
      {"ids, booted with a constant", DELAY(TWO_STEPS("boot_with_const_id: 7")),
       .in = {{.ids = INTS(1, 2, 3, 4, 5), .starts = INTS(0, 1, 5)}},
       .out = {{.ids = INTS(7, 7, 7, 2, 3), .starts = INTS(0, 1, 5)}}},
      {"nested steps are not reversed", DELAY(OUT_LINK("x@g", "y") "reversed: true"),
       .in = {{5, 1, REALS(1, 2, 3, 4, 5), .starts = INTS(0, 1, 5), .substarts = INTS(0, 1, 4, 5)}},
       .out = {{5, 1, REALS(1, 2, 3, 4, 5), .starts = INTS(0, 1, 5),
                .substarts = INTS(0, 1, 4, 5)}}},
      {"a memory of sequences",
       DELAY(MEMORY("x@g", "one", "boot_layer_name: 'x'") OUT_LINK("one", "y")),
       .in = {{3, 1, REALS(1, 2, 3), .starts = INTS(0, 2, 3)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"one\"", "from step to step")},
      {"a static sequence",
       DELAY(MEMORY("one", "one", "boot_layer_name: 'x'") OUT_LINK("one", "y")),
       .in = {{3, 1, REALS(1, 2, 3), .starts = INTS(0, 1, 3)}},
       .out = {{5, 1, REALS(1, 2, 3, 2, 3), .starts = INTS(0, 1, 5),
                .substarts = INTS(0, 1, 3, 5)}}},
  };
  CHECK_CASES(cases);
}

static void refuse_batches(void) {
  const layer_case cases[] = {
      {"no sequence", SUMS(LINKS("")), .in = {ONE_ROW_EACH, ONE_ROW_EACH},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"g\"", "\"x\"", "start positions")},
      {"too few samples", SUMS(LINKS("")), .in = {THREE_SAMPLES, {2, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"c\" has 2", "\"x\" has 3")},
      {"other lengths", SUMS(LINKS("")), .in = {THREE_SAMPLES, {5, 1, .starts = INTS(0, 2, 3, 5)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "sample 1 has 1 steps", "0 in \"x\"")},
      {"a wide in-link", SUMS(LINKS("")), .in = {THREE_SAMPLES, {3, 2}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"sum\"", "is 2 wide", "must be 1")},
      {"a nested boot", DELAY(TWO_STEPS("boot_layer_name: 'x'")),
       .in = {{2, 1, .starts = INTS(0, 2), .substarts = INTS(0, 1, 2)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"x\" has 2 levels")},
  };
  CHECK_CASES(cases);
}

static void refuse_models(void) {
  const layer_case cases[] = {
      {"an agent without a link", SUMS(BOTH_IN OUT_LINK("sum", "y")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"last\"", "no link")},
      {"two links to one agent", SUMS(LINKS("") IN_LINK("c", "x@g")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "two links", "\"x@g\"")},
      {"a link to a layer that computes", SUMS(IN_LINK("x", "sum")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"sum\"", "scatter_agent")},
      {"a gather without a link", SUMS(BOTH_IN MEMORY("sum", "last", "")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"y\"", "out-link")},
      {"an out-link to an input", SUMS(LINKS("") OUT_LINK("sum", "c")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"c\"", "after the group")},
      {"a boot from its own result", SUMS(LINKS("boot_layer_name: 'y'")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"y\"", "cycle")},
      {"a memory of an outer layer", SUMS(BOTH_IN MEMORY("c", "last", "")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"c\"", "other side")},
      {"a group in itself", SUMS(LINKS("") MEMBER("g")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"g\"", "listed twice")},
      {"a missing boot bias", SUMS(LINKS("boot_bias_parameter_name: 'none'")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"none\"")},
      {"a group in a plain model", DATA("x", 1) GROUP("g"),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"g\"", "sub-model")},
  };
  CHECK_CASES(cases);
}

static void refuse_deep_nesting(void) {
  const char *config = "type: 'recurrent_nn' " DATA("x", 1)
      SUB_MODEL("root", MEMBER("x") MEMBER("g0"), SLOT("x") OUTPUT("x"));
  for (int i = 0; i < 20; i++) {
    config =
        pool_printf("%s" GROUP("g%d") SUB_MODEL("g%d", MEMBER("g%d"), ""), config, i, i, i + 1);
  }
  CHECK_CASE(&((layer_case){"twenty deep", config,
                            REFUSED_MODEL(kPD_OUT_OF_RANGE, "\"g8\"", "limit of 8")}));
}

TEST_SUITE(groups, TEST(run_along_sequences), TEST(refuse_batches), TEST(refuse_models),
           TEST(refuse_deep_nesting))
