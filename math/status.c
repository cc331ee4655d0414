#include "math/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[PD_MESSAGE_SIZE];

void pd_message_set(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(message, sizeof message, format, values);
  va_end(values);
}

void pd_message_prefix(const char *format, ...) {
  // The context is what gets cut if both do not fit: the cause matters more.
  char context[PD_MESSAGE_SIZE];
  size_t cause_size = strlen(message) + 1;
  if (cause_size + 2 >= sizeof message) return;
  va_list values;
  va_start(values, format);
  vsnprintf(context, sizeof message - cause_size - 1, format, values);
  va_end(values);

  size_t length = strlen(context);
  memmove(message + length + 2, message, cause_size);
  memcpy(message, context, length + 1);
  message[length] = ':';
  message[length + 1] = ' ';
}

void pd_message_set_errno(const char *what) { pd_message_set("%s: %s", what, strerror(errno)); }

const char *pd_message(void) { return message; }
