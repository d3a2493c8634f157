// The partitions that the interpreter makes of one subgraph for the Flex
// delegate, and what keeps each apart from the one before.

#ifndef HOLM_REPORT_PARTITIONS_PARTITIONS_H_
#define HOLM_REPORT_PARTITIONS_PARTITIONS_H_

#include "plugins/passes/lite/lib/rounds.h"

// Why operators cannot share a partition, from the weakest reason up.
typedef enum Cause {
  NO_CAUSE,
  // A builtin operator could have run first, but a delegated one was first in
  // the subgraph.
  CAUSE_START,
  // A path through builtin operators, with an edge that carries no data.
  CAUSE_EDGE,
  // Such a path of data edges alone. No order can do away with it.
  CAUSE_DATA,
} Cause;

// A path from the partition before, through builtin operators. It names
// operators by their positions.
typedef struct Split {
  Cause cause;
  uint32_t origin;   // In the partition before, unless the cause is the start.
  uint32_t builtin;  // The last one on the path.
  uint32_t waiter;   // Where the path ends.
  // For CAUSE_EDGE, the last edge on the path that carries no data.
  Edge edge;
  uint32_t edge_target;
} Split;

typedef struct Partitions {
  Precedence operators;
  uint32_t count;
  uint32_t num_delegated;
  // By partition:
  uint32_t *sizes;
  Split *splits;  // That of the first means nothing.
} Partitions;

// In a model without any control edge, the interpreter chains the operators
// that it suspects of side effects. Such edges are of the kind EDGE_EFFECT.
Partitions partitions_find(HolmArena *arena, const HolmBlock *subgraph,
                           bool model_has_control_edges);

#endif  // HOLM_REPORT_PARTITIONS_PARTITIONS_H_
