#include "net/list.h"

#include <stdlib.h>
#include <string.h>

#include "math/block.h"
#include "math/status.h"

paddle_error pd_new_array(void *array, size_t count, size_t size) {
  void *made = calloc(pd_max(count, 1), size);
  memcpy(array, &made, sizeof made);
  return made ? kPD_NO_ERROR : pd_out_of_memory(count * size);
}

paddle_error pd_reserve(void *items, size_t *capacity, size_t count, size_t size) {
  if (count <= *capacity) return kPD_NO_ERROR;
  count = pd_max(count, 2 * *capacity);
  void *memory = NULL;
  memcpy(&memory, items, sizeof memory);
  memory = reallocarray(memory, count, size);
  if (!memory) return pd_out_of_memory(count * size);
  memcpy(items, &memory, sizeof memory);
  *capacity = count;
  return kPD_NO_ERROR;
}
