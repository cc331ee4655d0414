// The legacy optimizer API, beyond what its recorded cases show.
#include <math.h>
#include <paddle/optimizer/optimizer.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/harness.h"

// Several pieces, the last of them short.
enum { COUNT = 2500, BYTES = COUNT * sizeof(float) };

#define FLOATS PADDLE_ELEMENT_TYPE_FLOAT32
#define HALF "\0\0\0\0\0\0\xe0\x3f"
#define ONE "\0\0\0\0\0\0\xf0\x3f"
#define BYTES_OF(text) \
  { text, sizeof(text) - 1 }

typedef struct {
  const char *data;
  int size;
} message;

static const message momentum = BYTES_OF("\x1a\x0a\xa9\x01" HALF), adadelta = BYTES_OF("\x08\x02"),
                     adagrad = BYTES_OF("\x08\x03"),
                     adam = BYTES_OF("\x08\x04\x32\x14\xc9\x02" HALF "\xd1\x02" HALF),
                     nothing = {NULL, 0};

static paddle_optimizer *create(message config, void *buffer, int bytes, message state) {
  return paddle_create_optimizer((const unsigned char *)config.data, config.size, FLOATS, buffer,
                                 bytes, state.data, state.size);
}

static void fill(float *values, uint64_t seed) {
  for (size_t i = 0; i < COUNT; i++) values[i] = (float)test_random(&seed, -1, 1);
}

static void step(paddle_optimizer *o, uint64_t seed) {
  static float gradient[COUNT];
  fill(gradient, seed);
  EXPECT(paddle_update_parameter(o, FLOATS, gradient, BYTES) == 0, "%s", paddle_last_error());
}

static message state_of(paddle_optimizer *o) {
  message state = {NULL, 0};
  state.size = paddle_optimizer_get_state(o, &state.data);
  return state;
}

static void a_state_loses_nothing(void) {
  const message configs[] = {nothing, momentum, adadelta, adagrad, adam};
  static float whole[COUNT], resumed[COUNT];
  for (size_t i = 0; i < COUNT_OF(configs); i++) {
    fill(whole, 1);
    paddle_optimizer *first = create(configs[i], whole, BYTES, nothing);
    step(first, 2);
    message state = state_of(first);
    paddle_optimizer *second = create(configs[i], resumed, BYTES, state);
    step(first, 3);
    step(second, 3);
    // A double build keeps more of its accumulators than a state holds.
    float allowed = sizeof(paddle_real) == sizeof(float) ? 0 : 1e-6f;
    size_t wrong = 0;
    for (size_t j = 0; j < COUNT; j++) wrong += !(fabsf(whole[j] - resumed[j]) <= allowed);
    EXPECT(wrong == 0, "method %zu: %zu weights differ", i, wrong);
    free((void *)state.data);
    paddle_release_optimizer(first);
    paddle_release_optimizer(second);
  }
}

static void adagrad_descends_in_an_unaligned_buffer(void) {
  static float weights[COUNT], gradient[COUNT], got[COUNT];
  static char odd[BYTES + 1];
  fill(weights, 1);
  fill(gradient, 2);
  paddle_optimizer *o = create(adagrad, memcpy(odd + 1, weights, BYTES), BYTES, nothing);
  step(o, 2);
  memcpy(got, odd + 1, BYTES);
  for (size_t i = 0; i < COUNT; i++) {
    double g = gradient[i], want = (double)weights[i] - g / sqrt(g * g + 1e-5);
    if (!EXPECT(fabs((double)got[i] - want) < 1e-6, "weight %zu", i)) break;
  }
  paddle_release_optimizer(o);
}

static void adam_leaves_a_weight_without_gradient(void) {
  float weight = 3, zero = 0;
  paddle_optimizer *o = create(adam, &weight, sizeof weight, nothing);
  EXPECT(paddle_update_parameter(o, FLOATS, &zero, sizeof zero) == 0 && weight == 3, "the weight");
  paddle_release_optimizer(o);
}

static void an_empty_state_is_none(void) {
  float weight = 3, one = 1;
  paddle_optimizer *o =
      create((message)BYTES_OF("\x62\x09\x09" HALF), &weight, sizeof weight, (message){"", 0});
  EXPECT(paddle_update_parameter(o, FLOATS, &one, sizeof one) == 0 && weight == 2.5F, "the rate");
  paddle_release_optimizer(o);
}

static void expect_refusal(message config, int bytes, message state, const char *words) {
  float buffer[] = {7, 7, 7};
  paddle_optimizer *o = create(config, buffer, bytes, state);
  EXPECT(!o && strstr(paddle_last_error(), words), "'%s' is not in: %s", words,
         paddle_last_error());
  EXPECT(buffer[0] == 7 && buffer[1] == 7, "%s: the buffer changed", words);
  paddle_release_optimizer(o);
}

