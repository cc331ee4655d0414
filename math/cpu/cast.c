// Strided copies and casts on the host. Values pass through a small buffer of pd_number, so that
// one loop per type serves every pair of types.
#include "math/cpu/cpu.h"
#include "math/cpu/pool.h"

enum { CHUNK = 256, SHORT_RUN = 8, GRAIN = 1 << 18 };

#define FOR_REAL_TYPES(CASE) \
  CASE(kPD_DTYPE_BOOL);      \
  CASE(kPD_DTYPE_INT8);      \
  CASE(kPD_DTYPE_UINT8);     \
  CASE(kPD_DTYPE_INT16);     \
  CASE(kPD_DTYPE_UINT16);    \
  CASE(kPD_DTYPE_INT32);     \
  CASE(kPD_DTYPE_UINT32);    \
  CASE(kPD_DTYPE_INT64);     \
  CASE(kPD_DTYPE_UINT64);    \
  CASE(kPD_DTYPE_FLOAT16);   \
  CASE(kPD_DTYPE_BFLOAT16);  \
  CASE(kPD_DTYPE_FLOAT32);   \
  CASE(kPD_DTYPE_FLOAT64)

PD_INLINE void load_as(pd_number *numbers, const char *from, pd_cast_axis run, paddle_dtype dtype) {
  for (size_t i = 0; i < run.length; i++) {
    numbers[i] = pd_load_number(from + (ptrdiff_t)i * run.from_step, dtype);
  }
}

PD_INLINE void store_as(char *to, const pd_number *numbers, pd_cast_axis run, pd_number_kind kind,
                        paddle_dtype dtype) {
  for (size_t i = 0; i < run.length; i++) {
    pd_store_number(to + (ptrdiff_t)i * run.to_step, dtype, numbers[i], kind);
  }
}

PD_INLINE void store_kind(char *to, const pd_number *numbers, pd_cast_axis run, pd_number_kind kind,
                          paddle_dtype dtype) {
#define STORE(type) \
  case type: store_as(to, numbers, run, kind, type); break
  switch (dtype) {
    FOR_REAL_TYPES(STORE);
    STORE(kPD_DTYPE_COMPLEX64);
    STORE(kPD_DTYPE_COMPLEX128);
  }
}

static void cast_chunk(const pd_cast_args *args, pd_cast_offsets at, pd_cast_axis run) {
  pd_number numbers[CHUNK];
#define LOAD(type) \
  case type: load_as(numbers, args->from + at.from, run, type); break
  switch (args->from_type) {
    FOR_REAL_TYPES(LOAD);
    default: return;
  }
  char *to = args->to + at.to;
  switch (pd_dtype_kind(args->from_type)) {
    case PD_SIGNED: store_kind(to, numbers, run, PD_SIGNED, args->to_type); break;
    case PD_UNSIGNED: store_kind(to, numbers, run, PD_UNSIGNED, args->to_type); break;
    case PD_FLOATING: store_kind(to, numbers, run, PD_FLOATING, args->to_type); break;
  }
}

typedef struct {
  pd_cast_args args;
  size_t share;  // values for each thread
} job;

static void cast_share(void *context, size_t part) {
  const job *j = context;
  const pd_cast_args *args = &j->args;
  pd_cast_axis run = args->axes[0];
  ptrdiff_t size = (ptrdiff_t)pd_dtype_size(args->to_type);
  bool plain = args->to_type == args->from_type && run.to_step == size && run.from_step == size;
  size_t end = pd_min(args->count, (part + 1) * j->share), length = run.length;
  for (size_t index = part * j->share; index < end; index += run.length) {
    pd_cast_offsets at = pd_cast_locate(args->axes, args->rank, index);
    run.length = pd_min(end - index, length - index % length);
    if (plain) {
      memcpy(args->to + at.to, args->from + at.from, run.length * (size_t)size);
    } else {
      run.length = pd_min(run.length, CHUNK);
      cast_chunk(args, at, run);
    }
  }
}

// Each run costs a few divisions, so a very short axis is better walked outside a longer one.
static void lengthen_runs(pd_cast_args *args) {
  for (size_t i = 1; i < args->rank && args->axes[0].length < SHORT_RUN; i++) {
    pd_cast_axis inner = args->axes[0];
    if (args->axes[i].length <= inner.length) continue;
    args->axes[0] = args->axes[i];
    args->axes[i] = inner;
  }
}

paddle_error pd_host_cast(const pd_cast_args *args) {
  size_t parts = pd_parts_for(args->count, GRAIN);
  job j = {*args, pd_div_up(args->count, parts)};
  lengthen_runs(&j.args);
  if (parts == 1) {
    cast_share(&j, 0);
  } else {
    pd_parallel_for(parts, cast_share, &j);
  }
  return kPD_NO_ERROR;
}
