/*
 * The whole API. Comments on single functions refer to these rules.
 *
 * HANDLE RULES
 * Ownership: a handle holds one counted reference to an object, or none (a "none" handle). Whoever
 *   creates a handle destroys it, and handles may go in any order. No call keeps a handle, nor a
 *   pointer unless its comment says that it borrows one.
 * Errors: a failed call changes nothing, returns a code (or NULL) and sets paddle_last_error().
 *   NULL, a none handle, a destroyed handle or one of another kind gives kPD_NULLPTR.
 * Threads: any number of threads may read an object at once. A call that writes, resizes or
 *   re-points one needs it to itself. Reference counts are atomic.
 *
 * NAMING RULES
 * Calls: paddle_OBJECT_VERB, with what is made or written first, and a query's results last.
 * Data: a matrix, vector, arguments, tensor or variable is returned by the call that makes it.
 * Workers: a machine, builder, updater, evaluator or team comes through the first parameter, with
 *   a code, and its destroy call accepts NULL.
 * Structs: in one named *_options, zero is every default, and NULL stands for all of them. A member
 *   `reserved` is room for later ones. It must be zero, or the call gives kPD_NOT_SUPPORTED.
 *
 * MATH RULES (everything under math/), in addition
 * Operands: the destination comes first and already has the result's shape. A paddle_vector serves
 *   wherever a 1 x n matrix does. "One per row" means an n x 1 matrix or a paddle_vector of n.
 *   A term whose scale is 0 is not read, so a NaN in it does not spread.
 * Ownership: operands stay the caller's and are not referred to after the call.
 * Errors: kPD_OUT_OF_RANGE for a shape that does not fit or an index outside its range.
 *   kPD_NOT_SUPPORTED for operands on different devices, for a sparse operand where none is
 *   offered, and for a destination that shares memory with another operand. "In place" in a comment
 *   means that the destination may be exactly an input.
 * Threads: destinations are written and the rest is read. Large work may use several threads.
 *
 * The GPU RULES are in gpu.h.
 */
#ifndef __PADDLE_CAPI_H__
#define __PADDLE_CAPI_H__

#include "arguments.h"
#include "builder.h"
#include "config.h"
#include "error.h"
#include "evaluator.h"
#include "gpu.h"
#include "gradient_machine.h"
#include "main.h"
#include "math/activation.h"
#include "math/broadcast.h"
#include "math/cost.h"
#include "math/elementwise.h"
#include "math/image.h"
#include "math/lookup.h"
#include "math/product.h"
#include "math/random.h"
#include "math/reduction.h"
#include "math/sequence.h"
#include "math/update.h"
#include "matrix.h"
#include "save.h"
#include "tensor.h"
#include "tensor_bridge.h"
#include "tensor_dlpack.h"
#include "tensor_types.h"
#include "training.h"
#include "updater.h"
#include "variable.h"
#include "vector.h"

#endif
