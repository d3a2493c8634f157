// Finding the bodies of an op, and the edges between it and them.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"
#include "holm/interfaces/control_flow.h"

size_t holm_flow_num_results(const HolmOp *op) {
  size_t count = holm_op_num_results(op);
  return count - (count && holm_flow_has(op, HOLM_FLOW_NODE));
}

static bool is_array(const HolmAttr *attr) {
  return holm_attr_kind(attr) == HOLM_ATTR_ARRAY;
}

size_t holm_flow_num_bodies(const HolmOp *op) {
  const HolmControlFlow *flow = holm_flow_of(op);
  if (!flow->callees[0]) return flow->kind ? holm_op_num_regions(op) : 0;
  if (flow->callees[1]) return 2;
  const HolmAttr *first = holm_op_attr(op, flow->callees[0]);
  return is_array(first) ? holm_attr_items(first).size : 1;
}

bool holm_flow_is_condition(const HolmOp *op, size_t body) {
  return holm_flow_is_loop(op) && body + 1 < holm_flow_num_bodies(op);
}

size_t holm_flow_taken_body(const HolmOp *branch, int64_t value) {
  if (!holm_flow_has(branch, HOLM_FLOW_BY_INDEX)) return !value;
  size_t count = holm_flow_num_bodies(branch);
  return (uint64_t)value < count ? (size_t)value : count - 1;
}

static const char *attr_of_callee(const HolmOp *op, size_t body) {
  const HolmControlFlow *flow = holm_flow_of(op);
  return flow->callees[flow->callees[1] ? body : 0];
}

const HolmAttr *holm_flow_callee(const HolmOp *op, size_t body) {
  const HolmControlFlow *flow = holm_flow_of(op);
  if (!flow->callees[0]) return NULL;
  const HolmAttr *ref = holm_op_attr(op, attr_of_callee(op, body));
  if (is_array(ref) && !flow->callees[1]) ref = holm_attr_items(ref).data[body];
  if (holm_attr_kind(ref) == HOLM_ATTR_STRING) return holm_attr_symbol(ref);
  return holm_attr_kind(ref) == HOLM_ATTR_SYMBOL ? ref : NULL;
}

void holm_flow_collect_string_callees(HolmArena *arena, const HolmOp *op,
                                      HolmAttrList *refs) {
  const HolmControlFlow *flow = holm_flow_of(op);
  for (size_t i = 0; i < HOLM_COUNT(flow->callees) && flow->callees[i]; i++) {
    const HolmAttr *name = holm_op_attr(op, flow->callees[i]);
    if (holm_attr_kind(name) == HOLM_ATTR_STRING)
      HOLM_PUSH(arena, refs, holm_attr_symbol(name));
  }
}

static const HolmAttr *with_item(HolmArena *arena, HolmContext *context,
                                 const HolmAttr *list, size_t index,
                                 const HolmAttr *item) {
  HolmAttrList items = {0};
  HolmAttrList old = holm_attr_items(list);
  for (size_t i = 0; i < old.size; i++)
    HOLM_PUSH(arena, &items, i == index ? item : old.data[i]);
  return is_array(list) ? holm_attr_array(context, items)
                        : holm_attr_symbol_path(items);
}

void holm_flow_rename_callee(HolmArena *arena, HolmOp *op, size_t body,
                             const HolmAttr *name) {
  HolmContext *context = holm_op_context(op);
  const HolmAttr *old = holm_flow_callee(op, body);
  const HolmAttr *ref =
      with_item(arena, context, old, holm_attr_items(old).size - 1, name);
  if (ref == old) return;
  const HolmAttr *held = holm_op_attr(op, attr_of_callee(op, body));
  if (is_array(held)) ref = with_item(arena, context, held, body, ref);
  holm_op_set_attr(op, attr_of_callee(op, body),
                   holm_attr_kind(held) == HOLM_ATTR_STRING ? name : ref);
}

HolmOp *holm_flow_function(HolmSymbols *symbols, const HolmOp *op,
                           size_t body) {
  return symbols ? holm_func_resolve(symbols, op, holm_flow_callee(op, body))
                 : NULL;
}

HolmRegion *holm_flow_region(HolmSymbols *symbols, const HolmOp *op,
                             size_t body) {
  if (!holm_flow_has_callees(op)) return holm_op_region(op, body);
  const HolmOp *func = holm_flow_function(symbols, op, body);
  return func ? holm_op_region(func, 0) : NULL;
}

static bool takes_inputs(const HolmOp *op, const HolmBlock *block) {
  const HolmControlFlow *flow = holm_flow_of(op);
  return flow->kind == HOLM_FLOW_REPLICATE ||
         holm_block_num_args(block) ==
             flow->num_own_args + holm_flow_inputs(op).count;
}

static bool yields_results(const HolmOp *op, size_t body, size_t num_yielded) {
  HolmFlowKind kind = holm_flow_kind(op);
  size_t count = holm_flow_num_results(op);
  if (kind == HOLM_FLOW_PARALLEL) return true;
  if (kind == HOLM_FLOW_REPLICATE)
    return num_yielded * holm_tf_device_num_replicas(op) == count;
  if (holm_flow_is_condition(op, body))
    return num_yielded == 1 || num_yielded == 1 + count;
  return num_yielded == count ||
         (num_yielded > count && holm_flow_has(op, HOLM_FLOW_GRAPH));
}

HolmBlock *holm_flow_block(HolmSymbols *symbols, const HolmOp *op,
                           size_t body) {
  const HolmRegion *region = holm_flow_region(symbols, op, body);
  HolmBlock *block = region ? holm_region_first(region) : NULL;
  const HolmOp *end =
      block && !holm_block_next(block) ? holm_block_terminator(block) : NULL;
  if (!end || (holm_flow_has_callees(op) && !holm_op_is(end, HOLM_FUNC_RETURN)))
    return NULL;
  return takes_inputs(op, block) &&
                 yields_results(op, body, holm_op_num_operands(end))
             ? block
             : NULL;
}

