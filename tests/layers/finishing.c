// Activations and dropout, and the layers that only pass ids or nothing on.
#include <math.h>

#include "tests/layers/support.h"

#define FINISHED(size, fields) DATA("x", size) LAYER("y", "addto", size, fields INPUT("x"))

static void activate(void) {
  const layer_case cases[] = {
      {"mkldnn_relu", FINISHED(2, ACTIVATION("mkldnn_relu")), .in = {{1, 2, REALS(-1, 2)}},
       .out = {{1, 2, REALS(0, 2)}}},
      {"mkldnn_elu", FINISHED(2, ACTIVATION("mkldnn_elu")), .in = {{1, 2, REALS(-1, 2)}},
       .out = {{1, 2, REALS(0, 2)}}},
      {"mkldnn_tanh", FINISHED(2, ACTIVATION("mkldnn_tanh")), .in = {{1, 2, REALS(-1, 2)}},
       .out = {{1, 2, REALS(tanh(-1), tanh(2))}}},
      {"mkldnn_softmax", FINISHED(2, ACTIVATION("mkldnn_softmax")),
       .in = {{1, 2, REALS(0, log(3))}}, .out = {{1, 2, REALS(0.25, 0.75)}}},
      {"an empty sequence's softmax", FINISHED(1, ACTIVATION("sequence_softmax")),
       .in = {{3, 1, REALS(0, log(3), 5), .starts = INTS(0, 2, 2, 3)}},
       .out = {{3, 1, REALS(0.25, 0.75, 1)}}},
      {"no sequence to take a softmax over", FINISHED(1, ACTIVATION("sequence_softmax")),
       .in = {{3, 1}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "\"y\"", "start positions")},
      {"a wide sequence_softmax", FINISHED(2, ACTIVATION("sequence_softmax")),
       .in = {{1, 2, .starts = INTS(0, 1)}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 wide", "needs 1")},
      {"a drop rate above 1", FINISHED(2, "drop_rate: 1.5 "),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "1.5")},
  };
  CHECK_CASES(cases);
}

static void drop_at_random_in_training(void) {
  enum { COUNT = 4000 };
  const layer_case c = {"dropout", FINISHED(4000, "drop_rate: 0.25 "),
                        .in = {{1, COUNT, seeded_in(COUNT, 1, 1, 2)}}, .train = true};
  const slot *first = run_case(&c), *second = run_case(&c);
  if (!first || !second) return;
  size_t dropped = 0, kept = 0, both_dropped = 0;
  for (size_t i = 0; i < COUNT; i++) {
    dropped += first->value.data[i] == 0;
    kept += first->value.data[i] == c.in->value.data[i];
    both_dropped += first->value.data[i] == 0 && second->value.data[i] == 0;
  }
  EXPECT(dropped + kept == COUNT, "what is kept is not rescaled");
  // Five standard deviations.
  EXPECT(dropped > 863 && dropped < 1137, "%zu dropped", dropped);
  EXPECT(both_dropped > 173 && both_dropped < 327, "%zu dropped twice", both_dropped);
}

static void pass_things_on(void) {
  const layer_case cases[] = {
      {"print", DATA("x", 2) DATA("n", 9) LAYER("p", "print", 0, INPUT("x") INPUT("n")) OUTPUT("x"),
       .in = {{1, 2, REALS(1, 2)}, {.ids = INTS(1, 2, 3)}}, .out = {{1, 2, REALS(1, 2)}}},
      {"print gives nothing to read",
       DATA("x", 2) LAYER("p", "print", 2, INPUT("x")) LAYER("y", "addto", 2, INPUT("p")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"p\" gives nothing")},
      {"the first maximum", DATA("x", 3) LAYER("y", "maxid", 3, INPUT("x")),
       .in = {{2, 3, REALS(1, 5, 5, 2, 2, 2)}}, .out = {{.ids = INTS(1, 0)}}},
      {"ends among several ids to a row",
       DATA("x", 3) LAYER("m", "maxid", 3, INPUT("x") "beam_size: 2")
           LAYER("y", "eos_id", 2, INPUT("m") "eos_id: 2"),
       .in = {{2, 3, REALS(1, 2, 3, 3, 1, 2), .starts = INTS(0, 2)}},
       .out = {{.ids = INTS(1, 0, 0, 1)}}},
      {"a second output that is not there",
       DATA("x", 2) LAYER("y", "get_output", 2, INPUT_WITH("x", "input_layer_argument: 'state'")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"x\"", "\"state\"")},
  };
  CHECK_CASES(cases);
}

TEST_SUITE(finishing, TEST(activate), TEST(drop_at_random_in_training), TEST(pass_things_on))
