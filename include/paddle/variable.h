/* A box for a LoD tensor or selected rows, and tensors made from it. The rules are in tensor.h. */
#ifndef PADDLE_CAPI_VARIABLE_H
#define PADDLE_CAPI_VARIABLE_H

#include "tensor.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *paddle_variable;

typedef enum {
  kPD_VARIABLE_EMPTY = 0,
  kPD_VARIABLE_LOD_TENSOR = 1,
  kPD_VARIABLE_SELECTED_ROWS = 2 /* some rows of a taller tensor */
} paddle_variable_kind;

/** What a kernel wants of an argument. An undefined place is the variable's, or else the CPU. */
typedef struct {
  paddle_place place;
  paddle_layout layout;
  paddle_dtype dtype;
} paddle_tensor_def;

/**
 * An empty variable.
 * Ownership: the caller destroys it. Errors: NULL without memory. Threads: any.
 */
PD_API paddle_variable paddle_variable_create_none(void);

/**
 * Ends the handle.
 * Ownership: lets go of the storage. Errors: kPD_NULLPTR.
 * Threads: no other call may be using this handle.
 */
PD_API paddle_error paddle_variable_destroy(paddle_variable var);

/**
 * What the variable holds.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_variable_get_kind(paddle_variable var, paddle_variable_kind *kind);

/**
 * Makes it hold a LoD tensor, which may have no storage yet.
 * Ownership: shares the storage and copies the metadata. Errors: kPD_NULLPTR. Threads: writes.
 */
PD_API paddle_error paddle_variable_set_tensor(paddle_variable var, paddle_tensor tensor);

/**
 * Makes it hold selected rows: row i of `values` stands for row rows[i] of `height`. Ids may
 * repeat.
 * Ownership: shares the storage; copies the metadata and `rows`, which is host memory.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for an id outside the height, or a `count` that is not the
 *   first dim. Threads: writes.
 */
PD_API paddle_error paddle_variable_set_selected_rows(paddle_variable var, const int64_t *rows,
                                                      uint64_t count, paddle_tensor values,
                                                      int64_t height);

/**
 * Re-points `tensor` at the LoD tensor, or at the values of the selected rows.
 * Ownership: `tensor` shares the storage. Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED if empty.
 * Threads: reads `var`, re-points `tensor`.
 */
PD_API paddle_error paddle_variable_get_tensor(paddle_variable var, paddle_tensor tensor);

/**
 * The row ids, their number and the height. Any output may be NULL.
 * Ownership: the ids are valid until the variable is set or destroyed.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED unless it holds selected rows. Threads: reads.
 */
PD_API paddle_error paddle_variable_get_selected_rows(paddle_variable var, const int64_t **rows,
                                                      uint64_t *count, int64_t *height);

/**
 * The variable's values as an input on def.place: shared if they are there, and otherwise copied.
 * They keep their own type and layout, and row ids stay in the variable.
 * Ownership: the caller destroys it. Errors: NULL if the variable is empty or has no storage.
 * Threads: reads `var`.
 */
PD_API paddle_tensor paddle_tensor_make_from_input(paddle_variable var, paddle_tensor_def def);

/**
 * The variable's values as an output. First the variable gets def.dtype and a buffer on def.place
 * for its dims, as by paddle_tensor_allocate; it keeps its layout and LoD.
 * Ownership: the caller destroys it; it shares the variable's storage.
 * Errors: NULL if the variable is empty, or for no memory or no usable GPU. Threads: writes `var`.
 */
PD_API paddle_tensor paddle_tensor_make_from_output(paddle_variable var, paddle_tensor_def def);

/**
 * The same two, re-pointing `tensor`. Where the storage is shared they allocate nothing, unless for
 * a higher rank or a longer LoD than that handle has held.
 * Ownership: `tensor` lets go of its storage.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for `def`; kPD_NOT_SUPPORTED if the variable is empty.
 * Threads: as above, and re-points `tensor`.
 */
PD_API paddle_error paddle_tensor_remake_from_input(paddle_tensor tensor, paddle_variable var,
                                                    paddle_tensor_def def);
PD_API paddle_error paddle_tensor_remake_from_output(paddle_tensor tensor, paddle_variable var,
                                                     paddle_tensor_def def);

#ifdef __cplusplus
}
#endif

#endif
