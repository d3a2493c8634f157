// The strongly connected components of a directed graph.

#ifndef HOLM_SDK_COMPONENTS_H_
#define HOLM_SDK_COMPONENTS_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// What `successor` returns when there is no such edge.
#define HOLM_NO_SUCCESSOR UINT32_MAX

// A graph whose vertices are the numbers below `size`.
typedef struct HolmDigraph {
  size_t size;
  // Where the edge at `index` among those that leave `vertex` leads.
  uint32_t (*successor)(const void *user, uint32_t vertex, uint32_t index);
  const void *user;
} HolmDigraph;

// The components of a graph. Each is numbered after all others that it reaches.
typedef struct HolmComponents {
  size_t count;
  const uint32_t *of_vertex;
  const uint32_t *order;  // All vertices, sorted by their component.
} HolmComponents;

// Finds them in linear time, and without using the C stack.
HolmComponents holm_components_find(HolmArena *arena, HolmDigraph graph);

HOLM_END_DECLS

#endif  // HOLM_SDK_COMPONENTS_H_
