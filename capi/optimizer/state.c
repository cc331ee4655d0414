// The saved state, in which every value is a decimal string.
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "capi/optimizer/messages.pb-c.h"
#include "capi/optimizer/optimizer.h"

enum { TENSORS = 1 + PD_OPT_ACCUMULATORS, LONGEST_NUMBER = 63 };

// "-1.23456789e-38" and its terminator. Nine digits restore any float.
enum { WRITTEN_NUMBER = 16 };

#define BAD_STATE(...) FACE_FAIL(kPD_PROTOBUF_ERROR, __VA_ARGS__)

// The program's locale may write a comma for the point. Gives the one to go back to, or NULL.
static locale_t use_plain_numbers(void) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
  return plain ? uselocale(plain) : NULL;
}

static paddle_error restore_locale(locale_t previous, paddle_error error) {
  freelocale(uselocale(previous));
  return error;
}

static paddle_error read_number(float *value, ProtobufCBinaryData text) {
  char copy[LONGEST_NUMBER + 1] = "", *end = copy;
  if (text.len > 0 && text.len <= LONGEST_NUMBER)
    *value = strtof(memcpy(copy, text.data, text.len), &end);
  return end > copy && end == copy + text.len ? kPD_NO_ERROR : kPD_PROTOBUF_ERROR;
}

