// What is sure to happen before what.
//
// Events happen in the order in which they are recorded, except in a graph,
// where only edges order the nodes. A node can hold further graphs.

#ifndef HOLM_VERIFY_EFFECTS_TIMELINE_H_
#define HOLM_VERIFY_EFFECTS_TIMELINE_H_

#include "plugins/instruments/verify_effects/causes.h"

// Nodes are numbered as they begin. 0 is the function itself.
typedef uint32_t NodeId;

// Which edges count: all that the IR has, or only those that a pass must keep.
typedef enum View { ALL_EDGES, NEEDED_EDGES, NUM_VIEWS } View;

typedef struct Node {
  NodeId parent;
  uint32_t graph;
  uint32_t depth;
  uint32_t last_edge;          // Of those that lead here, or 0.
  bool is_awaited[NUM_VIEWS];  // Its graph does not end without it.
  bool is_reached[NUM_VIEWS];  // Nor without its results.
  bool must_run[NUM_VIEWS];    // The same holds for all nodes around it.
} Node;

typedef struct Edge {
  NodeId from;
  Cause cause;
  uint32_t previous;  // The one before it that leads to the same node.
  bool is_partial;    // It waits for a value of a call, not for its effects.
} Edge;

typedef struct Timeline {
  HolmArena *arena;
  HOLM_LIST(Node) nodes;
  HOLM_LIST(Edge) edges;
  Causes causes;
  HolmIndices running;  // For each graph, its current node, or 0.
  NodeId current;
} Timeline;

Timeline timeline_create(HolmArena *arena);

uint32_t timeline_add_graph(Timeline *timeline);

// The graph ends only after this node and those that lead to it, if
// `is_awaited`.
void timeline_begin_node(Timeline *timeline, uint32_t graph, bool is_awaited);

void timeline_end_node(Timeline *timeline);

// Notes that what is running now uses a result of another node, and returns the
// cause of that use.
Cause timeline_use(Timeline *timeline, NodeId producer, Cause cause,
                   bool is_partial);

// Works out which nodes must run.
void timeline_finish(Timeline *timeline);

// Whether two timelines have the same nodes and edges.
bool timeline_same_shape(const Timeline *a, const Timeline *b);

typedef enum Order { UNORDERED, IN_SEQUENCE, BY_EDGES, UNDECIDED } Order;

// Is an event in `first` sure to come before one in `second`?
typedef struct Query {
  NodeId first;
  NodeId second;
  bool is_recorded_first;
  Order answer;
} Query;

// Answers the queries in linear time, and leaves undecided what that does not
// allow.
void timeline_answer(const Timeline *timeline, View view, HolmArena *arena,
                     Query *queries, size_t count);

#endif  // HOLM_VERIFY_EFFECTS_TIMELINE_H_
