// Tarjan's algorithm.

#include "holm/sdk/components.h"

#include "holm/sdk/indices.h"

typedef struct Visit {
  uint32_t number;  // In order of arrival, from 1.
  uint32_t low;     // The least number that it reaches on the stack.
  uint32_t edge;    // The next to follow.
  bool is_closed;
} Visit;

typedef struct Search {
  HolmArena *arena;
  HolmDigraph graph;
  Visit *visits;
  uint32_t num_visits;
  HolmIndices path;
  HolmIndices stack;
  HolmIndices order;
  uint32_t *components;
  uint32_t num_components;
} Search;

static void enter(Search *search, uint32_t vertex) {
  uint32_t number = ++search->num_visits;
  search->visits[vertex] = (Visit){.number = number, .low = number};
  HOLM_PUSH(search->arena, &search->path, vertex);
  HOLM_PUSH(search->arena, &search->stack, vertex);
}

static void close_component(Search *search, uint32_t root) {
  while (!search->visits[root].is_closed) {
    uint32_t vertex = HOLM_POP(&search->stack);
    search->visits[vertex].is_closed = true;
    search->components[vertex] = search->num_components;
    HOLM_PUSH(search->arena, &search->order, vertex);
  }
  search->num_components++;
}

// Follows one edge of the vertex at the end of the path, or leaves that vertex.
static void step(Search *search) {
  uint32_t vertex = search->path.data[search->path.size - 1];
  Visit *visit = &search->visits[vertex];
  uint32_t target =
      search->graph.successor(search->graph.user, vertex, visit->edge);
  if (target == HOLM_NO_SUCCESSOR) {
    search->path.size--;
    if (visit->low == visit->number) close_component(search, vertex);
    return;
  }
  const Visit *other = &search->visits[target];
  if (!other->number) {
    enter(search, target);
    return;
  }
  if (!other->is_closed && other->low < visit->low) visit->low = other->low;
  visit->edge++;
}

HolmComponents holm_components_find(HolmArena *arena, HolmDigraph graph) {
  Search search = {.arena = arena,
                   .graph = graph,
                   .visits = HOLM_NEW(arena, Visit, graph.size),
                   .components = HOLM_NEW(arena, uint32_t, graph.size)};
  for (uint32_t vertex = 0; vertex < graph.size; vertex++) {
    if (!search.visits[vertex].number) enter(&search, vertex);
    while (search.path.size) step(&search);
  }
  return (HolmComponents){search.num_components, search.components,
                          search.order.data};
}
