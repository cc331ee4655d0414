// The recorded configs with one field changed. Each must be refused with a message, or run, and
// then likewise in training.
// PADDLE_TEST_MUTATIONS=N tries one change in N, and names each on stderr before it runs.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/handles/failing_malloc.h"
#include "tests/machine/fixture.h"
#include "tests/support/changes.h"

typedef struct {
  const recording *recording;
  const char *config;
  rig rig;
} subject;

static uint64_t random_state = 1;
static double one_in = 50;
static bool verbose;
static size_t refused, accepted, trained;

// A model may ask for much and still be within the limits.
enum { MOST_BYTES = 1 << 24 };

static paddle_error load_and_run(const subject *s, paddle_gradient_machine machine) {
  const char *params = s->recording->params;
  paddle_error error =
      params ? paddle_gradient_machine_load_parameter_from_disk(machine, params) : 0;
  if (error) error = paddle_gradient_machine_randomize_param(machine);
  if (error) return error;
  return paddle_gradient_machine_forward(machine, s->rig.in, s->rig.out,
                                         s->recording->batches[0].train);
}

static paddle_error train(const subject *s, byte_span config) {
  rig r = {NULL, s->rig.in, s->rig.out};
  paddle_error error = create_for_training(&r.machine, config);
  if (!error) error = run_both_ways(&r);
  trained += !error;
  paddle_gradient_machine_destroy(r.machine);
  return error;
}

static void try_change(void *context, const char *change) {
  const subject *s = context;
  if (verbose) fprintf(stderr, "%s: %s\n", row_name(), change);
  Pd__ModelConfig *changed = parse_config(s->config);
  CHECK(change_config(changed, change));
  byte_span config = pack_config(changed);
  paddle_gradient_machine machine = NULL;
  spoil_message();
  const char *before = pool_printf("%s", paddle_last_error());
  limit_allocations(MOST_BYTES);
  paddle_error error = create_from(&machine, config);
  if (!error) error = load_and_run(s, machine);
  paddle_error last = error ? error : train(s, config);
  limit_allocations(0);
  EXPECT(!last || strcmp(before, paddle_last_error()) != 0, "%s: %s gave no message", row_name(),
         change);
  for (size_t i = 0; !error && i < slot_count(s->rig.out); i++) {
    paddle_slot_info info;
    CHECK_OK(paddle_gradient_machine_get_output_info(machine, i, &info));
    paddle_matrix output = value_of(s->rig.out, i);
    if (paddle_matrix_get_buffer(output, &(paddle_real *){NULL}) == kPD_NO_ERROR)
      slot_of(s->rig.out, i);
    DESTROY(output);
  }
  ++*(error ? &refused : &accepted);
  CHECK_OK(paddle_gradient_machine_destroy(machine));
}

static void vary_recording(const recording *c) {
  const char *text = (const char *)pool_read(pool_printf("%s/model.txt", c->folder)).data;
  CHECK(text != NULL);
  if (!text) return;
  subject s = {c, text, recorded_rig(c)};
  const Pd__ModelConfig *config = parse_config(text);
  list_changes(&(change_list){config, one_in, &random_state, try_change, &s}, "", &config->base);
  close_rig(&s.rig);
}

static void changed_configs_are_refused_or_run(void) {
  // The limit on allocations would not bind a GPU's memory.
  if (test_use_gpu()) return;
  const char *asked = getenv("PADDLE_TEST_MUTATIONS");
  verbose = asked != NULL;
  if (asked) one_in = strtod(asked, NULL);
  for_each_recording("layers", vary_recording);
  for_each_recording("gradients", vary_recording);
  printf("%zu refused, %zu run, %zu trained ", refused, accepted, trained);
  CHECK(refused > 0 && accepted > 0 && trained > 0);
}

TEST_SUITE(mutation, TEST(changed_configs_are_refused_or_run))
