// Unpacking a message in time and memory that are proportional to its size.
#include <stdlib.h>

#include "capi/optimizer/optimizer.h"

// protobuf-c copies a list each time that it merges another piece of a message into it, so its
// allocations get a budget. A message in one piece stays well within it.
enum { BUDGET_PER_BYTE = 128, LEAST_BUDGET = 1 << 16 };

typedef struct {
  size_t left;
  bool spent, out_of_memory;
} budget;

static void *allocate(void *context, size_t size) {
  budget *b = context;
  b->spent |= size > b->left;
  if (b->spent) return NULL;
  b->left -= size;
  void *block = malloc(size);
  b->out_of_memory |= !block;
  return block;
}

static void release(void *context, void *block) {
  (void)context;
  free(block);
}

paddle_error pd_opt_unpack(ProtobufCMessage **message, const ProtobufCMessageDescriptor *type,
                           const char *what, const void *bytes, size_t size, size_t limit) {
  if (size > limit) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "%s has %zu bytes, past the limit of %zu", what, size,
                     limit);
  }
  budget b = {.left = LEAST_BUDGET + BUDGET_PER_BYTE * size};
  *message =
      protobuf_c_message_unpack(type, &(ProtobufCAllocator){allocate, release, &b}, size, bytes);
  if (*message) return kPD_NO_ERROR;
  if (b.out_of_memory) return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  if (b.spent) {
    return FACE_FAIL(
        kPD_OUT_OF_RANGE,
        "%s repeats its fields, and merging them is past the limit of %d times its size", what,
        BUDGET_PER_BYTE);
  }
  return FACE_FAIL(kPD_PROTOBUF_ERROR, "%s is no binary %s, or is cut short", what,
                   type->short_name);
}
