// The interface of ops that run other code: calls, branches, loops, wrappers.
//
// Such an op has *bodies*, which are its regions or functions that it names.
// Each body takes the op's *inputs* as its arguments, and yields its results:
//
//   %r = if %p (%x) @then @else       %x => argument 0 of @then and of @else
//                                     what either returns => %r
//   %r = while (%x) {cond} {body}     %x, and what the body yields
//                                       => argument 0 of both, and %r
//
// One row describes an op to every pass and analysis:
//
//   {.ops = "repeat", .kind = HOLM_FLOW_LOOP, .num_leading = 1}
//
// A row says nothing of effects. HOLM_TRAIT_TRANSPARENT in the op's definition
// says that it has only those of its bodies.

#ifndef HOLM_INTERFACES_CONTROL_FLOW_H_
#define HOLM_INTERFACES_CONTROL_FLOW_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The name of the interface.
#define HOLM_CONTROL_FLOW "control-flow.v1"

// ## Describing an op

// When an op runs its bodies.
typedef enum HolmFlowKind {
  // It has no row.
  HOLM_FLOW_NONE,
  // It runs one function, once.
  HOLM_FLOW_CALL,
  // It runs one region, once.
  HOLM_FLOW_WRAPPER,
  // Its first operand selects the one body that runs.
  HOLM_FLOW_BRANCH,
  // Its last body runs any number of times, and each time yields the inputs of
  // the next. Those that are left are the results. Of two bodies, the first is
  // a condition, which runs before each round and first yields whether to go
  // on. Without one, the leading operands count the rounds: they are a number,
  // or a start, a limit and a step.
  HOLM_FLOW_LOOP,
  // All bodies run at once. The results are what they yield, one after another.
  HOLM_FLOW_PARALLEL,
  // Copies of one body run at once. Its operands and results are laid out as
  // those of tf_device.replicate are.
  HOLM_FLOW_REPLICATE,
  // It has no body, and each result is the input at the same position.
  HOLM_FLOW_IDENTITY,
} HolmFlowKind;

// Details, to be combined with `|`.
typedef enum HolmFlowFlag {
  // A branch takes the index of a body, and the last is the default. Without
  // this it takes a predicate, and true selects the first body.
  HOLM_FLOW_BY_INDEX = 1 << 0,
  // It is a node of a graph: its operands and its last result are control
  // edges, and no inputs or results in the sense of this interface.
  HOLM_FLOW_NODE = 1 << 1,
  // Its body is a graph, which yields control edges after the results.
  HOLM_FLOW_GRAPH = 1 << 2,
  // It says where, by what or how seldom its bodies run, so it cannot be
  // replaced with their ops.
  HOLM_FLOW_PLACES = 1 << 3,
  // No input or result may be added or dropped.
  HOLM_FLOW_FIXED = 1 << 4,
  // Its regions will become functions, so no pass makes them use a value from
  // outside.
  HOLM_FLOW_ISOLATED = 1 << 5,
} HolmFlowFlag;

// A row of the interface. All but the first two fields may be left zero.
typedef struct HolmControlFlow {
  // The ops that it is for, without their dialect.
  const char *ops;
  HolmFlowKind kind;
  // HolmFlowFlag flags.
  uint32_t flags;
  // The attributes that name its bodies, in order, if those are functions. Each
  // is a symbol reference or a string. The first may instead be an array of
  // all.
  const char *callees[2];
  // How many of its first and of its last operands are no inputs. A branch has
  // at least one leading operand.
  uint32_t num_leading;
  uint32_t num_trailing;
  // How many arguments of each body come before the inputs, such as a counter.
  uint32_t num_own_args;
  // The names, separated by spaces, of attributes that must follow when inputs
  // or results come or go. These are arrays with an entry for each:
  const char *per_input;
  const char *per_result;
  // These are arrays of positions, or a number that counts the first ones:
  const char *operand_positions;
  const char *result_positions;
  // If set, the two ends of an edge may have different types, and this converts
  // `value` with an op that it creates just before `anchor`.
  HolmValue *(*cast)(HolmOp *anchor, HolmValue *value, const HolmType *type);
} HolmControlFlow;

