// Cases of the kind `optimizer`. The original's Adagrad climbs, so there the recording is checked
// against that formula, and the library against the same formula with its sign corrected.
#include <math.h>
#include <paddle/optimizer/optimizer.h>
#include <stdlib.h>

#include "capi/optimizer/messages.pb-c.h"
#include "tests/golden/fault.h"
#include "tests/golden/runners.h"

enum { ADAGRAD = 3, LINEAR_POLICY = 1, CLIMBING = 1, DESCENDING = -1 };

static void *allocate(void *context, size_t size) {
  (void)context;
  return pool_alloc(size, 1);
}

static void keep(void *context, void *memory) { (void)context, (void)memory; }

static ProtobufCAllocator from_pool = {allocate, keep, NULL};

static Pd__OptimizerState *unpack_state(byte_span bytes) {
  return pd__optimizer_state__unpack(&from_pool, bytes.size, bytes.data);
}

static reals numbers_of(const Pd__TextTensor *tensor) {
  size_t count = tensor ? tensor->n_content : 0;
  double *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) {
    ProtobufCBinaryData text = tensor->content[i];
    values[i] = strtod(pool_printf("%.*s", (int)text.len, (const char *)text.data), NULL);
  }
  return (reals){values, count};
}

static reals step_of(reals steps, size_t step, size_t count) {
  return (reals){steps.data + step * count, count};
}

// A run of the optimizer from after step `first`, with the weights that each later step must give.
typedef struct {
  size_t first;
  byte_span state;
  reals start, squares, weights;
} stretch;

static reals adagrad_weights(const recorded_optimizer *o, const Pd__OptimizerConfig *config,
                             stretch s, int sign) {
  size_t count = o->start.count;
  double *all = pool_alloc(s.weights.count, sizeof *all), decay = config->adagrad->decay;
  for (size_t i = 0; i < count; i++) {
    double weight = s.start.data[i], squares = s.squares.count > 0 ? s.squares.data[i] : 0;
    for (size_t step = s.first; step < o->steps; step++) {
      const Pd__RateConfig *linear = config->linear_lr;
      double g = o->gradients.data[step * count + i];
      double rate = config->lr_policy != LINEAR_POLICY
                        ? config->const_lr->learning_rate
                        : fmax(linear->learning_rate - linear->lr_decay_a * (double)(step + 1),
                               linear->lr_decay_b);
      squares += g * g;
      weight += sign * rate * (g / sqrt(squares + config->adagrad->epsilon) + decay * weight);
      all[(step - s.first) * count + i] = weight;
    }
  }
  return (reals){all, s.weights.count};
}

static const char *state_mismatch(paddle_optimizer *optimizer, byte_span recorded, reals weights,
                                  tolerance allowed) {
  const char *bytes = NULL;
  int size = paddle_optimizer_get_state(optimizer, &bytes);
  if (size < 0) return paddle_last_error();
  const Pd__OptimizerState *got = unpack_state((byte_span){(unsigned char *)bytes, (size_t)size});
  const Pd__OptimizerState *want = unpack_state(recorded);
  free((void *)bytes);
  if (!got || !want || !got->lr_state || !want->lr_state) return "it cannot be read";
  const Pd__RateConfig *a = got->lr_state, *b = want->lr_state;
  if (got->num_sample_passed != want->num_sample_passed || a->learning_rate != b->learning_rate ||
      a->lr_decay_a != b->lr_decay_a || a->lr_decay_b != b->lr_decay_b) {
    return "its step count or rate differs";
  }
  const char *fault = list_mismatch(numbers_of(got->parameter), weights, allowed);
  if (!fault) fault = list_mismatch(numbers_of(got->first), numbers_of(want->first), allowed);
  if (!fault) fault = list_mismatch(numbers_of(got->second), numbers_of(want->second), allowed);
  return fault ? fault : list_mismatch(numbers_of(got->third), numbers_of(want->third), allowed);
}

static float *as_floats(reals values) {
  float *floats = pool_alloc(values.count, sizeof *floats);
  for (size_t i = 0; i < values.count; i++) floats[i] = (float)values.data[i];
  return floats;
}

static const char *step_fault(paddle_optimizer *optimizer, const recording *c, stretch s,
                              size_t step) {
  const recorded_optimizer *o = &c->optimizer;
  size_t count = o->start.count;
  void *buffer = NULL;
  if (paddle_update_parameter(optimizer, PADDLE_ELEMENT_TYPE_FLOAT32,
                              as_floats(step_of(o->gradients, step, count)), (int)(4 * count)) ||
      paddle_optimizer_get_weights(optimizer, &buffer) != (int)count) {
    return paddle_last_error();
  }
  double *got = pool_alloc(count, sizeof *got);
  for (size_t i = 0; i < count; i++) got[i] = ((const float *)buffer)[i];
  reals want = step_of(s.weights, step - s.first, count);
  const char *fault = list_mismatch((reals){got, count}, want, c->allowed);
  byte_span state = o->states[step + 1];
  if (fault || s.first > 0 || !state.data) return fault;
  return within("state", state_mismatch(optimizer, state, want, c->allowed));
}

static const char *stretch_fault(const recording *c, stretch s) {
  const recorded_optimizer *o = &c->optimizer;
  const Pd__OptimizerConfig *config =
      pd__optimizer_config__unpack(&from_pool, o->config.size, o->config.data);
  if (s.weights.count != (o->steps - s.first) * o->start.count) return "the lists' sizes disagree";
  if (config && config->optimizer == ADAGRAD) {
    if (!config->adagrad ||
        !(config->lr_policy == LINEAR_POLICY ? config->linear_lr : config->const_lr)) {
      return "the config leaves settings of Adagrad out";
    }
    const char *fault =
        list_mismatch(adagrad_weights(o, config, s, CLIMBING), s.weights, c->allowed);
    if (fault) return within("the original's formula", fault);
    s.weights = adagrad_weights(o, config, s, DESCENDING);
  }
  float *buffer = s.state.data ? pool_alloc(o->start.count, sizeof *buffer) : as_floats(s.start);
  paddle_optimizer *optimizer = paddle_create_optimizer(
      o->config.data, (int)o->config.size, PADDLE_ELEMENT_TYPE_FLOAT32, buffer,
      (int)(4 * o->start.count), (const char *)s.state.data, (int)s.state.size);
  const char *fault = optimizer ? NULL : paddle_last_error();
  for (size_t step = s.first; step < o->steps && !fault; step++) {
    fault = within(pool_printf("step %zu", step + 1), step_fault(optimizer, c, s, step));
  }
  paddle_release_optimizer(optimizer);
  return fault;
}

const char *run_optimizer_case(const recording *c) {
  const recorded_optimizer *o = &c->optimizer;
  const char *fault = stretch_fault(c, (stretch){.start = o->start, .weights = o->weights});
  if (fault || !o->resumed.data) return fault;
  byte_span bytes = o->states[o->resumed_after];
  const Pd__OptimizerState *state = bytes.data ? unpack_state(bytes) : NULL;
  if (!state) return "there is no state to resume from";
  stretch s = {o->resumed_after, bytes, numbers_of(state->parameter), numbers_of(state->first),
               o->resumed};
  if (s.start.count != o->start.count) return "the state has another size";
  return within("resumed", stretch_fault(c, s));
}
