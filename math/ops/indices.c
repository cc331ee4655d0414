// Checks of ids and offsets, which run on the device that holds them.
#include "math/ops/ops.h"
#include "math/status.h"

static pd_int_rule index_rule(int low, size_t end) {
  return (pd_int_rule){low, (int64_t)end - 1, false};
}

static pd_int_rule offset_rule(size_t last) { return (pd_int_rule){0, (int64_t)last, true}; }

static paddle_error report(const char *name, pd_int_verdict verdict, pd_int_rule rule) {
  if (!verdict.broken) return kPD_NO_ERROR;
  if (rule.offsets) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%s[%zu] is %d, and they must rise from 0 to %zu", name,
                   verdict.position, verdict.value, (size_t)rule.high);
  }
  return PD_FAIL(kPD_OUT_OF_RANGE, "%s[%zu] is %d, and must be at least %d and below %zu", name,
                 verdict.position, verdict.value, (int)rule.low, (size_t)(rule.high + 1));
}

static paddle_error check(const pd_backend *be, const char *name, pd_ints ints, pd_int_rule rule) {
  if (ints.count == 0) return kPD_NO_ERROR;
  pd_int_verdict verdict;
  PD_TRY(be->check_ints(&verdict, ints, rule));
  return report(name, verdict, rule);
}

paddle_error pd_check_indices(const pd_backend *be, const char *name, pd_ints ints, int low,
                              size_t end) {
  return check(be, name, ints, index_rule(low, end));
}

paddle_error pd_check_offsets(const pd_backend *be, const char *name, pd_ints ints, size_t last) {
  if (ints.count == 0) return PD_FAIL(kPD_OUT_OF_RANGE, "the %s lack even the first 0", name);
  return check(be, name, ints, offset_rule(last));
}

paddle_error pd_check_csr(const pd_backend *be, const pd_csr *csr) {
  static const char *const names[] = {"sparse offsets", "sparse indices"};
  const pd_ints lists[] = {{csr->offsets, csr->rows + 1}, {csr->indices, csr->nnz}};
  const pd_int_rule rules[] = {offset_rule(csr->nnz), index_rule(0, csr->cols)};
  if (!be->device) {
    PD_TRY(check(be, names[0], lists[0], rules[0]));
    return check(be, names[1], lists[1], rules[1]);
  }
  pd_int_verdict verdicts[2];
  PD_TRY(be->device->check_int_pair(verdicts, lists, rules));
  PD_TRY(report(names[0], verdicts[0], rules[0]));
  return report(names[1], verdicts[1], rules[1]);
}
