#include "net/nesting.h"

#include "math/status.h"
#include "net/signal.h"

size_t pd_subsequences_end(pd_ints outer, pd_ints inner, size_t sequence, size_t first) {
  size_t total = pd_span_count(inner), end = first;
  if (first == total || sequence + 1 == pd_span_count(outer)) return total;
  if (pd_span_length(outer, sequence) == 0) return first + (pd_span_length(inner, first) == 0);
  while (inner.data[end] < outer.data[sequence + 1]) end++;
  return end;
}

paddle_error pd_check_nesting(pd_ints outer, pd_ints inner) {
  size_t end = 0;
  for (size_t s = 0; s < pd_span_count(outer); s++) {
    end = pd_subsequences_end(outer, inner, s, end);
    if (inner.data[end] == outer.data[s + 1]) continue;
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "sequence %zu starts at row %d, inside a sub-sequence that ends at %d", s + 1,
                   outer.data[s + 1], inner.data[end]);
  }
  if (end == pd_span_count(inner)) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE, "there are %zu sub-sequences in 0 sequences",
                 pd_span_count(inner));
}
