// Splits large operations into windows and runs a kernel on each. No result depends on the split.
#include "math/cpu/cpu.h"
#include "math/cpu/pool.h"

// The least work that repays waking a thread, counted in cheap element operations.
enum { GRAIN = 1 << 19 };
// Column windows start on multiples of this, so that threads share no cache line or vector.
enum { COLUMN_UNIT = 64 };

typedef enum { BY_ROWS, BY_COLUMNS, EITHER_WAY } split_kind;
typedef paddle_error window_task(const void *args, pd_window window);

typedef struct {
  window_task *task;
  const void *args;
  size_t rows, cols, parts;
  bool by_rows;
} job;

static void run_part(void *context, size_t part) {
  const job *j = context;
  size_t extent = j->by_rows ? j->rows : j->cols;
  size_t step = pd_round_up(pd_div_up(extent, j->parts), j->by_rows ? 1 : COLUMN_UNIT);
  size_t first = part * step;
  if (first >= extent) return;
  size_t count = pd_min(step, extent - first);
  // The kernels that are split here cannot fail.
  j->task(j->args, j->by_rows ? (pd_window){first, count, 0, j->cols}
                              : (pd_window){0, j->rows, first, count});
}

PD_INLINE paddle_error split(window_task *task, const void *args, size_t rows, size_t cols,
                             size_t cost_each, split_kind kind) {
  size_t parts = pd_parts_for(rows * cols * cost_each, GRAIN);
  if (parts == 1) return task(args, (pd_window){0, rows, 0, cols});
  bool by_rows = kind == BY_ROWS || (kind == EITHER_WAY && rows >= 8 * parts);
  parts = pd_min(parts, by_rows ? rows : pd_div_up(cols, COLUMN_UNIT));
  pd_parallel_for(parts, run_part, &(job){task, args, rows, cols, parts, by_rows});
  return kPD_NO_ERROR;
}

static pd_block rows_of(pd_block b, pd_window w) { return pd_block_rows(b, w.row, w.rows); }

static paddle_error map_window(const void *whole, pd_window w) {
  pd_map_args args = *(const pd_map_args *)whole;
  args.out = pd_block_window(args.out, w);
  args.a = pd_strided_from(args.a, w.row, w.col);
  args.b = pd_strided_from(args.b, w.row, w.col);
  return pd_cpu_kernels()->map(&args);
}

static size_t map_cost(pd_map_op op) {
  if (op == PD_MAP_LOG || op == PD_MAP_BINARY_ENTROPY) return 16;
  return op == PD_MAP_EXP || op == PD_MAP_SIGMOID || op == PD_MAP_TANH ? 2 : 1;
}

static paddle_error map(const pd_map_args *args) {
  return split(map_window, args, args->out.rows, args->out.cols, map_cost(args->op), EITHER_WAY);
}

static paddle_error update_window(const void *whole, pd_window w) {
  pd_update_args args = *(const pd_update_args *)whole;
  args.value = pd_block_window(args.value, w);
  args.grad = pd_strided_from(args.grad, w.row, w.col);
  for (size_t i = 0; i < PD_UPDATE_STATES; i++) {
    args.state[i] = pd_strided_from(args.state[i], w.row, w.col);
  }
  return pd_cpu_kernels()->update(&args);
}

static paddle_error update(const pd_update_args *args) {
  return split(update_window, args, args->value.rows, args->value.cols, 3, EITHER_WAY);
}

static paddle_error random_window(const void *whole, pd_window w) {
  pd_random_args args = *(const pd_random_args *)whole;
  args.out = pd_block_window(args.out, w);
  args.first += w.row * args.row_step + w.col;
  return pd_cpu_kernels()->random(&args);
}

static paddle_error random_fill(const pd_random_args *args) {
  size_t cost = args->distribution == PD_RANDOM_NORMAL ? 128 : 12;
  return split(random_window, args, args->out.rows, args->out.cols, cost, EITHER_WAY);
}

static const paddle_real *values_from(const paddle_real *optional, size_t first) {
  return optional ? optional + first : NULL;
}

