#include "net/names.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"
#include "net/list.h"

static int compare(const void *a, const void *b) {
  return strcmp(((const pd_name *)a)->name, ((const pd_name *)b)->name);
}

paddle_error pd_names_build(pd_names *names, const char *what, const void *things, size_t count,
                            size_t offset) {
  PD_TRY(PD_NEW_ARRAY(names->entries, count));
  names->count = count;
  for (size_t i = 0; i < count; i++) {
    const char *thing = NULL;
    memcpy(&thing, (const char *)things + i * sizeof thing, sizeof thing);
    memcpy(&names->entries[i].name, thing + offset, sizeof(const char *));
    names->entries[i].index = i;
  }
  qsort(names->entries, count, sizeof(pd_name), compare);
  for (size_t i = 1; i < count; i++) {
    if (compare(&names->entries[i - 1], &names->entries[i]) == 0) {
      return PD_FAIL(kPD_PROTOBUF_ERROR, "two %s are named \"%.200s\"", what,
                     names->entries[i].name);
    }
  }
  return kPD_NO_ERROR;
}

size_t pd_names_find(const pd_names *names, const char *name) {
  const pd_name *found =
      bsearch(&(pd_name){name, 0}, names->entries, names->count, sizeof(pd_name), compare);
  return found ? found->index : SIZE_MAX;
}
