#include "tests/kernels/trial.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "math/cpu/reference/reference.h"
#include "tests/kernels/bounds.h"
#include "tests/kernels/subject.h"

static char description[768];
static struct sigaction outer_handler;

void describe(const char *format, ...) {
  size_t used = strlen(description);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(description + used, sizeof description - used, format, arguments);
  va_end(arguments);
}

// On return the access is tried again, and faults into the outer handler.
static void name_faulting_trial(int number) {
  sigaction(number, &outer_handler, NULL);
  if (write(STDERR_FILENO, description, strlen(description)) < 0) _exit(1);
}

__attribute__((constructor)) static void catch_faults(void) {
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = name_faulting_trial}, &outer_handler);
}

void trial_begin(trial *t, const char *entry, size_t number) {
  static const char *const kinds[] = {"plain", "coarse", "few special", "many special"};
  t->packed = one_in(t, 4);
  description[0] = '\0';
  describe("%s %s, trial %zu: %zu x %zu", test_subject()->table.name, entry, number, t->rows,
           t->cols);
  if (t->depth > 0) describe(", depth %zu", t->depth);
  describe(", variant %zu, %s values", t->variant, kinds[t->values]);
}

size_t pick(trial *t, size_t count) { return (size_t)test_random(&t->random, 0, (double)count); }

paddle_real pick_scale(trial *t) {
  static const double scales[] = {1, 1, -1, 2, -0.5, 0.3, -1.7};
  enum { POWERS_OF_TWO = 5 };
  return (
      paddle_real)scales[pick(t, t->values == COARSE_VALUES ? POWERS_OF_TWO : COUNT_OF(scales))];
}

paddle_real pick_scale_out(trial *t) { return one_in(t, 2) ? 0 : pick_scale(t); }

size_t pick_top_k(trial *t) {
  enum { MOST = 130 };
  size_t k = one_in(t, 3) ? 1 : pd_min(1 + pick(t, pd_min(t->cols + 4, MOST)), t->cols);
  describe(", k %zu", k);
  return k;
}

static size_t pick_stride(trial *t, size_t rows, size_t cols) {
  if (t->packed || one_in(t, 4)) return cols;
  if (!one_in(t, 4)) return cols + 1 + pick(t, pd_min(cols + 2, 19));
  // Rows that are a large power of two apart share cache sets, which kernels may treat specially.
  size_t stride = rows <= 300 && one_in(t, 4) ? 1024 : 1;
  while (stride < cols) stride *= 2;
  return stride;
}

static operand *add_operand(trial *t, const char *name, size_t rows, size_t cols, bool ints) {
  static const char *const places[] = {"in storage", "before a hole", "after a hole"};
  const pd_backend *table = &test_subject()->table;
  operand *o = &t->operands[t->operand_count];
  *o = (operand){.name = name, .rows = rows, .cols = cols, .holds_ints = ints};
  o->stride = ints ? cols : pick_stride(t, rows, cols);
  o->place = table->device ? IN_STORAGE : (placement)pick(t, COUNT_OF(places));
  o->offset = o->place != IN_STORAGE || one_in(t, 2) ? 0 : pick(t, 16);
  operand_create(o, table, t->operand_count++);
  describe("; %s stride %zu %s +%zu", name, o->stride, places[o->place], o->offset);
  return o;
}

static void add_special_values(trial *t, operand *o, bool with_sign) {
  // 1/2 and 1 are where the formulas, with the scalars that the checks use, change branch. No
  // subnormal is so small that a scale, applied early, could make it 0 and its product with
  // infinity NaN.
  const double specials[] = {NAN, INFINITY, 0, 0, 256 * REAL_TINY, REAL_MIN / 4, REAL_MIN, 0.5, 1};
  size_t size = o->rows * o->cols;
  size_t count = t->values == MANY_SPECIAL_VALUES ? pd_div_up(size, 2) : pd_min(pick(t, 4), size);
  while (count-- > 0) {
    size_t at = pick(t, size);
    double x = specials[pick(t, COUNT_OF(specials))];
    *initial(o, at / o->cols, at % o->cols) = (paddle_real)(with_sign && one_in(t, 2) ? -x : x);
  }
}

operand *add_reals(trial *t, const char *name, size_t rows, size_t cols, double low, double high) {
  operand *o = add_operand(t, name, rows, cols, false);
  for (size_t i = 0; i < rows; i++) {
    paddle_real *row = initial(o, i, 0);
    for (size_t j = 0; j < cols; j++) {
      double x = test_random(&t->random, low, high);
      row[j] = (paddle_real)(t->values == COARSE_VALUES ? rint(4 * x) / 4 : x);
    }
  }
  if (t->values >= FEW_SPECIAL_VALUES) add_special_values(t, o, low < 0);
  return o;
}

operand *add_oriented(trial *t, const char *name, size_t rows, size_t cols, bool transposed) {
  operand *o = add_reals(t, name, transposed ? cols : rows, transposed ? rows : cols, -1, 1);
  if (transposed) describe(" transposed");
  return o;
}

