// What a training machine with a group does from batch to batch, and beside other machines.
#include <math.h>

#include "tests/gradients/scopes.h"
#include "tests/handles/failing_malloc.h"

#define SCORED(layer) DATA("label", 3) LAYER("cost", "square_error", 1, INPUT(layer) INPUT("label"))
#define WITH_LABELS(cols) .in = {{FOUR_SAMPLES(cols)}, {7, 3}}

static paddle_error try_batch(paddle_gradient_machine machine, const layer_case *c) {
  paddle_arguments args = make_inputs(c, false);
  paddle_error error = paddle_gradient_machine_forward_backward(machine, args, args, NULL, NULL);
  paddle_arguments_destroy(args);
  return error;
}

static reals batch_gradient(paddle_gradient_machine machine, const layer_case *c,
                            const char *name) {
  EXPECT_OK(paddle_gradient_machine_clear_gradients(machine));
  EXPECT_OK(try_batch(machine, c));
  return parameter_gradient(machine, name);
}

static reals fresh_gradient(const layer_case *c, const char *name) {
  paddle_gradient_machine machine = make_training_machine(c, test_use_gpu());
  reals gradient = batch_gradient(machine, c, name);
  paddle_gradient_machine_destroy(machine);
  return gradient;
}

// Values that are all 0 agree with nothing.
static bool agree(reals a, reals b) {
  double most = 0;
  for (size_t i = 0; i < b.count; i++) most = fmax(most, fabs(b.data[i]));
  bool same = a.count == b.count && most > 0;
  for (size_t i = 0; same && i < a.count; i++) same = fabs(a.data[i] - b.data[i]) < 1e-5 * most;
  return same;
}

#define CELL ACTIVATION("tanh") "active_gate_type: 'sigmoid' active_state_type: 'tanh' "

static void steps_of_a_cell_equal_the_whole_layer(void) {
  static const char *const directions[] = {"reversed: false", "reversed: true"};
  for (size_t i = 0; i < COUNT_OF(directions); i++) {
    const char *links = pool_printf(RNN_LINKS("") OUT_LINK("h@g", "y") "%s", directions[i]);
    reals bias = seeded(21, 5);
    const layer_case lstm = {
        "lstmemory",
        pool_printf(DATA("x", 12) LAYER("y", "lstmemory", 3, WEIGHTED("x", "w") BIAS("b") CELL "%s")
                        SCORED("y") PARAMETER("w", 36) PARAMETER("b", 21),
                    directions[i]),
        .weights = {{"b", bias}}, WITH_LABELS(12)};
    const layer_case lstm_steps = {
        "lstm_step",
        SCOPED(DATA("x", 12) GROUP("g") SCATTER("x@g", 12) AGENT("last@g", 3)
                   AGENT("old state@g", 3)
                       LAYER("fed back@g", "fc", 12, WEIGHTED("last@g", "w") BIAS("b"))
                           LAYER("gates@g", "addto", 12, INPUT("x@g") INPUT("fed back@g"))
                               LAYER("h@g", "lstm_step", 3,
                                     INPUT("gates@g") INPUT("old state@g") BIAS("peepholes") CELL)
                                   LAYER("state@g", "get_output", 3,
                                         INPUT_WITH("h@g", "input_layer_argument: 'state'"))
                                       GATHER("y", 3) SCORED("y") PARAMETER("w", 36)
                                           PARAMETER("b", 12) PARAMETER("peepholes", 9),
               pool_printf("%s " MEMORY("state@g", "old state@g", ""), links)),
        .weights = {{"b", {bias.data, 12}}, {"peepholes", {bias.data + 12, 9}}}, WITH_LABELS(12)};
    reals whole = fresh_gradient(&lstm, "b");
    CU_ASSERT(agree(input_gradient_of(&lstm_steps, 0), input_gradient_of(&lstm, 0)));
    CU_ASSERT(agree(fresh_gradient(&lstm_steps, "w"), fresh_gradient(&lstm, "w")));
    CU_ASSERT(agree(fresh_gradient(&lstm_steps, "b"), (reals){whole.data, 12}));
    CU_ASSERT(agree(fresh_gradient(&lstm_steps, "peepholes"), (reals){whole.data + 12, 9}));

    const layer_case gru = {"gated_recurrent",
                            pool_printf(DATA("x", 9) LAYER("y", "gated_recurrent", 3,
                                                           WEIGHTED("x", "w") BIAS("b") CELL "%s")
                                            SCORED("y") PARAMETER("w", 27) PARAMETER("b", 9),
                                        directions[i]),
                            WITH_LABELS(9)};
    const layer_case gru_steps = {
        "gru_step",
        SCOPED(DATA("x", 9) GROUP("g") SCATTER("x@g", 9) AGENT("last@g", 3)
                   LAYER("h@g", "gru_step", 3, WEIGHTED("x@g", "w") INPUT("last@g") BIAS("b") CELL)
                       GATHER("y", 3) SCORED("y") PARAMETER("w", 27) PARAMETER("b", 9),
               links),
        WITH_LABELS(9)};
    CU_ASSERT(agree(input_gradient_of(&gru_steps, 0), input_gradient_of(&gru, 0)));
    CU_ASSERT(agree(fresh_gradient(&gru_steps, "w"), fresh_gradient(&gru, "w")));
    CU_ASSERT(agree(fresh_gradient(&gru_steps, "b"), fresh_gradient(&gru, "b")));
  }
}

