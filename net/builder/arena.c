#include "net/builder/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"
#include "net/formats/message.h"

paddle_error pd_arena_new(pd_arena *arena, void *array, size_t count, size_t size) {
  PD_TRY(PD_LIST_RESERVE(*arena, 1));
  PD_TRY(pd_new_array(&arena->items[arena->count], count, size));
  memcpy(array, &arena->items[arena->count++], sizeof(void *));
  return kPD_NO_ERROR;
}

paddle_error pd_arena_extend(pd_arena *arena, void *array, size_t count, size_t more) {
  void *old = NULL, *copy = NULL;
  memcpy(&old, array, sizeof old);
  PD_TRY(pd_arena_new(arena, &copy, count + more, sizeof(void *)));
  if (count > 0) memcpy(copy, old, count * sizeof(void *));
  memcpy(array, &copy, sizeof copy);
  return kPD_NO_ERROR;
}

paddle_error pd_arena_join(pd_arena *arena, char **text, const char *a, const char *b,
                           const char *c) {
  PD_TRY(PD_ARENA_NEW(arena, *text, strlen(a) + strlen(b) + strlen(c) + 1));
  stpcpy(stpcpy(stpcpy(*text, a), b), c);
  return kPD_NO_ERROR;
}

static void *allocate(void *arena, size_t size) {
  void *memory = NULL;
  return pd_arena_new(arena, &memory, 1, size) == kPD_NO_ERROR ? memory : NULL;
}

static void keep(void *arena, void *memory) {
  (void)arena;
  (void)memory;
}

paddle_error pd_arena_copy_message(pd_arena *arena, void *copy, const ProtobufCMessage *message) {
  pd_bytes bytes;
  PD_TRY(pd_message_pack(&bytes, message));
  void *made = protobuf_c_message_unpack(
      message->descriptor, &(ProtobufCAllocator){allocate, keep, arena}, bytes.size, bytes.data);
  free((void *)bytes.data);
  memcpy(copy, &made, sizeof made);
  return made ? kPD_NO_ERROR : pd_out_of_memory(bytes.size);
}

void pd_arena_rewind(pd_arena *arena, size_t count) {
  while (arena->count > count) free(arena->items[--arena->count]);
}

void pd_arena_free(pd_arena *arena) {
  pd_arena_rewind(arena, 0);
  free(arena->items);
}