static void bad_configs_and_states_are_refused(void) {
  float weights[] = {1.5F, 2.5F};
  paddle_optimizer *o = create(adam, weights, sizeof weights, nothing);
  message state = state_of(o);
  expect_refusal((message)BYTES_OF("\x32\x7f"), 8, nothing, "no binary OptimizerConfig");
  expect_refusal((message)BYTES_OF("\x08\x04\x32\x0a\xc9\x02" ONE), 8, nothing, "beta_1 is 1");
  expect_refusal((message){NULL, 3}, 8, nothing, "config_proto is NULL");
  expect_refusal(adam, -4, nothing, "-4");
  expect_refusal(adam, 12, state, "has 2 values, and the buffer has 3");
  expect_refusal(adam, 4, state, "has 2 values, and the buffer has 1");
  expect_refusal(adagrad, 8, state, "another method's");
  expect_refusal(adadelta, 8, state, "another method's");
  for (int size = 1; size < state.size; size++)
    expect_refusal(adam, 8, (message){state.data, size}, "state");
  char *digit = memmem(state.data, (size_t)state.size, "2.5", 3);
  if (digit) digit[1] = ',';
  expect_refusal(adam, 8, state, "value 1 of the state's parameter");
  EXPECT(!paddle_create_optimizer(NULL, 0, PADDLE_ELEMENT_TYPE_FLOAT64, weights, 8, NULL, 0),
         "doubles");
  free((void *)state.data);
  paddle_release_optimizer(o);
}

static void bad_steps_change_nothing(void) {
  float weights[] = {1, 2}, gradient[] = {1, 1, 100};
  void *buffer = NULL;
  const char *state = NULL;
  paddle_optimizer *o = create(nothing, weights, sizeof weights, nothing);
  const int refused[] = {paddle_update_parameter(o, FLOATS, gradient, 7),
                         paddle_update_parameter(o, FLOATS, NULL, 8),
                         paddle_update_parameter(o, PADDLE_ELEMENT_TYPE_INT32, gradient, 8),
                         paddle_update_parameter(NULL, FLOATS, gradient, 8),
                         paddle_optimizer_get_weights(NULL, &buffer),
                         paddle_optimizer_get_weights(o, NULL),
                         paddle_optimizer_get_state(NULL, &state),
                         paddle_optimizer_get_state(o, NULL)};
  for (size_t i = 0; i < COUNT_OF(refused); i++) EXPECT(refused[i] == PADDLE_ERROR, "call %zu", i);
  EXPECT(paddle_update_parameter(o, FLOATS, gradient, sizeof gradient) == 0, "a longer gradient");
  EXPECT(weights[0] == 0 && weights[1] == 1, "one step was taken");
  EXPECT(paddle_optimizer_get_weights(o, &buffer) == 2 && buffer == weights, "the buffer");
  EXPECT(!paddle_release_optimizer(o) && !paddle_release_optimizer(NULL), "the release");
}

// Written by release 0.1 after one step, and never made again.
static void frozen_states_open_and_are_written_alike(void) {
  const struct {
    message config;
    float weight;
    message state;
  } cases[] = {{momentum, 1.0f,
                BYTES_OF("\x0a\x05\x08\x04\x12\x01\x31\x12\x06\x08\x04\x12\x02\x2d\x32\xaa\x06\x09"
                         "\x09\x00\x00\x00\x00\x00\x00\xf0\x3f\xc1\x06\x00\x00\x00\x00\x00\x00\xf0"
                         "\x3f")},
               {adadelta, 2.990000009536743f,
                BYTES_OF("\x0a\x0e\x08\x04\x12\x0a\x32\x2e\x39\x39\x30\x30\x30\x30\x30\x31\x12\x0f"
                         "\x08\x04\x12\x0b\x30\x2e\x34\x30\x30\x30\x30\x30\x30\x30\x36\x1a\x12\x08"
                         "\x04\x12\x0e\x39\x2e\x39\x39\x39\x37\x35\x30\x35\x35\x65\x2d\x30\x36\x22"
                         "\x11\x08\x04\x12\x0d\x30\x2e\x30\x30\x39\x39\x39\x39\x38\x37\x34\x39\x38"
                         "\xaa\x06\x09\x09\x00\x00\x00\x00\x00\x00\xf0\x3f\xc1\x06\x00\x00\x00\x00"
                         "\x00\x00\xf0\x3f")},
               {adagrad, 2.0000011920928955f,
                BYTES_OF("\x0a\x0e\x08\x04\x12\x0a\x32\x2e\x30\x30\x30\x30\x30\x31\x31\x39\x12\x05"
                         "\x08\x04\x12\x01\x34\xaa\x06\x09\x09\x00\x00\x00\x00\x00\x00\xf0\x3f\xc1"
                         "\x06\x00\x00\x00\x00\x00\x00\xf0\x3f")},
               {adam, 2.0f,
                BYTES_OF("\x0a\x05\x08\x04\x12\x01\x32\x12\x05\x08\x04\x12\x01\x31\x1a\x05\x08\x04"
                         "\x12\x01\x32\xaa\x06\x09\x09\x00\x00\x00\x00\x00\x00\xf0\x3f\xc1\x06\x00"
                         "\x00\x00\x00\x00\x00\xf0\x3f")}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    float weight = 0;
    paddle_optimizer *o = create(cases[i].config, &weight, sizeof weight, cases[i].state);
    message again = state_of(o);
    EXPECT(weight == cases[i].weight && again.size == cases[i].state.size &&
               memcmp(again.data, cases[i].state.data, (size_t)again.size) == 0,
           "method %zu", i);
    free((void *)again.data);
    paddle_release_optimizer(o);
  }
}

TEST_SUITE(optimizer, TEST(frozen_states_open_and_are_written_alike), TEST(a_state_loses_nothing),
           TEST(adagrad_descends_in_an_unaligned_buffer),
           TEST(adam_leaves_a_weight_without_gradient), TEST(an_empty_state_is_none),
           TEST(bad_configs_and_states_are_refused), TEST(bad_steps_change_nothing))
