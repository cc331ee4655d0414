// Gives values whose lives do not overlap the same memory, which also keeps it in the cache.
#include <stdlib.h>

#include "net/passes/passes.h"

// Entry i has something for node i, and for buffer i.
typedef struct {
  size_t last_read;   // the position of the last step that reads the node
  size_t first_dead;  // the first node whose last reader this is; PD_NONE ends the list
  size_t next_dead;
  size_t size, users;  // of the buffer
  size_t next_free;
} entry;

typedef struct {
  pd_program *program;
  entry *entries;
  size_t made, first_free;  // the buffer that was freed last comes first
} sharing;

// Hiding such a value would cost a copy of its input in each batch.
static bool reads_exposed(const pd_program *program, const pd_node *node) {
  for (size_t i = 0; i < node->input_count; i++) {
    if (pd_node_is_exposed(program, node->inputs[i].producer)) return true;
  }
  return false;
}

static bool wants_buffer(const pd_program *program, const pd_step *step) {
  if (pd_step_is_absorbed(step) || !pd_node_may_hide(program, step->node)) return false;
  return step->layout == PD_BLOCKED || !reads_exposed(program, step->node);
}

static void find_lives(const sharing *s) {
  const pd_program *program = s->program;
  for (size_t i = 0; i < program->count; i++) {
    const pd_step *step = &program->steps[i];
    s->entries[i] = (entry){.last_read = i, .first_dead = PD_NONE};
    for (size_t k = 0; k < step->node->input_count; k++) {
      size_t *last = &s->entries[step->node->inputs[k].producer->position].last_read;
      *last = pd_max(*last, step->tail->position);
    }
  }
  for (size_t i = 0; i < program->count; i++) {
    entry *reader = &s->entries[s->entries[i].last_read];
    s->entries[i].next_dead = reader->first_dead;
    reader->first_dead = i;
  }
}

// The smallest that is large enough, or else the largest.
static bool fits_better(size_t size, size_t best, size_t needed) {
  return best < needed ? size > best : size >= needed && size < best;
}

static size_t take_buffer(sharing *s, size_t needed) {
  if (s->first_free == PD_NONE) return s->made++;
  // Looking at all of them would be quadratic after a very wide join.
  enum { MOST_CANDIDATES = 256 };
  size_t *best = &s->first_free, *link = best;
  for (size_t i = 0; i < MOST_CANDIDATES && *link != PD_NONE;
       i++, link = &s->entries[*link].next_free) {
    if (fits_better(s->entries[*link].size, s->entries[*best].size, needed)) best = link;
  }
  size_t taken = *best;
  *best = s->entries[taken].next_free;
  return taken;
}

// A sum can be written over an addend that nothing reads afterwards. Gives its buffer, or PD_NONE.
static size_t buffer_of_addend(const sharing *s, const pd_step *step) {
  const pd_node *addend = step->addend ? step->addend->producer : NULL;
  if (!addend || addend == step->head->inputs->producer ||
      s->entries[addend->position].last_read != step->node->position) {
    return PD_NONE;
  }
  return pd_step_of(s->program, addend)->buffer;
}

static void assign(sharing *s, pd_step *step) {
  step->buffer = buffer_of_addend(s, step);
  if (step->buffer == PD_NONE) step->buffer = take_buffer(s, step->node->size);
  entry *buffer = &s->entries[step->buffer];
  buffer->size = pd_max(buffer->size, step->node->size);
  buffer->users++;
}

static void free_the_dead(sharing *s, size_t position) {
  const pd_step *steps = s->program->steps;
  for (size_t i = s->entries[position].first_dead; i != PD_NONE; i = s->entries[i].next_dead) {
    size_t buffer = steps[i].buffer;
    bool taken_over = i != position && buffer == steps[position].buffer;
    if (buffer == PD_NONE || taken_over) continue;
    s->entries[buffer].next_free = s->first_free;
    s->first_free = buffer;
  }
}

paddle_error pd_share_buffers(pd_program *program) {
  sharing s = {program, .first_free = PD_NONE};
  PD_TRY(PD_NEW_ARRAY(s.entries, program->count));
  find_lives(&s);
  for (size_t i = 0; i < program->count; i++) {
    if (wants_buffer(program, &program->steps[i])) assign(&s, &program->steps[i]);
    free_the_dead(&s, i);
  }
  // A value that shares with none may as well stay where callers can have it.
  for (pd_step *step = program->steps; step < program->steps + program->count; step++) {
    bool alone = step->buffer != PD_NONE && s.entries[step->buffer].users == 1;
    if (alone && step->layout == PD_PLANAR) step->buffer = PD_NONE;
  }
  free(s.entries);
  return kPD_NO_ERROR;
}
