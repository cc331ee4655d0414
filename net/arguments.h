// The slots that carry a model's inputs and outputs.
#ifndef PD_NET_ARGUMENTS_H
#define PD_NET_ARGUMENTS_H

#include "math/array.h"

enum { PD_MAX_SLOTS = 1 << 20 };

typedef enum {
  PD_SLOT_VALUE,
  PD_SLOT_IDS,
  PD_SLOT_PROBABILITY,
  PD_SLOT_SEQUENCE_STARTS,
  PD_SLOT_SUBSEQUENCE_STARTS,
  PD_SLOT_FIELDS
} pd_slot_field;

typedef struct {
  pd_array *fields[PD_SLOT_FIELDS];  // each a counted reference, or NULL
  uint64_t frame_height, frame_width;
} pd_slot;

// All zero is an array of no slots.
typedef struct {
  pd_slot *slots;
  size_t count, capacity;
} pd_arguments;

// Makes `slot` refer to what `source` does.
void pd_slot_assign(pd_slot *slot, const pd_slot *source);

paddle_error pd_arguments_resize(pd_arguments *arguments, uint64_t count);
void pd_arguments_free(pd_arguments *arguments);

#endif