operand *add_result(trial *t, const char *name, size_t rows, size_t cols, paddle_real scale_out) {
  return as_output(scale_out == 0 ? add_operand(t, name, rows, cols, false)
                                  : add_reals(t, name, rows, cols, -1, 1));
}

operand *add_ints(trial *t, const char *name, size_t count, int low, int high) {
  operand *o = add_operand(t, name, 1, count, true);
  for (size_t i = 0; i < count; i++) {
    initial_ints(o)[i] = (int)(low + (int64_t)pick(t, (size_t)((int64_t)high - low + 1)));
  }
  return o;
}

operand *add_int_result(trial *t, const char *name, size_t count) {
  return as_output(add_operand(t, name, 1, count, true));
}

operand *add_labels(trial *t) { return add_ints(t, "labels", t->rows, 0, (int)t->cols - 1); }

static int compare_ints(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

operand *add_offsets(trial *t, const char *name, size_t count, size_t last) {
  operand *o = add_ints(t, name, count + 1, 0, (int)last);
  int *offsets = initial_ints(o);
  qsort(offsets, count + 1, sizeof *offsets, compare_ints);
  for (size_t i = 1; i < count; i++) {
    if (one_in(t, 8)) offsets[i] = offsets[i - 1];
  }
  offsets[0] = 0;
  offsets[count] = (int)last;
  return o;
}

static void fail(trial *t, const char *fault) {
  t->failed = true;
  EXPECT(false, "%s, in %s", fault, description);
}

void expect_result(trial *t, const char *name, double got, double want, double slack) {
  if (got == want || (isnan(got) && isnan(want))) return;
  if (isfinite(want) && fabs(got - want) <= slack) return;
  char fault[128];
  snprintf(fault, sizeof fault, "%s is %.17g, not %.17g within %.3g", name, got, want, slack);
  fail(t, fault);
}

static void compare_with_one_thread(trial *t, const operand *o) {
  char *image = must_allocate(1, o->bytes);
  operand_download(o, t->table, image);
  operand alone = *o;
  alone.wanted = image;
  alone.slack = NULL;
  char fault[256] = "against one thread, ";
  size_t used = strlen(fault);
  if (operand_find_fault(&alone, fault + used, sizeof fault - used)) fail(t, fault);
  free(image);
}

static void take_absolute_values(operand *o) {
  for (size_t i = 0; !o->holds_ints && i < o->rows; i++) {
    paddle_real *row = pd_row(block_of(o), i);
    for (size_t j = 0; j < o->cols; j++) row[j] = fabs(row[j]);
  }
}

static void allow_for_sums(const trial *t, operand *o) {
  for (size_t i = 0; i < o->rows; i++) {
    for (size_t j = 0; j < o->cols; j++) {
      allow(o, i, j, sum_slack(t, t->sum_terms, value_wanted(o, i, j)));
    }
  }
}

static void prepare_call(trial *t) {
  t->table = t->call < ON_SUBJECT ? &pd_backend_reference : &test_subject()->table;
  if (t->call == ON_ONE_THREAD) EXPECT_OK(paddle_set_num_threads(1));
  for (operand *o = t->operands; o < t->operands + t->operand_count; o++) {
    if (t->call < ON_SUBJECT) {
      operand_stage_for_reference(o);
    } else {
      operand_stage_on_device(o, t->table);
    }
    if (t->call == ON_MAGNITUDES) take_absolute_values(o);
  }
}

static void conclude_call(trial *t) {
  if (t->error != kPD_NO_ERROR) fail(t, paddle_last_error());
  for (operand *o = t->operands; o < t->operands + t->operand_count; o++) {
    if (t->call == ON_MAGNITUDES && o->is_output) allow_for_sums(t, o);
    if (t->call == ON_SUBJECT) operand_download(o, t->table, o->got);
    if (t->call == ON_ONE_THREAD && o->is_output) compare_with_one_thread(t, o);
  }
  if (t->call == ON_ONE_THREAD) EXPECT_OK(paddle_set_num_threads(test_subject()->threads));
}

void thin_out(trial *t, operand *o) {
  describe(", %s mostly zeros", o->name);
  for (size_t i = 0; i < o->rows; i++) {
    for (size_t j = 0; j < o->cols; j++) {
      if (!one_in(t, 4)) *initial(o, i, j) = 0;
    }
  }
}

bool trial_next_table(trial *t) {
  conclude_call(t);
  if (t->call == (t->compare_thread_counts ? ON_ONE_THREAD : ON_SUBJECT)) return false;
  t->call = t->call == NO_CALL && t->sum_terms == 0 ? ON_REFERENCE : t->call + 1;
  prepare_call(t);
  return true;
}

bool trial_finish(trial *t) {
  if (t->call < ON_SUBJECT) fail(t, "the table was not called");
  for (operand *o = t->operands; o < t->operands + t->operand_count; o++) {
    char fault[256];
    if (!t->failed && operand_find_fault(o, fault, sizeof fault)) fail(t, fault);
    operand_destroy(o);
  }
  return !t->failed;
}