// The window's columns are channels.
static paddle_error channel_norm_window(const void *whole, pd_window w) {
  pd_channel_norm_args args = *(const pd_channel_norm_args *)whole;
  pd_window values = {w.row, w.rows, w.col * args.pixels, w.cols * args.pixels};
  args.out = pd_block_window(args.out, values);
  args.a = pd_block_window(args.a, values);
  args.channels = w.cols;
  args.mean = values_from(args.mean, w.col);
  args.variance = values_from(args.variance, w.col);
  args.scale = values_from(args.scale, w.col);
  args.shift = values_from(args.shift, w.col);
  return pd_cpu_kernels()->channel_norm(&args);
}

static paddle_error channel_norm(const pd_channel_norm_args *args) {
  split_kind kind = args->channels > COLUMN_UNIT ? EITHER_WAY : BY_ROWS;
  return split(channel_norm_window, args, args->out.rows, args->channels, args->pixels, kind);
}

// The window's columns are pixels.
static paddle_error response_norm_window(const void *whole, pd_window w) {
  pd_response_norm_args args = *(const pd_response_norm_args *)whole;
  args.out = pd_block_window(args.out, w);
  args.a = pd_block_window(args.a, w);
  args.pixels = w.cols;
  return pd_cpu_kernels()->response_norm(&args);
}

static paddle_error response_norm(const pd_response_norm_args *args) {
  return split(response_norm_window, args, args->out.rows, args->pixels, 4 * args->channels,
               EITHER_WAY);
}

static paddle_error reduce_rows_window(const void *whole, pd_window w) {
  pd_row_reduce_args args = *(const pd_row_reduce_args *)whole;
  args.out = rows_of(args.out, w);
  args.a = rows_of(args.a, w);
  args.b = rows_of(args.b, w);
  return pd_cpu_kernels()->reduce_rows(&args);
}

static paddle_error reduce_rows(const pd_row_reduce_args *args) {
  return split(reduce_rows_window, args, args->a.rows, args->a.cols, 1, BY_ROWS);
}

static paddle_error softmax_cost_window(const void *whole, pd_window w) {
  pd_softmax_cost_args args = *(const pd_softmax_cost_args *)whole;
  args.cost = rows_of(args.cost, w);
  args.grad = rows_of(args.grad, w);
  args.logits = rows_of(args.logits, w);
  args.labels += w.row;
  return pd_cpu_kernels()->softmax_cross_entropy(&args);
}

static paddle_error softmax_cross_entropy(const pd_softmax_cost_args *args) {
  return split(softmax_cost_window, args, args->logits.rows, args->logits.cols, 4, BY_ROWS);
}

static paddle_error sparse_mul_window(const void *whole, pd_window w) {
  pd_sparse_mul_args args = *(const pd_sparse_mul_args *)whole;
  args.sparse.offsets += w.row;
  args.sparse.rows = w.rows;
  args.out = pd_strided_from(args.out, w.row, w.col);
  args.dense = pd_strided_from(args.dense, 0, w.col);
  args.width = w.cols;
  return pd_cpu_kernels()->sparse_mul(&args);
}

static paddle_error sparse_mul(const pd_sparse_mul_args *args) {
  // Transposed, any sparse row may add to any row of the result.
  bool by_rows = !args->transpose && args->out.col_step == 1;
  return split(sparse_mul_window, args, args->sparse.rows, args->width,
               args->sparse.nnz / args->sparse.rows, by_rows ? BY_ROWS : BY_COLUMNS);
}

static paddle_error cell_window(const void *whole, pd_window w) {
  pd_cell_args args = *(const pd_cell_args *)whole;
  args.hidden = rows_of(args.hidden, w);
  args.memory = rows_of(args.memory, w);
  args.previous = rows_of(args.previous, w);
  args.products = rows_of(args.products, w);
  if (args.rows) {
    args.rows += w.row;
  } else {
    args.input = rows_of(args.input, w);
    args.output = rows_of(args.output, w);
    args.gates = rows_of(args.gates, w);
  }
  return pd_cpu_kernels()->cell(&args);
}

static paddle_error cell(const pd_cell_args *args) {
  return split(cell_window, args, args->hidden.rows, args->input.cols, 8, BY_ROWS);
}

