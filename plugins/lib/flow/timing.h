// What the files behind liveness.h share: the state of each node, for one way
// to group the nodes.

#ifndef HOLM_PLUGINS_LIB_FLOW_TIMING_H_
#define HOLM_PLUGINS_LIB_FLOW_TIMING_H_

#include "plugins/lib/flow/liveness.h"

typedef struct Frame {
  FrameId parent;
  uint32_t depth;
  HolmMap *children;  // FrameId pointers, by name.
  Condition is_first_iteration;
  Condition repeats;  // When its sinks run.
  bool has_sink;
  bool has_partial_entry;
  NodeId loop_switch;  // Its first Switch on a LoopCond.
} Frame;

// The outcomes of switching on one value.
typedef struct Choice {
  const Condition *outcomes;
  size_t count;
} Choice;

// What is fixed for a node when it is first evaluated.
typedef union Constants {
  const Condition *outcomes;  // Of a Switch.
  Condition unknown;          // Stands for what cannot be worked out.
} Constants;

// The states of the nodes, if each group were one island.
typedef struct Timing {
  const Membership *groups;
  State *runs;   // When all inputs are live.
  State *gives;  // When the results are, before a Switch chooses among them.
} Timing;

struct Liveness {
  const Graph *graph;
  Conditions *conditions;
  HOLM_LIST(Frame) frames;
  HolmTable *choices;    // Of Choice, by selector.
  Constants *constants;  // By node.
  bool loops_are_regular;
  Timing original;
};

Timing timing_evaluate(Liveness *liveness, const Membership *groups);

// When one result of a node is live, or the one that an edge comes from.
State timing_of_output(Liveness *liveness, const Timing *timing, NodeId node,
                       size_t result);
State timing_of_edge(Liveness *liveness, const Timing *timing,
                     const Edge *edge);

// The two nodes that a loop's Merge joins. Both or neither are NO_NODE.
typedef struct LoopHead {
  NodeId enter;
  NodeId source;
} LoopHead;

LoopHead loop_head(const Graph *graph, NodeId merge);

// The loop's Switch, if `exit` runs just when that gives its false output and
// nothing else about this depends on the iteration. Otherwise NO_NODE.
NodeId loop_tail(Liveness *liveness, const Timing *timing, NodeId exit);

#endif  // HOLM_PLUGINS_LIB_FLOW_TIMING_H_
