// What the files behind liveness.h share: the state of each node, for one way
// to group the nodes.

#ifndef HOLM_PLUGINS_SDK_DEADNESS_TIMING_H_
#define HOLM_PLUGINS_SDK_DEADNESS_TIMING_H_

#include "holm/sdk/deadness.h"

typedef struct Frame {
  HolmFrameId parent;
  uint32_t depth;
  HolmMap *children;  // FrameId pointers, by name.
  HolmPredicate is_first_iteration;
  HolmPredicate repeats;  // When its sinks run.
  bool has_sink;
  bool has_partial_entry;
  HolmNodeId loop_switch;  // Its first Switch on a LoopCond.
} Frame;

// The outcomes of switching on one value.
typedef struct Choice {
  const HolmPredicate *outcomes;
  size_t count;
} Choice;

// What is fixed for a node when it is first evaluated.
typedef union Constants {
  const HolmPredicate *outcomes;  // Of a Switch.
  HolmPredicate unknown;          // Stands for what cannot be worked out.
} Constants;

// The states of the nodes, if each group were one island.
typedef struct Timing {
  const HolmNodeGroup *groups;
  HolmRunState *runs;  // When all inputs are live.
  HolmRunState
      *gives;  // When the results are, before a Switch chooses among them.
} Timing;

struct HolmDeadness {
  const HolmDataflow *graph;
  HolmPredicates *conditions;
  HOLM_LIST(Frame) frames;
  HolmTable *choices;    // Of Choice, by selector.
  Constants *constants;  // By node.
  bool loops_are_regular;
  Timing original;
};

Timing holm_timing_evaluate(HolmDeadness *liveness,
                            const HolmNodeGroup *groups);

// When one result of a node is live, or the one that an edge comes from.
HolmRunState holm_timing_of_output(HolmDeadness *liveness, const Timing *timing,
                                   HolmNodeId node, size_t result);
HolmRunState holm_timing_of_edge(HolmDeadness *liveness, const Timing *timing,
                                 const HolmDataflowEdge *edge);

// The two nodes that a loop's Merge joins. Both or neither are HOLM_NO_NODE.
typedef struct LoopHead {
  HolmNodeId enter;
  HolmNodeId source;
} LoopHead;

LoopHead holm_loop_head(const HolmDataflow *graph, HolmNodeId merge);

// The loop's Switch, if `exit` runs just when that gives its false output and
// nothing else about this depends on the iteration. Otherwise HOLM_NO_NODE.
HolmNodeId holm_loop_tail(HolmDeadness *liveness, const Timing *timing,
                          HolmNodeId exit);

#endif  // HOLM_PLUGINS_SDK_DEADNESS_TIMING_H_