// One sample of `steps` rows. The static input is a learned function of them all, and as long.
static layer_case one_sample(size_t steps) {
  int *starts = pool_alloc(2, sizeof *starts);
  starts[1] = (int)steps;
  return (layer_case){"one sample",
                      SCOPED(RNN(LAYER("all", "fc", 3, WEIGHTED("x", "e")),
                                 AGENT("all@g", 3) LAYER("end@g", "seqlastins", 3, INPUT("all@g"))
                                     LAYER("sum@g", "addto", 3, INPUT("h@g") INPUT("end@g")))
                                 SCORED("y") PARAMETER("e", 6),
                             RNN_LINKS("") STATIC_INPUT("all@g", "all") OUT_LINK("sum@g", "y")),
                      .in = {{steps, 2, .starts = {starts, 2}}, {steps, 3}}};
}

static void expect_fresh(paddle_gradient_machine machine, const layer_case *c, const char *when) {
  EXPECT(agree(batch_gradient(machine, c, "u"), fresh_gradient(c, "u")) &&
             agree(parameter_gradient(machine, "e"), fresh_gradient(c, "e")),
         "%s", when);
}

static void earlier_calls_leave_no_trace(void) {
  layer_case shorter = one_sample(2), longer = one_sample(5), ragged = longer;
  ragged.in[0] = (slot){7, 2, .starts = INTS(0, 2, 3, 6, 7)};
  ragged.in[1] = (slot){7, 3};
  paddle_gradient_machine machine = make_training_machine(&longer, test_use_gpu());
  expect_fresh(machine, &shorter, "at first");
  expect_fresh(machine, &longer, "with more steps");
  expect_fresh(machine, &ragged, "with fewer steps and more samples");
  CU_ASSERT(run_batch(machine, &ragged) != NULL);
  expect_fresh(machine, &longer, "after a test batch");
  EXPECT_OK(paddle_gradient_machine_release_layer_output(machine));
  expect_fresh(machine, &longer, "after a release");
  longer.weights[0] = (weight){"u", seeded(9, 1)};
  byte_span weights = joined_weights(&longer);
  EXPECT_OK(
      paddle_gradient_machine_load_parameter_from_buffer(machine, weights.data, weights.size));
  expect_fresh(machine, &longer, "after a load");
  paddle_gradient_machine_destroy(machine);
}

static size_t bytes_to_train(size_t steps) {
  layer_case c = one_sample(steps);
  paddle_gradient_machine machine = make_training_machine(&c, false);
  paddle_arguments in = make_inputs(&c, false), out = paddle_arguments_create_none();
  size_t before = bytes_allocated();
  EXPECT_OK(paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL));
  size_t bytes = bytes_allocated() - before, count = allocations_made();
  EXPECT_OK(paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL));
  CU_ASSERT(allocations_made() == count);
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
  paddle_gradient_machine_destroy(machine);
  return bytes;
}

// A copy of the static input for each step, or of its gradient, would grow with the square.
static void memory_is_linear_and_used_again(void) {
  size_t few = bytes_to_train(64), many = bytes_to_train(512);
  EXPECT(few > 0 && many < 9 * few, "%zu and %zu bytes", few, many);
}

