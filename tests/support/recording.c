#include "tests/support/recording.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const case_kind_names[] = {"forward", "gradient", "optimizer", "bench"};

enum { MAX_SLOTS = 4096 };

// One line of case.txt. After a fault, taking from it gives harmless values.
typedef struct {
  recording *recording;
  char *rest;
  const char *fault;
} record;

static void complain(record *r, const char *fault) {
  if (!r->fault) r->fault = fault;
}

static const char *next_word(record *r) { return strtok_r(NULL, " \t\r", &r->rest); }

static const char *take_word(record *r) {
  const char *word = next_word(r);
  if (!word) complain(r, "too few words");
  return word ? word : "";
}

static double take_at_least(record *r, double least) {
  const char *word = take_word(r);
  char *end = NULL;
  double number = strtod(word, &end);
  if (!*end && isfinite(number) && number >= least) return number;
  complain(r, pool_printf("'%s' is no number that can stand here", word));
  return 0;
}

static double take_real(record *r) { return take_at_least(r, 0); }

static size_t take_below(record *r, size_t limit) {
  double number = take_real(r);
  if (number < (double)limit && number == floor(number)) return (size_t)number;
  complain(r, pool_printf("%g is no whole number below %zu", number, limit));
  return 0;
}

static size_t take_count(record *r) { return take_below(r, INT_MAX); }

static byte_span take_file(record *r) {
  const char *name = take_word(r);
  byte_span bytes = pool_read(pool_printf("%s/%s", r->recording->folder, name));
  if (!bytes.data) complain(r, pool_printf("cannot read %s", name));
  return bytes;
}

// Both kinds of item have four bytes.
static const void *take_items(record *r, size_t count) {
  byte_span bytes = take_file(r);
  if (bytes.size != 4 * count) {
    complain(r, pool_printf("a file has %zu bytes, not %zu", bytes.size, 4 * count));
  }
  return r->fault ? NULL : bytes.data;
}

static ints take_ints(record *r, size_t count) { return (ints){take_items(r, count), count}; }

static reals take_reals(record *r, size_t count) {
  const float *narrow = take_items(r, count);
  if (!narrow) return (reals){0};
  double *wide = pool_alloc(count, sizeof *wide);
  for (size_t i = 0; i < count; i++) wide[i] = narrow[i];
  return (reals){wide, count};
}

static void take_dense(record *r, slot *s) {
  s->rows = take_count(r);
  s->cols = take_count(r);
  s->value = take_reals(r, s->rows * s->cols);
}

static void take_sparse(record *r, slot *s, bool has_values) {
  s->rows = take_count(r);
  s->cols = take_count(r);
  size_t entries = take_count(r);
  s->offsets = take_ints(r, s->rows + 1);
  s->columns = take_ints(r, entries);
  if (has_values) s->value = take_reals(r, entries);
}

static bool is(const char *word, const char *keyword) { return strcmp(word, keyword) == 0; }

static void take_part(record *r, slot *slots, size_t count, bool input) {
  slot *s = &slots[take_below(r, count)];
  const char *form = take_word(r);
  if (r->fault) return;
  if (is(form, "ids")) {
    s->ids = take_ints(r, take_count(r));
  } else if (is(form, "seq")) {
    s->starts = take_ints(r, take_count(r));
  } else if (is(form, "subseq")) {
    s->substarts = take_ints(r, take_count(r));
  } else if (is(form, input ? "dense" : "value")) {
    take_dense(r, s);
  } else if (input && (is(form, "sparse_binary") || is(form, "sparse_float"))) {
    take_sparse(r, s, is(form, "sparse_float"));
  } else if (input && is(form, "frame")) {
    s->frame_height = take_count(r);
    s->frame_width = take_count(r);
  } else {
    complain(r, pool_printf("unknown form '%s'", form));
  }
}

static void take_values(record *r, recorded_list *list) {
  list->items = pool_grow(list->items, list->count, sizeof *list->items);
  recorded_values *item = &list->items[list->count++];
  item->name = take_word(r);
  item->values = take_reals(r, take_count(r));
}

static void take_batch_record(record *r, const char *keyword, recorded_batch *b) {
  bool trains = r->recording->kind == CASE_GRADIENT;
  if (b && !b->out && is(keyword, "in")) {
    take_part(r, b->in, b->in_count, true);
  } else if (b && !b->out && is(keyword, "forward")) {
    b->train = take_below(r, 2);
    b->out_count = take_below(r, MAX_SLOTS);
    b->out = pool_alloc(b->out_count, sizeof *b->out);
  } else if (b && b->out && is(keyword, "out")) {
    take_part(r, b->out, b->out_count, false);
  } else if (b && b->out && is(keyword, "layer")) {
    b->layers = pool_grow(b->layers, b->layer_count, sizeof *b->layers);
    recorded_layer *layer = &b->layers[b->layer_count++];
    layer->name = take_word(r);
    take_dense(r, &layer->output);
  } else if (b && trains && is(keyword, "cost")) {
    b->cost = take_at_least(r, -HUGE_VAL);
  } else if (b && trains && (is(keyword, "grad") || is(keyword, "after"))) {
    take_values(r, is(keyword, "grad") ? &b->gradients : &b->changed);
  } else {
    complain(r, pool_printf("unknown or misplaced record '%s'", keyword));
  }
}

