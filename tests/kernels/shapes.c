#include "tests/kernels/shapes.h"

// Everything up to one vector of 16, then both sides of each multiple of 8.
static const size_t widths[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,  12,  13, 14,
                                15, 16, 17, 23, 24, 25, 31, 32, 33, 39, 40,  41,  47, 48,
                                49, 55, 56, 57, 63, 64, 65, 79, 96, 97, 127, 128, 129};
static const size_t heights[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 25, 33};
enum { STRIP_HEIGHTS = 4 };

static const shape medium_matrices[] = {{1, 4099, 0}, {1031, 1, 0}, {3, 1025, 0}, {515, 10, 0},
                                        {67, 257, 0}, {64, 256, 0}, {130, 70, 0}};

// Split by rows, by columns, and narrow.
static const shape large_matrices[] = {{1031, 1531, 0}, {3, 530003, 0}, {160001, 10, 0}};

static const shape medium_products[] = {
    {13, 33, 257}, {7, 17, 513},   {25, 49, 1025}, {5, 9, 2051},   {14, 257, 19},  {13, 1025, 9},
    {7, 2051, 5},  {259, 17, 33},  {1027, 10, 17}, {1, 1031, 263}, {1, 67, 2051},  {1031, 1, 263},
    {67, 1, 2051}, {1, 1, 4099},   {2, 521, 519},  {4, 1027, 259}, {8, 263, 521},  {64, 64, 64},
    {128, 10, 64}, {32, 128, 256}, {67, 131, 1},   {97, 101, 103}, {37, 270, 270}, {1031, 257, 17},
    {1, 903, 67},  {1301, 61, 67}, {137, 131, 67}, {131, 137, 133}};

static const shape large_products[] = {{203, 301, 263}, {256, 256, 256}, {3, 1543, 1031},
                                       {1, 2051, 1031}, {2051, 1, 1031}, {3001, 10, 259},
                                       {19, 1031, 521}, {1031, 1031, 7}, {13, 17, 30011},
                                       {128, 128, 784}, {65, 147, 1031}};

bool shape_from_list(shape *s, const shape *list, size_t count, size_t index) {
  if (index < count) *s = list[index];
  return index < count;
}

static bool from_grid(shape *s, size_t height_count, size_t index) {
  size_t height = index / COUNT_OF(widths);
  if (height >= height_count) return false;
  *s = (shape){heights[height], widths[index % COUNT_OF(widths)], 0};
  return true;
}

bool matrix_shape(shape *s, shape_class size, size_t index) {
  if (size == SMALL_SHAPES) return from_grid(s, COUNT_OF(heights), index);
  return size == MEDIUM_SHAPES
             ? shape_from_list(s, medium_matrices, COUNT_OF(medium_matrices), index)
             : shape_from_list(s, large_matrices, COUNT_OF(large_matrices), index);
}

bool strip_shape(shape *s, shape_class size, size_t index) {
  return size == SMALL_SHAPES ? from_grid(s, STRIP_HEIGHTS, index) : matrix_shape(s, size, index);
}

bool product_shape(shape *s, shape_class size, size_t index) {
  if (size == MEDIUM_SHAPES)
    return shape_from_list(s, medium_products, COUNT_OF(medium_products), index);
  if (size == LARGE_SHAPES)
    return shape_from_list(s, large_products, COUNT_OF(large_products), index);
  // Each height and width meets four depths, and each of them meets every depth in the end.
  enum { DEPTHS = 4, GRID = COUNT_OF(heights) * COUNT_OF(widths) };
  if (index >= (size_t)DEPTHS * GRID) return false;
  from_grid(s, COUNT_OF(heights), index % GRID);
  s->depth = widths[(index + 7 * (index / COUNT_OF(widths))) % COUNT_OF(widths)];
  return true;
}
