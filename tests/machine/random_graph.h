// Seeded networks of image layers, with branches, shortcuts and layers that read images as rows.
#ifndef PD_TESTS_MACHINE_RANDOM_GRAPH_H
#define PD_TESTS_MACHINE_RANDOM_GRAPH_H

#include "tests/layers/support.h"

enum { MOST_GRAPH_LAYERS = 40 };

typedef struct {
  const char *name;
  size_t channels, height, width;
} graph_layer;

// All zero, but for a seed, is one without layers. Its memory is the pool's.
typedef struct {
  uint64_t seed;
  const char *config;
  size_t count;
  graph_layer layers[MOST_GRAPH_LAYERS];  // the first is the one input
  size_t parameter_count;
  struct {
    size_t count;
    double low, high;
  } parameters[5 * MOST_GRAPH_LAYERS];
} random_graph;

void grow_random_graph(random_graph *graph);

// Parameter files that keep the values of each layer near 1.
byte_span random_graph_weights(const random_graph *graph, uint64_t seed);

static inline size_t graph_layer_size(const graph_layer *layer) {
  return layer->channels * layer->height * layer->width;
}

// Uniform below `count`.
static inline size_t graph_pick(random_graph *graph, size_t count) {
  return (size_t)test_random(&graph->seed, 0, (double)count);
}

#endif
