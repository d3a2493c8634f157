#include "plugins/passes/shapes/lib/links.h"

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"

void links_add(Links *links, Link link) {
  Link *added = HOLM_NEW(links->arena, Link, 1);
  *added = link;
  HOLM_PUSH(links->arena, &links->all, added);
  *(bool *)holm_table_value(links->is_target, link.target) = true;
  if (!link.user) return;
  Link **first = holm_table_op(links->by_user, link.user);
  added->next = *first;
  *first = added;
}

void links_count_caller(Links *links, const HolmOp *func) {
  ++*(size_t *)holm_table_op(links->num_callers, func);
}

// With `shape_invariant`, the results of a loop say what its values may become.
static const HolmType *invariant_of(const HolmOp *op, const HolmValue *target) {
  if (!holm_op_attr(op, "shape_invariant") || !holm_flow_is_loop(op))
    return NULL;
  size_t index = holm_value_index(target);
  if (!holm_value_op(target)) index -= holm_flow_of(op)->num_own_args;
  return index < holm_op_num_results(op) ? holm_op_result_type(op, index)
                                         : NULL;
}

static void add_control_flow(Links *links, HolmOp *op) {
  HolmSymbols *symbols = links->calls->symbols;
  HolmFlowEdgeList edges = {0};
  holm_flow_collect_edges(links->arena, symbols, op, &edges);
  // A session may feed what a node gives.
  bool is_fed = holm_node_is_fed(op);
  for (size_t i = 0; i < edges.size; i++) {
    HolmFlowEdge edge = edges.data[i];
    if (is_fed && holm_value_op(edge.target) == op) continue;
    bool is_exact = holm_op_operand_type(edge.user, edge.operand) ==
                        holm_value_type(edge.target) &&
                    !holm_str_is(holm_op_dialect(op), "tf");
    links_add(links, (Link){edge.user, edge.operand, edge.target,
                            invariant_of(op, edge.target), is_exact, NULL});
  }
  for (size_t i = 0; holm_flow_has_callees(op) && i < holm_flow_num_bodies(op);
       i++)
    links_count_caller(links,
                       holm_block_parent(holm_flow_block(symbols, op, i)));
}

static void lead(Links *links, HolmOp *user, size_t operand,
                 HolmValue *target) {
  links_add(links, (Link){.user = user, .operand = operand, .target = target});
}

static void add_routing(Links *links, HolmOp *node) {
  if (holm_op_is(node, HOLM_TF_EXECUTOR_SINK)) {
    links_add(links, (Link){.user = node,
                            .operand = 1,
                            .is_exact = true,
                            .target = holm_op_result(
                                holm_tf_executor_source_of(node), 0)});
  } else if (holm_op_is(node, HOLM_TF_EXECUTOR_MERGE)) {
    size_t num_data = holm_tf_executor_num_data_operands(node);
    for (size_t i = 0; i < num_data; i++)
      lead(links, node, i, holm_op_result(node, 0));
    HolmValue *index = holm_op_result(node, 1);
    links_add(links, (Link){.target = index,
                            .bound = holm_type_tensor(
                                holm_type_element(holm_value_type(index)),
                                (HolmShape){0})});
  } else if (holm_tf_executor_num_data_operands(node)) {
    for (size_t i = 0; i + 1 < holm_op_num_results(node); i++)
      lead(links, node, 0, holm_op_result(node, i));
  }
}

static bool is_routing(const HolmOp *op) {
  return holm_str_is(holm_op_dialect(op), "tf_executor") &&
         !holm_op_num_regions(op) &&
         !holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR) && !holm_node_is_fed(op);
}

// In text that is no model, TensorFlow takes the callers that a public function
// has to be all.
static bool is_entry(const HolmOp *func) {
  return holm_symbol_is_public(func) &&
         (holm_str_is(holm_attr_as_str(holm_symbol_name(func)), "main") ||
          holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR) ||
          holm_op_attr(func, "tf_saved_model.exported_names") ||
          holm_op_attr(holm_op_parent(func), "saved_model.meta_graph") ||
          holm_func_has_named_nodes(func));
}

static void open_arguments(Links *links, const HolmOp *func) {
  size_t num_callers = *(size_t *)holm_table_op(links->num_callers, func);
  if (num_callers == links->calls->num_references(links->calls, func) &&
      !is_entry(func))
    return;
  const HolmBlock *body = holm_func_body(func);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmValue *arg = holm_block_arg(body, i);
    links_add(links, (Link){.target = arg, .bound = holm_value_type(arg)});
  }
}

// The op that `island` only hands on, or NULL. Lists are followed by their
// links.
static HolmOp *op_handed_on(const HolmOp *island) {
  HolmOp *op = holm_tf_executor_wrapped_op(island);
  if (!op || holm_op_num_regions(op) || holm_node_is_fed(island)) return NULL;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_type_is(holm_value_element(holm_op_result(op, i)),
                     HOLM_TF_TYPE_VARIANT))
      return NULL;
  }
  return op;
}

// Returns the last op that the step stands for.
static HolmOp *add_step(Links *links, HolmOp *op) {
  HolmOp *inner = op_handed_on(op);
  HOLM_PUSH(links->arena, &links->steps,
            inner ? (Step){inner, op} : (Step){op, NULL});
  if (!inner) return op;
  for (size_t i = 0; i < holm_op_num_results(inner); i++)
    *(bool *)holm_table_value(links->is_target, holm_op_result(op, i)) = true;
  return holm_op_next(inner);
}

static void add_links(Links *links, HolmOp *op) {
  HolmFlowKind kind = holm_flow_kind(op);
  if (kind && kind != HOLM_FLOW_IDENTITY) {
    if (holm_flow_is_regular(links->calls->symbols, op))
      add_control_flow(links, op);
  } else if (is_routing(op)) {
    add_routing(links, op);
  } else if (holm_op_has_symbol_refs(op) && !holm_op_is(op, HOLM_FUNC)) {
    links_add_closures(links, op);
  }
}

static void add_member(Links *links, HolmOp *member, HolmOpList *funcs) {
  HolmSpan *span = HOLM_NEW(links->arena, HolmSpan, 1);
  holm_map_set(links->members, member, span);
  span->start = links->steps.size;
  for (HolmOp *at = member; at; at = holm_walk_pre_next(at, member)) {
    at = add_step(links, at);
    HolmOp *op = links->steps.data[links->steps.size - 1].op;
    add_links(links, op);
    if (holm_op_is(op, HOLM_FUNC) && holm_func_body(op))
      HOLM_PUSH(links->arena, funcs, op);
  }
  span->count = links->steps.size - span->start;
}

// Modules nest no deeper than the parser allows.
static void add_module(Links *links, HolmOp *module, HolmOpList *funcs) {
  HOLM_FOR_OPS (op, holm_op_body(module, 0))
    (holm_op_is(op, HOLM_MODULE) ? add_module : add_member)(links, op, funcs);
}

Links *links_find(HolmArena *arena, const HolmCalls *calls, HolmOp *module) {
  Links *links = HOLM_NEW(arena, Links, 1);
  *links = (Links){.arena = arena,
                   .calls = calls,
                   .members = holm_map_create(arena),
                   .by_user = holm_table_create(arena, sizeof(Link *)),
                   .is_target = holm_table_create(arena, sizeof(bool)),
                   .num_callers = holm_table_create(arena, sizeof(size_t))};
  HolmOpList funcs = {0};
  add_module(links, module, &funcs);
  for (size_t i = 0; i < funcs.size; i++) open_arguments(links, funcs.data[i]);
  return links;
}
