#include <paddle/error.h>
#include <stdarg.h>
#include <stdio.h>

#include "math/status.h"

const char *paddle_last_error(void) { return pd_message(); }

void paddle_set_last_error(const char *format, ...) {
  char text[PD_MESSAGE_SIZE] = "";  // the values may point into the message
  va_list values;
  va_start(values, format);
  if (format) vsnprintf(text, sizeof text, format, values);
  va_end(values);
  pd_message_set("%s", text);
}

const char *paddle_error_string(paddle_error err) {
  switch (err) {
    case kPD_NULLPTR: return "nullptr error";
    case kPD_OUT_OF_RANGE: return "out of range error";
    case kPD_PROTOBUF_ERROR: return "protobuf error";
    case kPD_NOT_SUPPORTED: return "not supported error";
    case kPD_UNDEFINED_ERROR: return "undefined error";
    default: return "";
  }
}