// Initializes the HolmInterfaceDef of a static array of rows.
#define HOLM_CONTROL_FLOW_DEF(dialect, rows) \
  { HOLM_CONTROL_FLOW, (dialect), HOLM_ROWS(rows), NULL, NULL }

// ## Asking about an op

// The row of `op`, which may be NULL. It is all zero if there is none.
static inline const HolmControlFlow *holm_flow_of(const HolmOp *op) {
  static const HolmControlFlow none = {
      NULL, HOLM_FLOW_NONE, 0,    {NULL, NULL}, 0,    0,
      0,    NULL,           NULL, NULL,         NULL, NULL};
  const void *row = op ? holm_op_interface(op, HOLM_CONTROL_FLOW) : NULL;
  return row ? (const HolmControlFlow *)row : &none;
}

// The kind of `op`, which may be NULL.
static inline HolmFlowKind holm_flow_kind(const HolmOp *op) {
  return holm_flow_of(op)->kind;
}

// Whether `op` is a loop.
static inline bool holm_flow_is_loop(const HolmOp *op) {
  return holm_flow_kind(op) == HOLM_FLOW_LOOP;
}

// Whether the row of `op` has any of some HolmFlowFlag flags.
static inline bool holm_flow_has(const HolmOp *op, uint32_t flags) {
  return (holm_flow_of(op)->flags & flags) != 0;
}

// Whether the bodies of `op` are functions.
static inline bool holm_flow_has_callees(const HolmOp *op) {
  return holm_flow_of(op)->callees[0] != NULL;
}

// Whether values can come into its bodies only as inputs.
static inline bool holm_flow_is_isolated(const HolmOp *op) {
  return holm_flow_has_callees(op) || holm_flow_has(op, HOLM_FLOW_ISOLATED) ||
         holm_op_has_trait(op, HOLM_TRAIT_ISOLATED);
}

// The operands of `op` that are its inputs.
static inline HolmSpan holm_flow_inputs(const HolmOp *op) {
  const HolmControlFlow *flow = holm_flow_of(op);
  size_t count = holm_op_num_operands(op);
  HolmSpan span = {flow->num_leading, 0};
  if (flow->kind == HOLM_FLOW_BRANCH && !span.start) span.start = 1;
  if (flow->kind && !(flow->flags & HOLM_FLOW_NODE) &&
      span.start + flow->num_trailing < count)
    span.count = count - span.start - flow->num_trailing;
  return span;
}

// One input.
static inline HolmValue *holm_flow_input(const HolmOp *op, size_t index) {
  return holm_op_operand(op, holm_flow_inputs(op).start + index);
}

// The argument of `body`, a body of `op`, that takes one input.
static inline HolmValue *holm_flow_arg(const HolmOp *op, const HolmBlock *body,
                                       size_t input) {
  return holm_block_arg(body, holm_flow_of(op)->num_own_args + input);
}

// What a body that is no condition yields for one result.
static inline HolmValue *holm_flow_yielded(const HolmBlock *body,
                                           size_t result) {
  return holm_op_operand(holm_block_last(body), result);
}

// The number of results, not counting a control edge.
size_t holm_flow_num_results(const HolmOp *op);

// The number of bodies.
size_t holm_flow_num_bodies(const HolmOp *op);

// Whether one body is the condition of a loop.
bool holm_flow_is_condition(const HolmOp *op, size_t body);

// The body that a branch runs if its selector has `value`.
size_t holm_flow_taken_body(const HolmOp *branch, int64_t value);

// The symbol reference that names one body, or NULL if that is a region.
const HolmAttr *holm_flow_callee(const HolmOp *op, size_t body);

// Appends a symbol reference for each callee that `op` names with a string,
// which holm_symbol_collect_refs does not see.
void holm_flow_collect_string_callees(HolmArena *arena, const HolmOp *op,
                                      HolmAttrList *refs);

