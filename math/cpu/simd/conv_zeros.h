// A convolution's two gradients where the maps are mostly zeros, as they are behind a max pooling.
// Runs are read from a staged patch, or added to it, where they lie. The sums are those of the
// tiles, less the terms that change nothing, so either way may be taken at any time.
#ifndef PD_MATH_CPU_SIMD_CONV_ZEROS_H
#define PD_MATH_CPU_SIMD_CONV_ZEROS_H

#include "math/cpu/simd/conv_parts.h"
#include "math/cpu/simd/gemm_zeros.h"

// A run is summed in pieces that fit the registers. Too short a piece waits for its additions.
enum { LEAST_PIECE_VECTORS = 4, MOST_PIECE_VECTORS = 14 };

// Row i adds factors[i][k] times the run at sources[k], for each k, to the run at targets[i].
typedef struct {
  pd_block factors;  // at most PART_FILTERS each way
  const size_t *targets, *sources;
  size_t evenly[PART_FILTERS];  // for whichever of the two are the rows of a block
  uint64_t non_zeros[PART_FILTERS][PART_FILTERS / SLAB_STEPS];
} term_table;

// Each term loads its own run. With several long runs that repays even behind a plain relu, unless
// a vector is so wide that most loads span two cache lines.
static bool repays_skipping(const run_list *list, pd_block maps) {
  size_t vectors = pd_div_up(list->run_length, LANES);
  if (vectors < LEAST_PIECE_VECTORS || maps.cols < LANES) return false;
  bool loads_fast = list->run_count > 1 && vectors >= 8 && LANES == 8;
  return sampled_density(maps) < (loads_fast ? 0.55f : 0.3f);
}

static const size_t *list_rows(term_table *t, pd_block rows) {
  for (size_t i = 0; i < rows.rows; i++) t->evenly[i] = i * rows.stride;
  return t->evenly;
}

static void find_terms(term_table *t, pd_block factors, const size_t *targets,
                       const size_t *sources) {
  t->factors = factors;
  t->targets = targets;
  t->sources = sources;
  for (size_t i = 0; i < factors.rows; i++) {
    for (size_t k = 0; k < factors.cols; k += SLAB_STEPS) {
      t->non_zeros[i][k / SLAB_STEPS] =
          non_zero_bits(pd_row(factors, i) + k, pd_min(SLAB_STEPS, factors.cols - k));
    }
  }
}

// The last vector starts at `last`, and may overlap the one before: both then store the same sums.
PD_INLINE void add_piece(const term_table *t, float *out, const float *in, size_t last,
                         size_t vectors) {
  const pd_block factors = t->factors;
  const size_t *sources = t->sources, *targets = t->targets;
  for (size_t i = 0; i < factors.rows; i++) {
    vec sums[MOST_PIECE_VECTORS] = {0};
    for (size_t first = 0; first < factors.cols; first += SLAB_STEPS) {
      for (uint64_t terms = t->non_zeros[i][first / SLAB_STEPS]; terms; terms &= terms - 1) {
        size_t k = first + (unsigned)__builtin_ctzll(terms);
        const float *from = in + sources[k];
        vec factor = v_set(pd_row(factors, i)[k]);
        UNROLLED for (size_t v = 0; v < vectors; v++) {
          sums[v] = v_fma(factor, v_load(from + (v + 1 < vectors ? v * LANES : last)), sums[v]);
        }
      }
    }
    float *to = out + targets[i];
    vec end = v_add(sums[vectors - 1], v_load(to + last));
    UNROLLED for (size_t v = 0; v + 1 < vectors; v++) {
      v_store(to + v * LANES, v_add(sums[v], v_load(to + v * LANES)));
    }
    v_store(to + last, end);
  }
}

typedef void piece_function(const term_table *t, float *out, const float *in, size_t last);

#define EACH_PIECE(X) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14)
#define DEFINE_PIECE(vectors)                                                                      \
  static void add_piece_##vectors(const term_table *t, float *out, const float *in, size_t last) { \
    add_piece(t, out, in, last, vectors);                                                          \
  }
EACH_PIECE(DEFINE_PIECE)

#define PIECE_ENTRY(vectors) [vectors] = add_piece_##vectors,
static piece_function *const piece_functions[MOST_PIECE_VECTORS + 1] = {EACH_PIECE(PIECE_ENTRY)};

// Last piece first, so that a pixel under several windows gets their sums in their order.
static void add_terms_to_run(const term_table *t, float *out, const float *in, size_t length) {
  size_t vectors = pd_div_up(length, LANES), pieces = pd_div_up(vectors, MOST_PIECE_VECTORS);
  for (size_t piece = pieces; piece-- > 0;) {
    pd_range own = pd_share(vectors, pieces, piece);
    size_t at = own.first * LANES, last = pd_min(own.end * LANES, length) - LANES;
    piece_functions[own.end - own.first](t, out + at, in + at, last - at);
  }
}

#endif