static bool fits_kind(const HolmOp *op, size_t num_bodies) {
  HolmSpan inputs = holm_flow_inputs(op);
  if (inputs.start > holm_op_num_operands(op)) return false;
  bool is_even = inputs.count == holm_op_num_results(op);
  switch (holm_flow_kind(op)) {
    case HOLM_FLOW_CALL:
    case HOLM_FLOW_WRAPPER:
    case HOLM_FLOW_REPLICATE:
      return num_bodies == 1;
    case HOLM_FLOW_BRANCH:
      return holm_flow_has(op, HOLM_FLOW_BY_INDEX) ? num_bodies > 0
                                                   : num_bodies == 2;
    case HOLM_FLOW_LOOP:
      return is_even && (num_bodies == 1 || num_bodies == 2);
    case HOLM_FLOW_PARALLEL:
      return true;
    case HOLM_FLOW_IDENTITY:
      return is_even && !num_bodies;
    default:
      return false;
  }
}

static bool forwards_only_args(const HolmOp *loop, const HolmBlock *condition) {
  const HolmOp *end = holm_block_last(condition);
  for (size_t i = 1; i < holm_op_num_operands(end); i++) {
    if (holm_op_operand(end, i) != holm_flow_arg(loop, condition, i - 1))
      return false;
  }
  return true;
}

bool holm_flow_is_regular(HolmSymbols *symbols, const HolmOp *op) {
  size_t num_bodies = holm_flow_num_bodies(op);
  if (!fits_kind(op, num_bodies)) return false;
  size_t num_yielded = 0;
  for (size_t i = 0; i < num_bodies; i++) {
    const HolmBlock *block = holm_flow_block(symbols, op, i);
    if (!block ||
        (holm_flow_is_condition(op, i) && !forwards_only_args(op, block)))
      return false;
    num_yielded += holm_op_num_operands(holm_block_last(block));
  }
  return holm_flow_kind(op) != HOLM_FLOW_PARALLEL ||
         num_yielded == holm_op_num_results(op);
}

// ## Edges

// The operands of one op that edges start from.
typedef struct Source {
  void (*visit)(void *user, HolmFlowEdge edge);
  void *visitor;
  HolmOp *user;
  HolmSpan operands;
} Source;

static void lead_to(Source source, size_t index, HolmValue *target) {
  source.visit(
      source.visitor,
      (HolmFlowEdge){source.user, source.operands.start + index, target});
}

static void lead_to_results(Source source, const HolmOp *op, size_t first) {
  for (size_t i = 0; i < source.operands.count; i++)
    lead_to(source, i, holm_op_result(op, first + i));
}

static void lead_to_args(Source source, const HolmOp *op,
                         const HolmBlock *body) {
  size_t first = holm_flow_of(op)->num_own_args;
  for (size_t i = 0; i < source.operands.count; i++)
    lead_to(source, i, holm_block_arg(body, first + i));
}

static void lead_through_replicas(Source source, const HolmOp *op) {
  const HolmBlock *body = holm_op_body(op, 0);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    source.operands = holm_tf_device_arg_operands(op, i);
    for (size_t j = 0; j < source.operands.count; j++)
      lead_to(source, j, holm_block_arg(body, i));
  }
  source.user = holm_block_last(body);
  source.operands.start = 0;
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    lead_to(source, i / holm_tf_device_num_replicas(op), holm_op_result(op, i));
}

static const HolmBlock *entry_of(HolmSymbols *symbols, const HolmOp *op,
                                 size_t body) {
  return holm_region_first(holm_flow_region(symbols, op, body));
}

void holm_flow_visit_edges(HolmSymbols *symbols, HolmOp *op,
                           void (*visit)(void *user, HolmFlowEdge edge),
                           void *user) {
  HolmFlowKind kind = holm_flow_kind(op);
  Source inputs = {visit, user, op, holm_flow_inputs(op)};
  if (kind == HOLM_FLOW_REPLICATE) {
    lead_through_replicas(inputs, op);
    return;
  }
  if (kind == HOLM_FLOW_LOOP || kind == HOLM_FLOW_IDENTITY)
    lead_to_results(inputs, op, 0);
  size_t first_result = 0;
  for (size_t i = 0, count = holm_flow_num_bodies(op); i < count; i++) {
    const HolmBlock *body = entry_of(symbols, op, i);
    lead_to_args(inputs, op, body);
    HolmOp *end = holm_block_last(body);
    bool is_condition = holm_flow_is_condition(op, i);
    Source yielded = {visit, user, end, {is_condition, 0}};
    yielded.operands.count = is_condition || kind == HOLM_FLOW_PARALLEL
                                 ? holm_op_num_operands(end) - is_condition
                                 : holm_flow_num_results(op);
    lead_to_results(yielded, op, first_result);
    if (kind == HOLM_FLOW_PARALLEL) first_result += yielded.operands.count;
    for (size_t j = 0; kind == HOLM_FLOW_LOOP && !is_condition && j <= i; j++)
      lead_to_args(yielded, op, entry_of(symbols, op, j));
  }
}

typedef struct Collector {
  HolmArena *arena;
  HolmFlowEdgeList *edges;
} Collector;

static void collect(void *user, HolmFlowEdge edge) {
  const Collector *collector = user;
  HOLM_PUSH(collector->arena, collector->edges, edge);
}

void holm_flow_collect_edges(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                             HolmFlowEdgeList *edges) {
  holm_flow_visit_edges(symbols, op, collect, &(Collector){arena, edges});
}
