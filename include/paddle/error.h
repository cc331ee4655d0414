/* Error codes and messages. */
#ifndef __PADDLE_CAPI_ERROR_H__
#define __PADDLE_CAPI_ERROR_H__

#include "config.h"

typedef enum {
  kPD_NO_ERROR = 0,
  kPD_NULLPTR = 1,         /* NULL, or no live handle of the right kind */
  kPD_OUT_OF_RANGE = 2,    /* an index, size, shape or setting */
  kPD_PROTOBUF_ERROR = 3,  /* a file's content is malformed */
  kPD_NOT_SUPPORTED = 4,   /* valid operands that this call or this machine cannot serve */
  kPD_UNDEFINED_ERROR = -1 /* the system refused: no memory, or a failed read or write */
} paddle_error;

#ifdef __cplusplus
extern "C" {
#endif

/**
 * This thread's latest failure, naming the function and the values at fault; "" if there was none.
 * A call that succeeds does not clear it.
 * Ownership: the library's; valid until this thread's next failure. Errors: none. Threads: any.
 */
PD_API const char *paddle_last_error(void);

/**
 * Replaces this thread's message, as printf would format it, for libraries built on this one. The
 * values may include paddle_last_error(). A message is cut after 4607 bytes; NULL clears it.
 * Ownership: the text is copied. Errors: none. Threads: any.
 */
PD_API void paddle_set_last_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#ifdef __cplusplus
namespace paddle_capi_detail {
#endif

/**
 * A short name for a code; "" for kPD_NO_ERROR and for unknown values.
 * Ownership: a static string. Errors: none. Threads: any.
 */
PD_API const char *paddle_error_string(paddle_error err);

#ifdef __cplusplus
} /* namespace paddle_capi_detail */
}

/* Some old C++ programs define their own static paddle_error_string. A template yields to it. */
extern "C++" {
template <typename Code>
inline const char *paddle_error_string(Code err) {
  return paddle_capi_detail::paddle_error_string(static_cast<paddle_error>(err));
}
}
#endif

#endif
