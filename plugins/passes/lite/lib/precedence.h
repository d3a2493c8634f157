// Which ops of a block must come before which. Ops are known by their
// positions, and every edge leads forwards.

#ifndef HOLM_PLUGINS_PASSES_LITE_LIB_PRECEDENCE_H_
#define HOLM_PLUGINS_PASSES_LITE_LIB_PRECEDENCE_H_

#include "holm/analyses/effects.h"

typedef enum EdgeKind {
  EDGE_DATA,     // The later op uses a result.
  EDGE_CONTROL,  // It uses only a control token.
  EDGE_EFFECT,   // Nothing in the IR joins the two.
} EdgeKind;

typedef struct Edge {
  uint32_t source;
  EdgeKind kind;
} Edge;

typedef struct Vertex {
  HolmOp *op;
  // The edges that lead here, of which no two have the same source.
  uint32_t first_edge;
  uint32_t end_edge;
  uint32_t newest_target;  // 0 if no edge leads away.
} Vertex;

typedef struct Precedence {
  HolmArena *arena;
  HOLM_LIST(Vertex) vertices;
  HOLM_LIST(Edge) edges;
  HolmTable *positions;  // Of each op, plus one.
  bool ignores_tokens;
} Precedence;

// Returns one without ops.
Precedence precedence_create(HolmArena *arena);

// Adds the next op, with an edge from each added op that it uses, even from
// inside its regions. A use of an op that was left out counts as a use of that
// op's first operand.
void precedence_add_op(Precedence *precedence, HolmOp *op);

// Notes that `op` is left out.
void precedence_leave_out(Precedence *precedence, const HolmOp *op);

// Makes the newest op follow `earlier`, if no edge joins them yet.
void precedence_add_effect(Precedence *precedence, const HolmOp *earlier);

// Returns all ops of a block but the last, with a path between any two
// operators whose effects conflict.
Precedence precedence_of_block(HolmArena *arena, const HolmEffects *effects,
                               const HolmBlock *block);

#endif  // HOLM_PLUGINS_PASSES_LITE_LIB_PRECEDENCE_H_
