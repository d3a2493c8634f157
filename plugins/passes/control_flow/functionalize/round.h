// One round of functionalizing a graph: what is known of it, and the steps.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_FUNCTIONALIZE_ROUND_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_FUNCTIONALIZE_ROUND_H_

#include "holm/dialects/tf.h"
#include "holm/sdk/dataflow.h"
#include "holm/sdk/indices.h"
#include "holm/sdk/location_names.h"
#include "holm/strings.h"

typedef struct Scope Scope;

// The frame of a loop, or all that one predicate guards within one scope.
typedef struct Region {
  Scope *parent;
  Scope *scopes;  // One for each output of its Switches, or that of the frame.
  size_t num_scopes;
  size_t depth;
  bool is_loop;
  bool is_merged;  // Something leads out of it again.
} Region;

// Where a node runs. NULL stands for the graph itself.
struct Scope {
  Region *region;
  HolmMap *children;  // The regions directly in it, by predicate or frame name.
};

// The nodes that become one op, in the order of the text.
typedef struct Construct {
  Region *region;
  HolmIndices nodes;
} Construct;

typedef struct Node {
  Scope *scope;       // Of its control result.
  Region *opens;      // For a Switch that is no part of a loop.
  Region *closes;     // For the Merge of a branch, and for an Exit.
  HolmValue *copies;  // What its outputs are equal to, if it only forwards.
  Construct *construct;
  bool is_in_cond, is_in_body;
  bool is_after;  // It is in a loop, but runs only once that has ended.
} Node;

typedef struct Round {
  HolmArena *arena;
  HolmContext *context;
  HolmOp *func;
  HolmSymbols *symbols;
  HolmUniquifier *names;  // Of the graph's nodes.
  bool is_for_sessions;
  HolmDataflow graph;
  Node *nodes;   // By HolmNodeId.
  size_t depth;  // Of the deepest region.
  HOLM_LIST(Construct *) constructs;
  // A valid order for the other nodes and the first node of each construct.
  HolmIndices order;
} Round;

static inline HolmNodeKind round_kind(const Round *round, HolmNodeId id) {
  return round->graph.nodes[id].kind;
}

static inline HolmOp *round_op(const Round *round, HolmNodeId id) {
  return round->graph.nodes[id].op;
}

// The node that gives one operand of another, or HOLM_NO_NODE.
static inline HolmNodeId round_input(const Round *round, HolmNodeId id,
                                     size_t operand) {
  return holm_dataflow_producer(&round->graph,
                                holm_op_operand(round_op(round, id), operand));
}

static inline bool round_is_deepest(const Round *round, const Scope *scope) {
  return scope && scope->region->depth == round->depth;
}

// Whether a node is a Switch of a branch that this round converts.
static inline bool round_is_fork(const Round *round, HolmNodeId id) {
  const Region *region = round->nodes[id].opens;
  return region && region->depth == round->depth;
}

// A node's name, without that of its function.
static inline HolmStr node_name_of(const HolmOp *op) {
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  return holm_str_take_until(&name, '@');
}

// The functions that return a bool give false after round_refuse.

// scopes.c
bool round_refuse(const Round *round, HolmNodeId id, const char *reason);
bool scopes_find(Round *round);
Scope *round_scope_of(const Round *round, const HolmValue *value);
// Whether `value` will no longer be in the graph after this round.
bool round_is_inner(const Round *round, const HolmValue *value);
// The arguments of the function that a node uses, and has no edges for.
HolmValueList round_arguments_of(const Round *round, HolmNodeId id);

// constructs.c
bool constructs_find(Round *round);

// branches.c and loops.c. A new op goes just before the fetch.
bool branch_check(const Round *round, const Construct *branch);
void branch_convert(Round *round, const Construct *construct);
bool loop_check(Round *round, const Construct *loop);
void loop_convert(Round *round, const Construct *construct);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_FUNCTIONALIZE_ROUND_H_
