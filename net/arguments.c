#include "net/arguments.h"

#include <inttypes.h>
#include <stdlib.h>

#include "math/status.h"

void pd_slot_assign(pd_slot *slot, const pd_slot *source) {
  for (size_t i = 0; i < PD_SLOT_FIELDS; i++) {
    // Usually the same as in the last batch, and then the counts are left alone.
    if (slot->fields[i] != source->fields[i]) pd_array_assign(&slot->fields[i], source->fields[i]);
  }
  slot->frame_height = source->frame_height;
  slot->frame_width = source->frame_width;
}

static void truncate_to(pd_arguments *arguments, size_t count) {
  while (arguments->count > count) {
    pd_slot *slot = &arguments->slots[--arguments->count];
    for (size_t i = 0; i < PD_SLOT_FIELDS; i++) pd_array_release(slot->fields[i]);
  }
}

paddle_error pd_arguments_resize(pd_arguments *arguments, uint64_t count) {
  if (count > PD_MAX_SLOTS) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%" PRIu64 " slots are past the limit of %d", count,
                   PD_MAX_SLOTS);
  }
  if (count > arguments->capacity) {
    size_t capacity = pd_max((size_t)count, 2 * arguments->capacity);
    pd_slot *slots = realloc(arguments->slots, capacity * sizeof *slots);
    if (!slots) return pd_out_of_memory(capacity * sizeof *slots);
    arguments->slots = slots;
    arguments->capacity = capacity;
  }
  truncate_to(arguments, (size_t)count);
  while (arguments->count < count) arguments->slots[arguments->count++] = (pd_slot){0};
  return kPD_NO_ERROR;
}

void pd_arguments_free(pd_arguments *arguments) {
  truncate_to(arguments, 0);
  free(arguments->slots);
  *arguments = (pd_arguments){0};
}