// Makes one body the function called `name`, a string attribute, that is in the
// same module as the old one.
void holm_flow_rename_callee(HolmArena *arena, HolmOp *op, size_t body,
                             const HolmAttr *name);

// The function that is one body. NULL if that is a region, or if `symbols` does
// not find it. Here and below, `symbols` may be NULL to find none.
HolmOp *holm_flow_function(HolmSymbols *symbols, const HolmOp *op, size_t body);

// The region of one body, or NULL if that is a function which is not found.
HolmRegion *holm_flow_region(HolmSymbols *symbols, const HolmOp *op,
                             size_t body);

// The block of one body. NULL unless that is its only block, takes all inputs,
// and ends in a terminator that yields all results.
HolmBlock *holm_flow_block(HolmSymbols *symbols, const HolmOp *op, size_t body);

// Whether `op` has a row that it fits, with such a block for each body. A
// condition may yield all its arguments after its predicate, but nothing else.
// What follows is only for such ops.
bool holm_flow_is_regular(HolmSymbols *symbols, const HolmOp *op);

// ## Following values

// One way for a value to travel: from an operand of an op or of the terminator
// of one of its bodies, to an argument of a body or to a result of the op.
typedef struct HolmFlowEdge {
  HolmOp *user;
  size_t operand;
  HolmValue *target;
} HolmFlowEdge;

// A list of those.
typedef HOLM_LIST(HolmFlowEdge) HolmFlowEdgeList;

// Calls `visit` with each edge of `op`.
void holm_flow_visit_edges(HolmSymbols *symbols, HolmOp *op,
                           void (*visit)(void *user, HolmFlowEdge edge),
                           void *user);

// Appends all edges of `op`.
void holm_flow_collect_edges(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                             HolmFlowEdgeList *edges);

// ## Adding and dropping values
//
// These change the bodies too, and keep attributes and function types up to
// date. So the op must be editable, and nothing else may name a function that
// is a body: see holm/sdk/sharing.h. An op that gains results is replaced with
// the one that is returned.

// Whether `op` is regular, runs one body at a time, and has neither
// HOLM_FLOW_FIXED nor a gradient that knows its values by position.
bool holm_flow_is_editable(HolmSymbols *symbols, const HolmOp *op);

// Appends inputs, and an argument for each to each body. A loop also gains a
// result for each, and carries it unchanged.
HolmOp *holm_flow_add_inputs(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                             HolmValueList values);

// Appends results to a call, a wrapper or a branch. `values` has what the first
// body is to yield for them, then what the second is, and so on.
HolmOp *holm_flow_add_results(HolmArena *arena, HolmSymbols *symbols,
                              HolmOp *op, HolmValueList values);

// Drops the inputs and the results whose flags are set. Either array may be
// NULL; for a loop or an identity they must be the same. Only what is dropped
// may use the arguments and results that go.
void holm_flow_drop(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                    const bool *inputs, const bool *results);

// The steps of that which concern one op alone, with a flag for each of its
// operands or results. They serve to drop values of several ops that feed each
// other: first all operands go, and then all results.
void holm_flow_erase_operands(HolmArena *arena, HolmOp *op, const bool *erase);
void holm_flow_erase_results(HolmArena *arena, HolmOp *op, const bool *erase);

// ## Values that only pass through regions

// Whether one region of `op` yields a result of `outer`, which is `op` or holds
// it. That can only be where uses may come before definitions.
bool holm_flow_yields_result_of(const HolmOp *op, size_t region,
                                const HolmOp *outer);

// The value from outside that all regions of a wrapper or a branch yield for
// `result`, if there is one and it has the same type. Otherwise NULL.
HolmValue *holm_flow_outer_value(const HolmValue *result);

// Replaces each result of `op` that has such a value by it, and drops it. If
// `accepts` is not NULL, only those for which it holds. A node that a model
// addresses keeps all its results.
void holm_flow_bypass_outer(HolmArena *arena, HolmOp *op,
                            bool (*accepts)(const HolmValue *result));

HOLM_END_DECLS

#endif  // HOLM_INTERFACES_CONTROL_FLOW_H_
