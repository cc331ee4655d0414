// Recurrent layers against their formulas, worked one sequence and one row at a time.
#include <math.h>

#include "tests/layers/support.h"

enum { MOST = 40 };

typedef struct {
  size_t size;
  const double *weights, *bias;
  double hidden[MOST], memory[MOST];
} cell;

static double logistic(double x) { return 1 / (1 + exp(-x)); }

static double column_product(const double *row, const double *matrix, size_t depth, size_t width,
                             size_t col) {
  double sum = 0;
  for (size_t k = 0; k < depth; k++) sum += row[k] * matrix[k * width + col];
  return sum;
}

static void softsign_step(cell *c, const double *x) {
  const cell before = *c;
  for (size_t j = 0; j < c->size; j++) {
    double z = x[j] + c->bias[j] + column_product(before.hidden, c->weights, c->size, c->size, j);
    c->hidden[j] = z / (1 + fabs(z));
  }
}

static void lstm_step(cell *c, const double *x) {
  size_t n = c->size;
  double z[4 * MOST] = {0};
  for (size_t j = 0; j < 4 * n; j++) {
    z[j] = x[j] + c->bias[j] + column_product(c->hidden, c->weights, n, 4 * n, j);
  }
  for (size_t j = 0; j < n; j++) {
    double old = c->memory[j];
    c->memory[j] = tanh(z[j]) * logistic(z[n + j] + old * c->bias[4 * n + j]) +
                   old * logistic(z[2 * n + j] + old * c->bias[5 * n + j]);
    c->hidden[j] = logistic(z[3 * n + j] + c->memory[j] * c->bias[6 * n + j]) * tanh(c->memory[j]);
  }
}

static void gru_step(cell *c, const double *x) {
  size_t n = c->size;
  double gates[2 * MOST] = {0}, reset[MOST];
  for (size_t j = 0; j < 2 * n; j++) {
    gates[j] = logistic(x[j] + c->bias[j] + column_product(c->hidden, c->weights, n, 2 * n, j));
  }
  for (size_t j = 0; j < n; j++) reset[j] = gates[n + j] * c->hidden[j];
  for (size_t j = 0; j < n; j++) {
    double product = column_product(reset, c->weights + 2 * n * n, n, n, j);
    c->hidden[j] += gates[j] * (tanh(x[2 * n + j] + c->bias[2 * n + j] + product) - c->hidden[j]);
  }
}

typedef struct {
  const char *type, *activation;
  size_t parts, bias_parts;
  void (*step)(cell *c, const double *x);
} form;

static layer_case make_case(const form *f, size_t n, bool reversed) {
  const char *config = pool_printf(
      "layers { name: 'x' type: 'data' size: %zu } "
      "layers { name: 'y' type: '%s' size: %zu active_type: '%s' reversed: %s " WEIGHTED("x", "w")
          BIAS("b") "active_gate_type: 'sigmoid' active_state_type: 'tanh' } "
      "parameters { name: 'w' size: %zu } parameters { name: 'b' size: %zu }",
      f->parts * n, f->type, n, f->activation, reversed ? "true" : "false", f->parts * n * n,
      f->bias_parts * n);
  return (layer_case){pool_printf("%s of size %zu, reversed %d", f->type, n, reversed), config,
                      .weights = {{"w", seeded_in(f->parts * n * n, 1, -0.25, 0.25)},
                                  {"b", seeded(f->bias_parts * n, 2)}}};
}

static void set_batch(layer_case *c, const form *f, size_t n, bool reversed, ints starts) {
  size_t rows = (size_t)starts.data[starts.count - 1];
  reals x = seeded(rows * f->parts * n, rows);
  double *y = pool_alloc(rows * n, sizeof *y);
  for (size_t s = 0; s + 1 < starts.count; s++) {
    cell state = {n, c->weights[0].values.data, c->weights[1].values.data};
    for (int t = 0; t < starts.data[s + 1] - starts.data[s]; t++) {
      size_t row = (size_t)(reversed ? starts.data[s + 1] - 1 - t : starts.data[s] + t);
      f->step(&state, x.data + row * f->parts * n);
      for (size_t j = 0; j < n; j++) y[row * n + j] = state.hidden[j];
    }
  }
  c->in[0] = (slot){rows, f->parts * n, x, .starts = starts};
  c->out[0] = (slot){rows, n, {y, rows * n}, .starts = starts};
}

// One machine runs all the batches, so state that outlived a call would show.
static void ragged_batches_match_the_formulas(void) {
  static const form forms[] = {{"mkl_packed_recurrent", "softsign", 1, 1, softsign_step},
                               {"lstmemory", "tanh", 4, 7, lstm_step},
                               {"gated_recurrent", "tanh", 3, 3, gru_step}};
  static const size_t sizes[] = {1, 19, MOST};
  const ints batches[] = {INTS(0, 0, 3, 4, 4, 11, 14, 15, 22, 24, 29, 31, 33, 33), INTS(0, 9),
                          INTS(0, 1, 2, 3), INTS(0, 0, 0), INTS(0, 0, 3)};
  for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(sizes) * 2; i++) {
    const form *f = &forms[i / 2 % COUNT_OF(forms)];
    size_t n = sizes[i / 2 / COUNT_OF(forms)];
    layer_case c = make_case(f, n, i % 2);
    paddle_gradient_machine machine = make_machine(&c);
    if (!machine) continue;
    for (size_t b = 0; b < COUNT_OF(batches); b++) {
      set_batch(&c, f, n, i % 2, batches[b]);
      CHECK_BATCH(machine, &c);
    }
    EXPECT_OK(paddle_gradient_machine_destroy(machine));
  }
}

