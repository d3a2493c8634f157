#include "plugins/formats/graphdef/import/order.h"

#include <stdlib.h>

#include "holm/sdk/indices.h"

// A graph over numbers. The successors of `n` are those from starts[n] on.
typedef struct Edges {
  uint32_t *starts;
  uint32_t *successors;
  uint32_t *num_waited_for;
} Edges;

typedef struct Pair {
  uint32_t from;
  uint32_t to;
} Pair;

typedef HOLM_LIST(Pair) Pairs;

// The successors of each number are in the order of the pairs.
static Edges edges_of(HolmArena *arena, Pairs pairs, size_t count) {
  Edges edges = {HOLM_NEW(arena, uint32_t, count + 1),
                 HOLM_NEW(arena, uint32_t, pairs.size),
                 HOLM_NEW(arena, uint32_t, count)};
  for (size_t i = 0; i < pairs.size; i++) {
    edges.starts[pairs.data[i].from]++;
    edges.num_waited_for[pairs.data[i].to]++;
  }
  for (size_t i = 0; i < count; i++) edges.starts[i + 1] += edges.starts[i];
  for (size_t i = pairs.size; i--;)
    edges.successors[--edges.starts[pairs.data[i].from]] = pairs.data[i].to;
  return edges;
}

static size_t num_edges_to(const Node *node) {
  return node->inputs.size + node->controls.size;
}

// The node that an edge to `node` comes from, or NULL for a back edge.
static Node *predecessor(const Node *node, size_t edge) {
  Node *from = edge < node->inputs.size
                   ? node->inputs.data[edge].node
                   : node->controls.data[edge - node->inputs.size];
  return is_back_edge(from, node) ? NULL : from;
}

static void add_edges_to(HolmArena *arena, Pairs *pairs, const Node *node) {
  for (size_t i = 0; i < num_edges_to(node); i++) {
    const Node *from = predecessor(node, i);
    if (from) HOLM_PUSH(arena, pairs, (Pair){from->index, node->index});
  }
}

// Walks back from a node that never became ready until one comes again.
static const Node *node_on_cycle(const Graph *graph, Edges edges) {
  bool *is_seen = HOLM_NEW(graph->arena, bool, graph->nodes.size);
  size_t index = 0;
  while (!edges.num_waited_for[index]) index++;
  while (!is_seen[index]) {
    is_seen[index] = true;
    const Node *node = graph->nodes.data[index];
    for (size_t i = 0; i < num_edges_to(node); i++) {
      const Node *from = predecessor(node, i);
      if (from && edges.num_waited_for[from->index]) index = from->index;
    }
  }
  return graph->nodes.data[index];
}

// Most files have the nodes in order already. This also numbers them so.
static bool is_in_order(Nodes nodes) {
  for (size_t i = 0; i < nodes.size; i++) {
    Node *node = nodes.data[i];
    node->id = node->index;
    for (size_t j = 0; j < num_edges_to(node); j++) {
      const Node *from = predecessor(node, j);
      if (from && from->index >= node->index) return false;
    }
  }
  return true;
}

bool order_as_read(Graph *graph) {
  if (is_in_order(graph->nodes)) return true;
  HolmArena *arena = graph->arena;
  Nodes nodes = graph->nodes;
  Pairs pairs = {0};
  for (size_t i = 0; i < nodes.size; i++)
    add_edges_to(arena, &pairs, nodes.data[i]);
  Edges edges = edges_of(arena, pairs, nodes.size);
  HolmIndices ready = {0};
  for (uint32_t i = 0; i < nodes.size; i++) {
    if (!edges.num_waited_for[i]) holm_indices_heap_push(arena, &ready, i);
  }
  Nodes sorted = {0};
  while (ready.size) {
    uint32_t next = holm_indices_heap_pop_least(&ready);
    nodes.data[next]->id = (uint32_t)sorted.size;
    HOLM_PUSH(arena, &sorted, nodes.data[next]);
    for (uint32_t i = edges.starts[next]; i < edges.starts[next + 1]; i++) {
      if (!--edges.num_waited_for[edges.successors[i]])
        holm_indices_heap_push(arena, &ready, edges.successors[i]);
    }
  }
  if (sorted.size < nodes.size) {
    return node_error(graph, node_on_cycle(graph, edges),
                      "is on a cycle; only an edge from a NextIteration to a "
                      "Merge may close one");
  }
  graph->nodes = sorted;
  return true;
}

// TensorFlow's graphs have two more nodes, which take part in the order: one
// before all that wait for nothing, and one after all that nothing uses.
typedef struct Ordering {
  HolmArena *arena;
  Nodes nodes;  // By index.
  Node *source;
  Node *sink;
} Ordering;

static void add_edges_with_ends(const Ordering *ordering, Pairs *pairs,
                                const Node *node) {
  HolmArena *arena = ordering->arena;
  if (node == ordering->source) return;
  size_t before = pairs->size;
  add_edges_to(arena, pairs, node);
  if (pairs->size == before || node == ordering->sink)
    HOLM_PUSH(arena, pairs, (Pair){ordering->source->index, node->index});
}

