// Levels of detail: lists of offsets, outermost first, that group a tensor's rows into sequences.
#ifndef PD_MATH_TENSOR_LOD_H
#define PD_MATH_TENSOR_LOD_H

#include <paddle/error.h>
#include <stddef.h>
#include <stdint.h>

// Level i is words[words[i]] up to words[words[i + 1]]. All zero is no LoD.
typedef struct {
  const uint64_t *words;
  size_t levels;
} pd_lod;

typedef struct {
  const uint64_t *offsets;
  size_t size;
} pd_lod_level;

static inline size_t pd_lod_words(pd_lod lod) {
  return lod.levels > 0 ? (size_t)lod.words[lod.levels] : 0;
}

static inline pd_lod_level pd_lod_at(pd_lod lod, size_t level) {
  uint64_t start = lod.words[level];
  return (pd_lod_level){lod.words + start, (size_t)(lod.words[level + 1] - start)};
}

// Checks the caller's lists against `rows`, and packs them into words that the caller frees.
paddle_error pd_lod_pack(uint64_t **words, const uint64_t *const *offsets, const uint64_t *sizes,
                         uint64_t levels, size_t rows);

#endif