static void take_optimizer_record(record *r, const char *keyword, recorded_optimizer *o) {
  if (is(keyword, "config")) {
    o->config = take_file(r);
  } else if (is(keyword, "start")) {
    o->start = take_reals(r, take_count(r));
  } else if (is(keyword, "gradients") || is(keyword, "weights")) {
    o->steps = take_below(r, MAX_RECORDED_STEPS);
    *(is(keyword, "weights") ? &o->weights : &o->gradients) =
        take_reals(r, o->steps * take_count(r));
  } else if (is(keyword, "state")) {
    size_t step = take_below(r, o->steps + 1);
    o->states[step] = take_file(r);
  } else if (is(keyword, "resumed")) {
    o->resumed_after = take_below(r, o->steps);
    o->resumed = take_reals(r, (o->steps - o->resumed_after) * take_count(r));
  } else {
    complain(r, pool_printf("unknown or misplaced record '%s'", keyword));
  }
}

static void take_record(record *r, const char *keyword) {
  recording *c = r->recording;
  if (is(keyword, "tol")) {
    c->allowed.absolute = take_real(r);
    c->allowed.relative = take_real(r);
    c->has_tolerance = true;
  } else if (c->kind == CASE_OPTIMIZER) {
    take_optimizer_record(r, keyword, &c->optimizer);
  } else if (is(keyword, "model")) {
    c->model = take_file(r);
  } else if (is(keyword, "params") && c->model.data) {
    const char *name = take_word(r);
    c->params = is(name, "-") ? NULL : pool_printf("%s/%s", c->folder, name);
    c->from_config = true;
  } else if (is(keyword, "shared") && c->from_config) {
    c->shared = true;
  } else if (is(keyword, "merged")) {
    c->merged = take_file(r);
  } else if (is(keyword, "batch")) {
    c->batches = pool_grow(c->batches, c->batch_count, sizeof *c->batches);
    recorded_batch *b = &c->batches[c->batch_count++];
    b->in_count = take_below(r, MAX_SLOTS);
    b->in = pool_alloc(b->in_count, sizeof *b->in);
  } else {
    take_batch_record(r, keyword, c->batch_count > 0 ? &c->batches[c->batch_count - 1] : NULL);
  }
}

static void take_kind(record *r, const char *keyword) {
  const char *name = is(keyword, "kind") ? take_word(r) : "";
  for (case_kind kind = 0; kind < CASE_KINDS; kind++) {
    if (is(name, case_kind_names[kind])) r->recording->kind = kind;
  }
  if (r->recording->kind == CASE_KINDS) complain(r, "the first record is no known kind");
}

// A case that would pass without comparing anything is a fault too.
static const char *missing_record(const recording *c) {
  if (!c->has_tolerance) return "case.txt gives no tolerance";
  if (c->kind == CASE_OPTIMIZER) {
    const recorded_optimizer *o = &c->optimizer;
    size_t count = o->steps * o->start.count;
    return count > 0 && o->gradients.count == count ? NULL : "case.txt lacks a start or gradients";
  }
  if (!c->from_config && !c->merged.data) return "case.txt names no machine";
  if (c->batch_count == 0) return "case.txt has no batch";
  for (size_t i = 0; i < c->batch_count; i++) {
    const recorded_batch *b = &c->batches[i];
    bool whole = b->out_count > 0;
    for (size_t j = 0; j < b->out_count; j++) whole = whole && is_set(&b->out[j]);
    if (!whole) return pool_printf("case.txt lacks an output of batch %zu", i);
  }
  return NULL;
}

const char *read_recording(recording *result, const char *folder) {
  *result = (recording){.folder = folder, .kind = CASE_KINDS};
  char *text = (char *)pool_read(pool_printf("%s/case.txt", folder)).data;
  if (!text) return "cannot read case.txt";
  for (size_t line = 1; text; line++) {
    record r = {.recording = result};
    const char *keyword = strtok_r(strsep(&text, "\n"), " \t\r", &r.rest);
    if (!keyword || *keyword == '#') continue;
    (result->kind == CASE_KINDS ? take_kind : take_record)(&r, keyword);
    if (next_word(&r)) complain(&r, "too many words");
    if (r.fault) return pool_printf("case.txt, line %zu: %s", line, r.fault);
    if (result->kind == CASE_BENCH) return NULL;
  }
  return missing_record(result);
}