// The successors of each node are in the order that `sorted` has them in.
static Edges edges_in_order(const Ordering *ordering, Nodes sorted) {
  Pairs pairs = {0};
  for (size_t i = 0; i < sorted.size; i++)
    add_edges_with_ends(ordering, &pairs, sorted.data[i]);
  return edges_of(ordering->arena, pairs, ordering->nodes.size);
}

static int compare_names(const void *a, const void *b) {
  const Node *first = *(Node *const *)a;
  const Node *second = *(Node *const *)b;
  int order = compare_bytes(first->name, second->name);
  if (order) return order;
  return first->index < second->index ? -1 : 1;
}

// The order in which a depth-first search leaves the nodes, when it goes to the
// successor with the last name first.
static Nodes rank(const Ordering *ordering) {
  HolmArena *arena = ordering->arena;
  size_t count = ordering->nodes.size;
  Nodes by_name = {HOLM_NEW(arena, Node *, count), count, count};
  memcpy(by_name.data, ordering->nodes.data, count * sizeof(Node *));
  qsort(by_name.data, count, sizeof(Node *), compare_names);
  Edges edges = edges_in_order(ordering, by_name);

  uint32_t *num_tried = HOLM_NEW(arena, uint32_t, count);
  bool *is_entered = HOLM_NEW(arena, bool, count);
  Nodes ranked = {0};
  HolmIndices path = {0};
  HOLM_PUSH(arena, &path, ordering->source->index);
  while (path.size) {
    uint32_t at = path.data[path.size - 1];
    if (edges.starts[at] + num_tried[at] == edges.starts[at + 1]) {
      HOLM_PUSH(arena, &ranked, ordering->nodes.data[HOLM_POP(&path)]);
      continue;
    }
    uint32_t next = edges.successors[edges.starts[at + 1] - ++num_tried[at]];
    if (!is_entered[next]) HOLM_PUSH(arena, &path, next);
    is_entered[next] = true;
  }
  return ranked;
}

// The nodes of one device that wait for nothing.
typedef struct Group {
  HolmIndices ready;
  uint32_t number;
} Group;

typedef HOLM_LIST(Group *) Groups;

// Returns the group of each node, by its index.
static Group **find_groups(const Importer *importer, Nodes ranked,
                           Groups *groups) {
  HolmArena *arena = importer->arena;
  HolmMap *by_device = holm_map_create(arena);
  Group **group_of = HOLM_NEW(arena, Group *, ranked.size);
  for (size_t i = 0; i < ranked.size; i++) {
    const HolmAttr *device =
        importer_string(importer, ranked.data[i]->mold->device);
    Group *group = holm_map_get(by_device, device);
    if (!group) {
      group = HOLM_NEW(arena, Group, 1);
      group->number = (uint32_t)groups->size;
      holm_map_set(by_device, device, group);
      HOLM_PUSH(arena, groups, group);
    }
    group_of[ranked.data[i]->index] = group;
  }
  return group_of;
}

static Ordering start_ordering(Graph *graph) {
  Ordering ordering = {.arena = graph->arena};
  Nodes all = graph->nodes;
  graph->nodes = (Nodes){0};
  ordering.source = graph_add_node(graph, holm_str("_SOURCE"), "NoOp", 0);
  ordering.sink = graph_add_node(graph, holm_str("_SINK"), "NoOp", 0);
  for (size_t i = 0; i < all.size; i++) {
    Node *node = all.data[i];
    node->index = (uint32_t)graph->nodes.size;
    HOLM_PUSH(ordering.arena, &graph->nodes, node);
    if (!node->has_users)
      HOLM_PUSH(ordering.arena, &ordering.sink->controls, node);
  }
  ordering.nodes = graph->nodes;
  return ordering;
}

void order_by_device(Graph *graph) {
  Ordering ordering = start_ordering(graph);
  HolmArena *arena = ordering.arena;
  Nodes ranked = rank(&ordering);
  Edges edges = edges_in_order(&ordering, ranked);
  Groups groups = {0};
  Group **group_of = find_groups(graph->importer, ranked, &groups);

  graph->nodes = (Nodes){0};
  HolmIndices waking = {
      0};  // Has each group with a ready node, and some others.
  Group *group = group_of[ordering.source->index];
  HOLM_PUSH(arena, &group->ready, ordering.source->index);
  while (group->ready.size || waking.size) {
    if (!group->ready.size) {
      group = groups.data[holm_indices_heap_pop_least(&waking)];
      continue;
    }
    uint32_t at = HOLM_POP(&group->ready);
    Node *node = ordering.nodes.data[at];
    if (node != ordering.source && node != ordering.sink)
      HOLM_PUSH(arena, &graph->nodes, node);
    for (uint32_t i = edges.starts[at]; i < edges.starts[at + 1]; i++) {
      uint32_t next = edges.successors[i];
      if (--edges.num_waited_for[next]) continue;
      Group *other = group_of[next];
      if (other != group && !other->ready.size)
        holm_indices_heap_push(arena, &waking, other->number);
      HOLM_PUSH(arena, &other->ready, next);
    }
  }
}