static paddle_error cell_gradient_window(const void *whole, pd_window w) {
  pd_cell_gradient_args args = *(const pd_cell_gradient_args *)whole;
  args.previous = rows_of(args.previous, w);
  args.memory = rows_of(args.memory, w);
  args.hidden = rows_of(args.hidden, w);
  args.carried = rows_of(args.carried, w);
  args.products = rows_of(args.products, w);
  args.peephole_terms = rows_of(args.peephole_terms, w);
  if (args.rows) {
    args.rows += w.row;
  } else {
    args.gates = rows_of(args.gates, w);
    args.output = rows_of(args.output, w);
  }
  return pd_cpu_kernels()->cell_gradient(&args);
}

static paddle_error cell_gradient(const pd_cell_gradient_args *args) {
  return split(cell_gradient_window, args, args->hidden.rows, args->gates.cols, 8, BY_ROWS);
}

// The arguments of the entries that take them one by one.
typedef struct {
  pd_block out, a;
  const int *ids;
  paddle_real scale, scale_out;
} operands;

static paddle_error softmax_window(const void *whole, pd_window w) {
  const operands *o = whole;
  return pd_cpu_kernels()->softmax(rows_of(o->out, w), rows_of(o->a, w));
}

static paddle_error softmax(pd_block out, pd_block a) {
  return split(softmax_window, &(operands){.out = out, .a = a}, a.rows, a.cols, 4, BY_ROWS);
}

static paddle_error softmax_derivative_window(const void *whole, pd_window w) {
  const operands *o = whole;
  return pd_cpu_kernels()->softmax_derivative(rows_of(o->out, w), rows_of(o->a, w));
}

static paddle_error softmax_derivative(pd_block grad, pd_block output) {
  return split(softmax_derivative_window, &(operands){.out = grad, .a = output}, grad.rows,
               grad.cols, 2, BY_ROWS);
}

static paddle_error sum_columns_window(const void *whole, pd_window w) {
  const operands *o = whole;
  return pd_cpu_kernels()->sum_columns(pd_block_window(o->out, (pd_window){0, 1, w.col, w.cols}),
                                       pd_block_window(o->a, w), o->scale, o->scale_out);
}

static paddle_error sum_columns(pd_block out, pd_block a, paddle_real scale,
                                paddle_real scale_out) {
  return split(sum_columns_window, &(operands){out, a, NULL, scale, scale_out}, a.rows, a.cols, 1,
               BY_COLUMNS);
}

static paddle_error select_rows_window(const void *whole, pd_window w) {
  const operands *o = whole;
  return pd_cpu_kernels()->select_rows(rows_of(o->out, w), o->a, o->ids + w.row, o->scale_out);
}

static paddle_error select_rows(pd_block out, pd_block table, const int *ids,
                                paddle_real scale_out) {
  return split(select_rows_window, &(operands){out, table, ids, 1, scale_out}, out.rows, out.cols,
               1, BY_ROWS);
}

static paddle_error transpose_window(const void *whole, pd_window w) {
  const operands *o = whole;
  return pd_cpu_kernels()->transpose(
      pd_block_window(o->out, w), pd_block_window(o->a, (pd_window){w.col, w.cols, w.row, w.rows}));
}

static paddle_error transpose(pd_block out, pd_block a) {
  return split(transpose_window, &(operands){.out = out, .a = a}, out.rows, out.cols, 2,
               EITHER_WAY);
}

void pd_threaded_install(pd_backend *backend) {
  backend->map = map;
  backend->update = update;
  backend->random = random_fill;
  backend->channel_norm = channel_norm;
  backend->response_norm = response_norm;
  backend->reduce_rows = reduce_rows;
  backend->sum_columns = sum_columns;
  backend->softmax = softmax;
  backend->softmax_derivative = softmax_derivative;
  backend->softmax_cross_entropy = softmax_cross_entropy;
  backend->sparse_mul = sparse_mul;
  backend->cell = cell;
  backend->cell_gradient = cell_gradient;
  backend->select_rows = select_rows;
  backend->transpose = transpose;
}
