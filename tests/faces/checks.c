#include "tests/faces/checks.h"

#include <string.h>

void clear_message(void) { paddle_set_last_error("%s", ""); }

void check_message(const char *cause, const char *call, const char *file, int line) {
  const char *message = paddle_last_error();
  size_t length = strcspn(call, "(");
  bool named = strncmp(message, call, length) == 0 && message[length] == ':';
  test_expect(cause ? named && strstr(message, cause) : !*message, file, line,
              "%s: %s left \"%s\", not \"%s\"", row_name(), call, message, cause ? cause : "");
}

void check_text(const char *got, const char *want, const char *file, int line) {
  test_expect(got && strcmp(got, want) == 0, file, line, "%s: \"%s\", not \"%s\"", row_name(),
              got ? got : "(NULL)", want);
}

PD_PlaceType test_pd_place(void) { return test_use_gpu() ? PD_PLACE_GPU : PD_PLACE_CPU; }

enum { TEXT_SIZE = 512 };

static void append(char *text, const char *separator, size_t number) {
  size_t length = strlen(text);
  snprintf(text + length, TEXT_SIZE - length, "%s%zu", length > 0 ? separator : "", number);
}

const char *pd_shape_text(PD_Tensor *tensor) {
  static char text[TEXT_SIZE];
  PD_OneDimArrayInt32 *shape = PD_TensorGetShape(tensor);
  if (!shape) return NULL;
  text[0] = '\0';
  CHECK((shape->size == 0) == (shape->data == NULL));
  for (size_t i = 0; shape->data && i < shape->size; i++) append(text, " ", (size_t)shape->data[i]);
  PD_OneDimArrayInt32Destroy(shape);
  return text;
}

const char *pd_lod_text(PD_Tensor *tensor) {
  static char text[TEXT_SIZE];
  PD_TwoDimArraySize *lod = PD_TensorGetLod(tensor);
  if (!lod) return NULL;
  text[0] = '\0';
  for (size_t level = 0; level < lod->size; level++) {
    const PD_OneDimArraySize *offsets = lod->data[level];
    for (size_t i = 0; i < offsets->size; i++) append(text, i ? " " : " | ", offsets->data[i]);
  }
  PD_TwoDimArraySizeDestroy(lod);
  return text;
}
