/*
 * Between tensors and matrices, vectors and arguments, with no copy. The rules are in tensor.h.
 *
 * make: a new tensor that shares the values. remake: the same in an existing handle, which may be
 *   none, and whose old metadata all goes. It allocates nothing, unless for a longer LoD than that
 *   handle has held.
 * view: re-points a legacy handle or slot at a tensor's values. move: the same, and the tensor is
 *   left with its metadata and no storage.
 * A matrix is {height, width}, and a vector {size}. The other way, a matrix has a row for each
 *   position of the first dim, and a vector holds all values. The layout label travels both ways.
 */
#ifndef PADDLE_CAPI_TENSOR_BRIDGE_H
#define PADDLE_CAPI_TENSOR_BRIDGE_H

#include "arguments.h"
#include "matrix.h"
#include "tensor.h"
#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A tensor over a dense matrix (a column view too), a vector or an ivector.
 * Ownership: the caller destroys it; it shares the storage.
 * Errors: NULL for a bad handle, a sparse matrix or an ivector that borrows NULL.
 * Threads: reads the source.
 */
PD_API paddle_tensor paddle_tensor_make_from_matrix(paddle_matrix mat);
PD_API paddle_tensor paddle_tensor_make_from_vector(paddle_vector vec);
PD_API paddle_tensor paddle_tensor_make_from_ivector(paddle_ivector ivec);

/**
 * A tensor over a slot's matrix, with the start positions as its LoD. It is over the ids if there
 * is no matrix, or if the start positions count them and not its rows, as after a beam search. The
 * best k ids of each row, from maxid, are {rows, k}.
 * Ownership: the caller destroys it; it shares the storage, and the LoD is a copy.
 * Errors: NULL as above, for an empty slot, and for start positions that do not fit the rows or
 *   each other. Threads: reads `args`.
 */
PD_API paddle_tensor paddle_tensor_make_from_arguments(paddle_arguments args, uint64_t ID);

/**
 * The same four, re-pointing `tensor`.
 * Ownership: `tensor` lets go of its storage and shares the source's.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED if sparse; kPD_OUT_OF_RANGE for `ID` or start positions.
 * Threads: reads the source, re-points `tensor`.
 */
PD_API paddle_error paddle_tensor_remake_from_matrix(paddle_tensor tensor, paddle_matrix mat);
PD_API paddle_error paddle_tensor_remake_from_vector(paddle_tensor tensor, paddle_vector vec);
PD_API paddle_error paddle_tensor_remake_from_ivector(paddle_tensor tensor, paddle_ivector ivec);
PD_API paddle_error paddle_tensor_remake_from_arguments(paddle_tensor tensor, paddle_arguments args,
                                                        uint64_t ID);

/**
 * Re-points `view` at a tensor of kPD_DTYPE_REAL (int32 for an ivector), so that math calls reach
 * it. A matrix may have gaps between its rows, as a column view has; a vector has none.
 * Ownership: `view` shares the storage.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED, with the reason, for another type, other strides or
 *   misaligned values. Threads: reads `tensor`, re-points `view`.
 */
PD_API paddle_error paddle_matrix_view_tensor(paddle_matrix view, paddle_tensor tensor);
PD_API paddle_error paddle_vector_view_tensor(paddle_vector view, paddle_tensor tensor);
PD_API paddle_error paddle_ivector_view_tensor(paddle_ivector view, paddle_tensor tensor);

/**
 * Gives a slot a contiguous tensor as its matrix (kPD_DTYPE_REAL) or its ids (int32), and the LoD
 * as its start positions, in host memory. Of the rest, only its frame shape stays.
 * Ownership: the slot shares the storage.
 * Errors: those above; kPD_OUT_OF_RANGE for `ID`; kPD_NOT_SUPPORTED for over two levels of LoD, an
 *   empty sequence of sub-sequences that start positions cannot tell apart, or LoD over ids with
 *   several in a row. Threads: reads `tensor`, writes `args`.
 */
PD_API paddle_error paddle_arguments_view_tensor(paddle_arguments args, uint64_t ID,
                                                 paddle_tensor tensor);

/**
 * The same four, taking the storage away from `tensor`.
 * Ownership: the destination lets go of what it held, and takes the tensor's reference.
 * Errors: those of the views. Threads: writes both.
 */
PD_API paddle_error paddle_matrix_move_tensor(paddle_matrix mat, paddle_tensor tensor);
PD_API paddle_error paddle_vector_move_tensor(paddle_vector vec, paddle_tensor tensor);
PD_API paddle_error paddle_ivector_move_tensor(paddle_ivector ivec, paddle_tensor tensor);
PD_API paddle_error paddle_arguments_move_tensor(paddle_arguments args, uint64_t ID,
                                                 paddle_tensor tensor);

#ifdef __cplusplus
}
#endif

#endif
