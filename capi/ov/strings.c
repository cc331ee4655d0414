#include "capi/ov/strings.h"

#include <stdlib.h>
#include <string.h>

void pd_ov_strings_init(pd_ov_string *strings, size_t count) {
  for (size_t i = 0; i < count; i++) strings[i] = (pd_ov_string){.text = strings[i].zeros};
}

void pd_ov_strings_clear(pd_ov_string *strings, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (strings[i].text != strings[i].zeros) free(strings[i].text);
  }
  pd_ov_strings_init(strings, count);
}

// NULL without memory.
static char **copy_all(const char *const *texts, size_t count) {
  char **copies = calloc(count, sizeof *copies);
  for (size_t i = 0; copies && i < count; i++) {
    copies[i] = strdup(texts[i]);
    if (copies[i]) continue;
    while (i > 0) free(copies[--i]);
    free(copies);
    return NULL;
  }
  return copies;
}

ov_status_e pd_ov_strings_assign(pd_ov_string *strings, const char *const *texts, size_t count) {
  if (count == 0) return OK;
  for (size_t i = 0; i < count; i++) {
    if (!texts[i]) return FACE_FAIL(INVALID_C_PARAM, "string %zu is NULL", i);
  }
  char **copies = copy_all(texts, count);
  if (!copies) return FACE_OUT_OF_MEMORY(GENERAL_ERROR);
  pd_ov_strings_clear(strings, count);
  for (size_t i = 0; i < count; i++) {
    strings[i].text = copies[i];
    strings[i].length = strlen(copies[i]);
  }
  free(copies);
  return OK;
}