#define LSTM(...) \
  DATA("x", 4)    \
  LAYER("y", "lstmemory", 1, WEIGHTED("x", "w") __VA_ARGS__) PARAMETER("w", 4) PARAMETER("b", 7)
#define STEP(type, width, state_width, ...) \
  DATA("x", width) DATA("s", state_width) LAYER("y", type, 1, __VA_ARGS__)
#define LSTM_STEP(...)                                                          \
  STEP("lstm_step", 4, 1, INPUT("x") INPUT("s") __VA_ARGS__)                    \
  LAYER("c", "get_output", 1, INPUT_WITH("y", "input_layer_argument: 'state'")) \
  PARAMETER("p", 3) OUTPUT("y") OUTPUT("c")

// With linear activations, which is what a config that names none has.
static void worked_steps(void) {
  const layer_case cases[] = {
      {"a softmax that is fed back",
       DATA("x", 2) LAYER("y", "recurrent", 2, WEIGHTED("x", "w") ACTIVATION("softmax"))
           PARAMETER("w", 4),
       .weights = {{"w", REALS(4 * log(2), 0, 0, 0)}},
       .in = {{3, 2, REALS(0, log(3), 0, log(8), 5, 5), .starts = INTS(0, 2, 3)}},
       .out = {{3, 2, REALS(0.25, 0.75, 0.2, 0.8, 0.5, 0.5)}}},
      {"dropout leaves what is fed back whole", LSTM(BIAS("b") "drop_rate: 0.75"),
       .weights = {{"w", REALS(1, 0, 0, 0)}, {"b", REALS(0, 1, 0, 1, 0, 0, 0)}},
       .in = {{2, 4, REALS(8, 0, 0, 0, 4, 0, 0, 0), .starts = INTS(0, 2)}},
       .out = {{2, 1, REALS(2, 3)}}},
      {"an LSTM step without peepholes or dropout", LSTM_STEP("drop_rate: 0.5"),
       .in = {{1, 4, REALS(2, 3, 4, 5)}, {1, 1, REALS(10)}},
       .out = {{1, 1, REALS(230)}, {1, 1, REALS(46)}}},
      {"the output gate peeps at the new memory", LSTM_STEP(BIAS("p")),
       .weights = {{"p", REALS(1, 2, 3)}}, .in = {{1, 4, REALS(2, 3, 4, 5)}, {1, 1, REALS(1)}},
       .out = {{1, 1, REALS(47 * 14)}, {1, 1, REALS(14)}}},
      {"a GRU step without a bias",
       STEP("gru_step", 3, 1, WEIGHTED("x", "w") INPUT("s")) PARAMETER("w", 3),
       .weights = {{"w", REALS(1, 2, 3)}}, .in = {{1, 3, REALS(1, 1, 1)}, {1, 1, REALS(2)}},
       .out = {{1, 1, REALS(2 - 3 * 2 + 3 * 31)}}}};
  CHECK_CASES(cases);
}

#define RECURRENT(type, width, size, ...) \
  DATA("x", width) LAYER("y", type, size, WEIGHTED("x", "w") __VA_ARGS__) PARAMETER("w", 3)

static void refusals(void) {
  const layer_case cases[] = {
      {"an LSTM over plain rows", LSTM(BIAS("b")), .in = {{3, 4}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "start positions")},
      {"starts that stop short", LSTM(BIAS("b")), .in = {{3, 4, .starts = INTS(0, 2)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "3", "2")},
      {"a GRU over plain rows", RECURRENT("gated_recurrent", 3, 1, ""), .in = {{3, 3}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "start positions")},
      {"too few states", LSTM_STEP(""), .in = {{3, 4}, {2, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 rows", "3")},
      {"no bias", LSTM(""), REFUSED_MODEL(kPD_PROTOBUF_ERROR, "bias")},
      {"a bias without peepholes", LSTM(BIAS("w")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "4 values", "7")},
      {"a drop_rate past 1", LSTM(BIAS("b") "drop_rate: 2"),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "drop_rate")},
      {"softmax gates", LSTM(BIAS("b") "active_gate_type: 'softmax'"),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "active_gate_type", "softmax")},
      {"a state activation that cells lack", LSTM(BIAS("b") "active_state_type: 'stanh'"),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "active_state_type", "stanh")},
      {"an LSTM's input to a GRU", RECURRENT("gated_recurrent", 4, 1, ""),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "size 4", "3")},
      {"no units", RECURRENT("gated_recurrent", 3, 0, ""),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "size is 0")},
      {"a wide state", STEP("gru_step", 3, 2, WEIGHTED("x", "w") INPUT("s")) PARAMETER("w", 3),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "\"s\"", "size 2")},
      {"weights that are no square", RECURRENT("recurrent", 2, 2, ""),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "3 values", "4")},
      {"a softmax over the steps", RECURRENT("recurrent", 2, 2, ACTIVATION("sequence_softmax")),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "sequence_softmax")},
      {"a grid", RECURRENT("mdlstmemory", 5, 1, ""),
       REFUSED_MODEL(kPD_NOT_SUPPORTED, "mdlstmemory", "grid")}};
  CHECK_CASES(cases);
}

TEST_SUITE(recurrent, TEST(ragged_batches_match_the_formulas), TEST(worked_steps), TEST(refusals))
