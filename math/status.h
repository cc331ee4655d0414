// Failures: a code for the caller and a per-thread message.
#ifndef PD_MATH_STATUS_H
#define PD_MATH_STATUS_H

#include <paddle/error.h>
#include <stddef.h>

#include "math/compiler.h"

// Room for a long path and the cause that follows it.
enum { PD_MESSAGE_SIZE = 4608 };

PD_COLD PD_PRINTF(1, 2) void pd_message_set(const char *format, ...);

// Puts "context: " before the message, as a failure travels outward.
PD_COLD PD_PRINTF(1, 2) void pd_message_prefix(const char *format, ...);

// Sets the message to `what` and the meaning of errno.
PD_COLD void pd_message_set_errno(const char *what);

const char *pd_message(void);

// Sets the message and yields `code`. A macro, so that analysers see which code comes back.
#define PD_FAIL(code, ...) (pd_message_set(__VA_ARGS__), (code))
#define PD_FAIL_ERRNO(what) (pd_message_set_errno(what), kPD_UNDEFINED_ERROR)

#define PD_TRY(call)                           \
  do {                                         \
    paddle_error tried_ = (call);              \
    if (tried_ != kPD_NO_ERROR) return tried_; \
  } while (0)

static inline paddle_error pd_out_of_memory(size_t bytes) {
  return PD_FAIL(kPD_UNDEFINED_ERROR, "out of memory for %zu bytes", bytes);
}

static inline paddle_error pd_in_context(const char *context, paddle_error error) {
  if (error != kPD_NO_ERROR) pd_message_prefix("%s", context);
  return error;
}

#endif
