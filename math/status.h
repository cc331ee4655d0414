// Failures: a code for the caller and a per-thread message.
#ifndef PD_MATH_STATUS_H
#define PD_MATH_STATUS_H

#include <paddle/error.h>
#include <stddef.h>
#include <stdint.h>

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

static inline paddle_error pd_check_reserved(const uint64_t *words, size_t bytes) {
  for (size_t i = 0; i < bytes / sizeof *words; i++) {
    if (words[i] == 0) continue;
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "reserved[%zu] is not 0: the struct was not initialised, or needs a newer "
                   "version of this library",
                   i);
  }
  return kPD_NO_ERROR;
}

// For a pointer to a public struct that has room to grow.
#define PD_CHECK_RESERVED(given) pd_check_reserved((given)->reserved, sizeof(given)->reserved)

#endif
