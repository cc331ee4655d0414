#include "math/tensor/cast.h"

// Axes are innermost first. One more than the rank may be needed, for a complex value's parts.
typedef struct {
  pd_cast_axis axes[PADDLE_TENSOR_MAX_RANK + 1];
  size_t rank;
} axis_list;

static bool continues(ptrdiff_t step, ptrdiff_t inner_step, size_t inner_length) {
  ptrdiff_t span = 0;
  return !__builtin_mul_overflow(inner_step, inner_length, &span) && span == step;
}

// An axis that goes on where the last one ends, on both sides, only makes that one longer.
static void add_axis(axis_list *list, pd_cast_axis axis) {
  pd_cast_axis *inner = list->rank > 0 ? &list->axes[list->rank - 1] : NULL;
  if (inner && continues(axis.to_step, inner->to_step, inner->length) &&
      continues(axis.from_step, inner->from_step, inner->length)) {
    inner->length *= axis.length;
  } else {
    list->axes[list->rank++] = axis;
  }
}

static void list_axes(axis_list *list, const pd_tensor_view *out, const pd_tensor_view *source) {
  ptrdiff_t to_size = (ptrdiff_t)pd_dtype_size(out->dtype);
  ptrdiff_t from_size = (ptrdiff_t)pd_dtype_size(source->dtype);
  list->rank = 0;
  if (pd_dtype_part(source->dtype) != source->dtype) {
    add_axis(list, (pd_cast_axis){2, to_size / 2, from_size / 2});
  }
  for (size_t i = out->rank; i-- > 0;) {
    if (out->dims[i] == 1) continue;  // whose stride may be anything
    add_axis(list, (pd_cast_axis){(size_t)out->dims[i], out->strides[i] * to_size,
                                  source->strides[i] * from_size});
  }
  if (list->rank == 0) add_axis(list, (pd_cast_axis){1, to_size, from_size});
}

// Between equal types the bits are kept, NaNs' too, by moving them as integers.
static void choose_types(pd_cast_args *args, paddle_dtype to, paddle_dtype from) {
  static const paddle_dtype of_size[] = {[1] = kPD_DTYPE_UINT8,
                                         [2] = kPD_DTYPE_UINT16,
                                         [4] = kPD_DTYPE_UINT32,
                                         [8] = kPD_DTYPE_UINT64};
  args->from_type = pd_dtype_part(from);
  args->to_type = args->from_type == from ? to : pd_dtype_part(to);
  if (to == from) args->to_type = args->from_type = of_size[pd_dtype_size(args->from_type)];
}

// The back ends' transposition works in tiles, which a large matrix needs.
static bool is_transposition(const pd_cast_args *args) {
  const ptrdiff_t size = sizeof(paddle_real);
  const pd_cast_axis *col = &args->axes[0], *row = &args->axes[1];
  return args->rank == 2 && args->to_type == args->from_type &&
         pd_dtype_size(args->to_type) == sizeof(paddle_real) &&
         ((uintptr_t)args->to | (uintptr_t)args->from) % sizeof(paddle_real) == 0 &&
         col->to_step == size && row->from_step == size && row->to_step > 0 &&
         col->from_step / size >= (ptrdiff_t)row->length;
}

static paddle_error transpose(const pd_backend *backend, const pd_cast_args *args) {
  const pd_cast_axis *col = &args->axes[0], *row = &args->axes[1];
  return backend->transpose((pd_block){(paddle_real *)args->to, row->length, col->length,
                                       (size_t)row->to_step / sizeof(paddle_real)},
                            (pd_block){(paddle_real *)args->from, col->length, row->length,
                                       (size_t)col->from_step / sizeof(paddle_real)});
}

paddle_error pd_view_cast(const pd_tensor_view *out, const pd_tensor_view *source) {
  const pd_backend *backend = out->storage->backend;
  axis_list list;
  list_axes(&list, out, source);
  pd_cast_args args = {.count = 1, .rank = pd_min(list.rank, PD_CAST_AXES)};
  choose_types(&args, out->dtype, source->dtype);
  size_t calls = 1;
  for (size_t i = 0; i < list.rank; i++) {
    if (i < args.rank) args.axes[i] = list.axes[i];
    *(i < args.rank ? &args.count : &calls) *= list.axes[i].length;
  }
  for (size_t i = 0; i < calls; i++) {
    pd_cast_offsets at = pd_cast_locate(list.axes + args.rank, list.rank - args.rank, i);
    args.to = out->data + at.to;
    args.from = source->data + at.from;
    PD_TRY(is_transposition(&args) ? transpose(backend, &args) : backend->memory->cast(&args));
  }
  return kPD_NO_ERROR;
}