static paddle_error read_tensor(float *values, size_t count, const Pd__TextTensor *tensor,
                                const char *name) {
  if (!tensor) return BAD_STATE("the state has no %s: it is cut short, or another method's", name);
  if (tensor->n_content != count) {
    return BAD_STATE("the state's %s has %zu values, and the buffer has %zu", name,
                     tensor->n_content, count);
  }
  for (size_t i = 0; i < count; i++) {
    if (read_number(&values[i], tensor->content[i])) {
      return BAD_STATE("value %zu of the state's %s is no number", i, name);
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error read_accumulators(paddle_optimizer *o, const Pd__OptimizerState *state,
                                      float *values) {
  static const char *const names[] = {"first accumulator", "second accumulator",
                                      "third accumulator"};
  const Pd__TextTensor *tensors[] = {state->first, state->second, state->third};
  for (size_t i = 0; i < PD_OPT_ACCUMULATORS; i++) {
    // A run of SGD may take up or drop its momentum when it resumes.
    bool optional = i == 0 && o->settings.method == PD_OPT_SGD;
    if (optional && (!tensors[i] || o->accumulator_count == 0)) continue;
    if (i >= o->accumulator_count) {
      if (tensors[i]) return BAD_STATE("the state has a %s, so it is another method's", names[i]);
      continue;
    }
    paddle_real *own = NULL;
    FACE_TRY(read_tensor(values, o->count, tensors[i], names[i]));
    FACE_TRY(paddle_vector_get_buffer(o->accumulators[i], &own));
    for (size_t j = 0; j < o->count; j++) own[j] = values[j];
  }
  return kPD_NO_ERROR;
}

static paddle_error read_progress(paddle_optimizer *o, const Pd__OptimizerState *state) {
  const Pd__RateConfig *rate = state->lr_state;
  double steps = state->num_sample_passed;
  // Both come last, so a state that was cut between two fields lacks one.
  if (!rate || !state->has_num_sample_passed) {
    return BAD_STATE("the state has no %s: it is cut short", rate ? "step count" : "learning rate");
  }
  if (!(steps >= 0 && steps <= 0x1p53 && steps == floor(steps))) {
    return BAD_STATE("the state's step count is %g", steps);
  }
  o->steps = (uint64_t)steps;
  o->settings.rate = (pd_opt_rate){o->settings.rate.linear, rate->learning_rate, rate->lr_decay_a,
                                   rate->lr_decay_b};
  return pd_opt_check_rate(&o->settings.rate);
}

static paddle_error read_message(paddle_optimizer *o, const Pd__OptimizerState *state) {
  float *values = calloc(o->count + 1, sizeof *values);
  if (!values) return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  paddle_error error = read_progress(o, state);
  if (!error) error = read_accumulators(o, state, values);
  if (!error) error = read_tensor(values, o->count, state->parameter, "parameter");
  if (!error && o->count > 0) memcpy(o->buffer, values, o->count * sizeof *values);
  free(values);
  return error;
}

paddle_error pd_opt_read_state(paddle_optimizer *o, const char *bytes, size_t size) {
  // Each number has a key and a length.
  size_t limit = PD_OPT_MAX_MESSAGE_BYTES + o->count * TENSORS * (LONGEST_NUMBER + 2);
  ProtobufCMessage *message = NULL;
  FACE_TRY(
      pd_opt_unpack(&message, &pd__optimizer_state__descriptor, "the state", bytes, size, limit));
  Pd__OptimizerState *state = (Pd__OptimizerState *)message;
  locale_t previous = use_plain_numbers();
  paddle_error error = previous ? restore_locale(previous, read_message(o, state))
                                : FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  pd__optimizer_state__free_unpacked(state, NULL);
  return error;
}

typedef struct {
  Pd__TextTensor tensors[TENSORS];
  ProtobufCBinaryData *numbers;
  char (*texts)[WRITTEN_NUMBER];
} spelling;

// Tensor 0 is the parameter.
static paddle_error spell_tensor(spelling *s, const paddle_optimizer *o, size_t index) {
  paddle_real *own = NULL;
  if (index > 0) FACE_TRY(paddle_vector_get_buffer(o->accumulators[index - 1], &own));
  Pd__TextTensor *tensor = &s->tensors[index];
  *tensor = (Pd__TextTensor)PD__TEXT_TENSOR__INIT;
  tensor->has_data_type = true;
  tensor->n_content = o->count;
  tensor->content = s->numbers + index * o->count;
  for (size_t i = 0; i < o->count; i++) {
    char *text = s->texts[index * o->count + i];
    float value = own ? (float)own[i] : 0;
    if (!own) memcpy(&value, (const char *)o->buffer + i * sizeof value, sizeof value);
    size_t length = (size_t)snprintf(text, WRITTEN_NUMBER, "%.9g", (double)value);
    tensor->content[i] = (ProtobufCBinaryData){length, (uint8_t *)text};
  }
  return kPD_NO_ERROR;
}

static paddle_error pack(char **bytes, size_t *size, const paddle_optimizer *o, spelling *s) {
  Pd__OptimizerState state = PD__OPTIMIZER_STATE__INIT;
  Pd__TextTensor **fields[TENSORS] = {&state.parameter, &state.first, &state.second, &state.third};
  for (size_t i = 0; i < TENSORS && i <= o->accumulator_count; i++) {
    FACE_TRY(spell_tensor(s, o, i));
    *fields[i] = &s->tensors[i];
  }
  const pd_opt_rate *own = &o->settings.rate;
  Pd__RateConfig rate = PD__RATE_CONFIG__INIT;
  rate.has_learning_rate = state.has_num_sample_passed = true;
  rate.has_lr_decay_a = rate.has_lr_decay_b = own->linear;
  rate.learning_rate = own->start;
  rate.lr_decay_a = own->fall;
  rate.lr_decay_b = own->floor;
  state.lr_state = &rate;
  state.num_sample_passed = (double)o->steps;

  *size = pd__optimizer_state__get_packed_size(&state);
  if (*size > INT_MAX) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "its %zu bytes are past the limit of %d", *size, INT_MAX);
  }
  *bytes = malloc(*size);
  if (!*bytes) return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  pd__optimizer_state__pack(&state, (uint8_t *)*bytes);
  return kPD_NO_ERROR;
}

paddle_error pd_opt_write_state(char **bytes, size_t *size, const paddle_optimizer *o) {
  size_t count = (1 + o->accumulator_count) * o->count + 1;
  spelling s = {.numbers = calloc(count, sizeof *s.numbers),
                .texts = calloc(count, sizeof *s.texts)};
  locale_t previous = s.numbers && s.texts ? use_plain_numbers() : NULL;
  paddle_error error = previous ? restore_locale(previous, pack(bytes, size, o, &s))
                                : FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  free(s.numbers);
  free(s.texts);
  return error;
}
