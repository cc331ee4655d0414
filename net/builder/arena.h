// Memory for the parts of a config, which point at each other and are freed together.
#ifndef PD_NET_BUILDER_ARENA_H
#define PD_NET_BUILDER_ARENA_H

#include <protobuf-c/protobuf-c.h>

#include "net/list.h"

// All zero is an empty one.
typedef PD_LIST(void *) pd_arena;

// Zeroed items. `array` is the address of a pointer.
paddle_error pd_arena_new(pd_arena *arena, void *array, size_t count, size_t size);
#define PD_ARENA_NEW(arena, pointer, count) \
  pd_arena_new(arena, &(pointer), count, sizeof(__typeof__(*(pointer))))

// A copy of `count` pointers, with room for `more`. `array` is the address of a pointer to them,
// which is pointed at the copy.
paddle_error pd_arena_extend(pd_arena *arena, void *array, size_t count, size_t more);

// The three texts joined.
paddle_error pd_arena_join(pd_arena *arena, char **text, const char *a, const char *b,
                           const char *c);

// A deep copy. `copy` is the address of a pointer.
paddle_error pd_arena_copy_message(pd_arena *arena, void *copy, const ProtobufCMessage *message);

// Frees all that was made since the arena had that count.
void pd_arena_rewind(pd_arena *arena, size_t count);
void pd_arena_free(pd_arena *arena);

#endif
