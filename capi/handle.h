// Handles: tagged references to an object, or to none.
#ifndef PD_CAPI_HANDLE_H
#define PD_CAPI_HANDLE_H

#include <string.h>

#include "math/array.h"
#include "math/status.h"
#include "net/arguments.h"

// Bits, so that a call can accept several kinds.
enum {
  PD_KIND_IVECTOR = 1,
  PD_KIND_VECTOR = 2,
  PD_KIND_MATRIX = 4,
  PD_KIND_ARGUMENTS = 8,
  PD_KIND_TENSOR = 16,
  PD_KIND_VARIABLE = 32,
  PD_KIND_MACHINE = 64,
  PD_KIND_UPDATER = 128,
  PD_KIND_EVALUATOR = 256,
  PD_KIND_BUILDER = 512,
  PD_KINDS_REAL = PD_KIND_VECTOR | PD_KIND_MATRIX,
  PD_KINDS_ARRAY = PD_KINDS_REAL | PD_KIND_IVECTOR,
  PD_KINDS_ALL = 2 * PD_KIND_BUILDER - 1
};

typedef struct {
  uintptr_t tag;
  union {
    pd_array *array;  // NULL in a none handle
    pd_arguments arguments;
    void *object;  // a machine, updater, evaluator or builder
  };
} pd_handle;

// The tag depends on the address, so neither stray data nor a copy of a handle can pass for one.
static inline uintptr_t pd_handle_key(const void *address) {
  return (uintptr_t)address ^ (uintptr_t)UINT64_C(0xa5d1c3b7e9f04620);
}

// A plain store before free would be optimised away.
static inline void pd_handle_revoke(volatile uintptr_t *tag) { *tag = 0; }

// 0 if `pointer` is no live handle. Old programs pass all sorts of readable pointers, so this reads
// one aligned word, which cannot cross into another page, and sanitizers are told it is meant.
__attribute__((no_sanitize_address)) static inline unsigned pd_handle_kind(const void *pointer) {
  typedef uintptr_t __attribute__((may_alias)) any_word;
  if (!pointer || (uintptr_t)pointer % sizeof(uintptr_t) != 0) return 0;
  uintptr_t kind = *(const any_word *)pointer ^ pd_handle_key(pointer);
  return kind <= PD_KINDS_ALL ? (unsigned)kind : 0;
}

// Sets the message for a pointer that is not a handle of one of `kinds` with an object.
PD_COLD void pd_explain_handle(const void *pointer, unsigned kinds, const char *name);

// `name` is the parameter's, for the message.
static inline paddle_error pd_unwrap_handle(pd_handle **handle, void *pointer, unsigned kinds,
                                            const char *name) {
  *handle = pointer;
  if (pd_handle_kind(pointer) & kinds) return kPD_NO_ERROR;
  pd_explain_handle(pointer, kinds, name);
  return kPD_NULLPTR;
}

// Refuses a none handle too.
static inline paddle_error pd_unwrap_array(pd_array **array, void *pointer, unsigned kinds,
                                           const char *name) {
  *array = pd_handle_kind(pointer) & kinds ? ((pd_handle *)pointer)->array : NULL;
  if (*array) return kPD_NO_ERROR;
  pd_explain_handle(pointer, kinds, name);
  return kPD_NULLPTR;
}

// `object` is the address of a pointer.
static inline paddle_error pd_unwrap_object(void *object, void *pointer, unsigned kind,
                                            const char *name) {
  pd_handle *handle = NULL;
  PD_TRY(pd_unwrap_handle(&handle, pointer, kind, name));
  memcpy(object, &handle->object, sizeof(void *));
  return kPD_NO_ERROR;
}

// Sets *pointer to a new handle. The object stays the caller's to free, as after pd_handle_destroy.
paddle_error pd_wrap_object(void **pointer, unsigned kind, void *object);

static inline paddle_error pd_require_pointer(const void *pointer, const char *name) {
  return pointer ? kPD_NO_ERROR : PD_FAIL(kPD_NULLPTR, "%s is NULL", name);
}

// The last step of a create function, named by `function`. Takes over `array`, which may be NULL.
// Gives NULL if `error` is set or there is no memory.
void *pd_handle_create(const char *function, unsigned kind, pd_array *array, paddle_error error);

paddle_error pd_handle_destroy(void *pointer, unsigned kinds, const char *name);

// For public functions: both put the function's name before a failure's message.
#define PD_REPORT(call) pd_in_context(__func__, (call))
#define PD_ENSURE(call) PD_TRY(PD_REPORT(call))

#endif