static void a_lack_of_memory_spoils_nothing(void) {
  if (test_use_gpu()) return;  // the stand-in allocates on the host
  layer_case c = one_sample(2);
  reals want = fresh_gradient(&c, "e");
  paddle_arguments in = make_inputs(&c, false), out = paddle_arguments_create_none();
  bool failed = true;
  for (int successes = 0; failed; successes++) {
    const void *mark = pool_mark();
    paddle_gradient_machine machine = make_training_machine(&c, false);
    fail_allocation_after(successes);
    paddle_error error = paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL);
    failed = stop_failing_allocations();
    CU_ASSERT(error == (failed ? kPD_UNDEFINED_ERROR : kPD_NO_ERROR));
    if (failed) EXPECT_OK(try_batch(machine, &c));
    EXPECT(agree(parameter_gradient(machine, "e"), want), "after %d allocations", successes);
    paddle_gradient_machine_destroy(machine);
    pool_release(mark);
  }
  paddle_arguments_destroy(in);
  paddle_arguments_destroy(out);
}

static void each_step_moves_the_statistics(void) {
  const reals moved = REALS(1, 2, 3);  // the first is 0.9 * (0.1 * 10) + 0.1 * 1
  layer_case c = {"statistics",
                  SCOPED(DATA("x", 3) GROUP("g") SCATTER("x@g", 3) NORMALIZED("h@g", "x@g")
                             GATHER("y", 3) SCORED("y"),
                         IN_LINK("x", "x@g") OUT_LINK("h@g", "y")),
                  .weights = {{"mean", REALS(0, 0, 0)}},
                  .in = {{2, 3, REALS(10, 20, 30, 1, 2, 3), .starts = INTS(0, 2)}, {2, 3}}};
  paddle_gradient_machine machine = make_training_machine(&c, test_use_gpu());
  EXPECT_OK(try_batch(machine, &c));
  CU_ASSERT(agree(parameter_values(machine, "mean"), moved));
  c.in[1].value = (reals)REALS(0, 0, 0, 0, 0, NAN);
  CU_ASSERT(try_batch(machine, &c) == kPD_OUT_OF_RANGE);
  CU_ASSERT(agree(parameter_values(machine, "mean"), moved));
  paddle_gradient_machine_destroy(machine);
}

static void a_generator_runs_as_in_a_test(void) {
  const layer_case c = {
      "a generator",
      SCOPED(
          DATA("x", 2) LAYER("boot", "fc", 3, WEIGHTED("x", "w")) GROUP("g") AGENT("last@g", 3)
              LAYER("h@g", "fc", 3, WEIGHTED("last@g", "u") ACTIVATION("softmax") "drop_rate: 0.5")
                  LAYER("best@g", "maxid", 3, INPUT("h@g") "beam_size: 1")
                      LAYER("end@g", "eos_id", 2, INPUT("best@g") "eos_id: 9") GATHER("words", 3)
                          GATHER("y", 3) LAYER("last", "seqlastins", 3, INPUT("y"))
                              LAYER("sum", "fc", 3, WEIGHTED("last", "v")) SCORED("sum")
                                  RNN_WEIGHTS PARAMETER("v", 9),
          MEMORY("h@g", "last@g", BOOT("boot")) OUT_LINK("best@g", "words") OUT_LINK(
              "h@g", "y") "generator { eos_layer_name: 'end@g' beam_size: 1 max_num_frames: 3 }"),
      .in = {{2, 2}, {2, 3}}};
  layer_case in_training = c;
  const slot *tested = run_case(&c);
  if (!tested) return;
  in_training.train = true;
  in_training.out[0] = tested[0];
  paddle_gradient_machine machine = make_training_machine(&c, test_use_gpu());
  CHECK_BATCH(machine, &in_training);
  reals after = batch_gradient(machine, &c, "v");
  reals inside = parameter_gradient(machine, "u"), before = parameter_gradient(machine, "w");
  for (size_t i = 0; i < inside.count; i++) CU_ASSERT(after.data[i] != 0 && inside.data[i] == 0);
  for (size_t i = 0; i < before.count; i++) CU_ASSERT(before.data[i] == 0);
  paddle_gradient_machine_destroy(machine);
}

TEST_SUITE(group_machines, TEST(steps_of_a_cell_equal_the_whole_layer),
           TEST(earlier_calls_leave_no_trace), TEST(memory_is_linear_and_used_again),
           TEST(a_lack_of_memory_spoils_nothing), TEST(each_step_moves_the_statistics),
           TEST(a_generator_runs_as_in_a_test))
