#include "math/cpu/avx2/transpose.h"

#include <immintrin.h>

#include "math/cpu/reference/reference.h"

// A band of `a` fills whole cache lines of `out`, and a strip keeps the pages in use few.
enum { SQUARE = 8, BAND_ROWS = 16, STRIP_COLUMNS = 256 };

// Four values of one row beside four of the row that is four further down.
PD_INLINE __m256 load_pair(const float *from, size_t stride) {
  return _mm256_set_m128(_mm_loadu_ps(from + 4 * stride), _mm_loadu_ps(from));
}

PD_INLINE void transpose_8_by_4(float *to, size_t to_stride, const float *from, size_t stride) {
  __m256 a = load_pair(from, stride), b = load_pair(from + stride, stride);
  __m256 c = load_pair(from + 2 * stride, stride), d = load_pair(from + 3 * stride, stride);
  __m256 ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
  __m256 cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
  _mm256_storeu_ps(to, _mm256_shuffle_ps(ab_low, cd_low, 0x44));
  _mm256_storeu_ps(to + to_stride, _mm256_shuffle_ps(ab_low, cd_low, 0xee));
  _mm256_storeu_ps(to + 2 * to_stride, _mm256_shuffle_ps(ab_high, cd_high, 0x44));
  _mm256_storeu_ps(to + 3 * to_stride, _mm256_shuffle_ps(ab_high, cd_high, 0xee));
}

// Of 4 to 7 rows, as the channels past a whole block often are.
static void transpose_few_rows(pd_block out, pd_block a) {
  for (size_t band = 0; band < a.rows; band += 4) {
    size_t i = pd_min(band, a.rows - 4);
    for (size_t next = 0; next < a.cols; next += 4) {
      size_t j = pd_min(next, a.cols - 4);
      const float *from = pd_row(a, i) + j;
      __m128 rows[] = {_mm_loadu_ps(from), _mm_loadu_ps(from + a.stride),
                       _mm_loadu_ps(from + 2 * a.stride), _mm_loadu_ps(from + 3 * a.stride)};
      _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
      float *to = pd_row(out, j) + i;
      _mm_storeu_ps(to, rows[0]);
      _mm_storeu_ps(to + out.stride, rows[1]);
      _mm_storeu_ps(to + 2 * out.stride, rows[2]);
      _mm_storeu_ps(to + 3 * out.stride, rows[3]);
    }
  }
}

// At a ragged edge the last piece steps back, and writes some values a second time.
paddle_error pd_avx2_transpose(pd_block out, pd_block a) {
  if (a.rows < 4 || a.cols < 4) return pd_reference_transpose(out, a);
  if (a.rows < SQUARE) {
    transpose_few_rows(out, a);
    return kPD_NO_ERROR;
  }
  for (size_t strip = 0; strip < a.cols; strip += STRIP_COLUMNS) {
    size_t strip_end = pd_min(strip + STRIP_COLUMNS, a.cols);
    for (size_t band = 0; band < a.rows; band += BAND_ROWS) {
      size_t upper = pd_min(band, a.rows - SQUARE), lower = pd_min(band + SQUARE, a.rows - SQUARE);
      for (size_t next = strip; next < strip_end; next += 4) {
        size_t j = pd_min(next, a.cols - 4);
        transpose_8_by_4(pd_row(out, j) + upper, out.stride, pd_row(a, upper) + j, a.stride);
        if (lower == upper) continue;
        transpose_8_by_4(pd_row(out, j) + lower, out.stride, pd_row(a, lower) + j, a.stride);
      }
    }
  }
  return kPD_NO_ERROR;
}
