#include "holm/sdk/inline.h"

#include "holm/dialects/func.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"
#include "plugins/sdk/inline/caller.h"

// What is known of a function or a graph.
typedef struct Facts {
  Caller *caller;
  bool is_searched;
  bool has_only_islands;
} Facts;

struct HolmInliner {
  HolmArena *arena;
  HolmTable *facts;
  HOLM_LIST(Caller *) callers;
};

HolmInliner *holm_inliner_create(HolmArena *arena) {
  HolmInliner *inliner = HOLM_NEW(arena, HolmInliner, 1);
  inliner->arena = arena;
  inliner->facts = holm_table_create(arena, sizeof(Facts));
  return inliner;
}

static Facts *facts_of(const HolmInliner *inliner, const HolmOp *op) {
  return holm_table_op(inliner->facts, op);
}

// ## Obstacles

// Whether a value can be passed as `type`, if need be through a cast.
static bool can_pass(const HolmOp *call, const HolmValue *value,
                     const HolmType *type) {
  const HolmType *given = holm_value_type(value);
  return given == type ||
         (holm_flow_of(call)->cast && holm_type_is_tensor(given) &&
          holm_type_is_tensor(type));
}

static bool fits(const HolmOp *call, const HolmType *type) {
  HolmTypeList inputs = holm_type_inputs(type);
  HolmTypeList results = holm_type_results(type);
  bool does_fit = inputs.size == holm_flow_inputs(call).count &&
                  results.size == holm_op_num_results(call);
  for (size_t i = 0; does_fit && i < inputs.size; i++)
    does_fit = can_pass(call, holm_flow_input(call, i), inputs.data[i]);
  for (size_t i = 0; does_fit && i < results.size; i++)
    does_fit = can_pass(call, holm_op_result(call, i), results.data[i]);
  return does_fit;
}

// An op of `body`, but for the last, that may not sit beside `call`, or NULL.
static const HolmOp *find_misfit(const HolmBlock *body, const HolmOp *call) {
  HolmStr parent = holm_op_name(holm_op_parent(call));
  HOLM_FOR_OPS (op, body) {
    if (holm_op_next(op) && !holm_op_may_sit_in(op, parent)) return op;
  }
  return NULL;
}

static bool has_switches(const HolmInliner *inliner, const HolmOp *graph) {
  if (!holm_op_is(graph, HOLM_TF_EXECUTOR_GRAPH)) return false;
  Facts *facts = facts_of(inliner, graph);
  if (!facts->is_searched)
    facts->has_only_islands = holm_tf_executor_has_only_islands(graph);
  facts->is_searched = true;
  return !facts->has_only_islands;
}

static bool has_fed_nodes(const HolmOp *func) {
  HOLM_WALK (op, (HolmOp *)func) {
    if (holm_op_attr(op, HOLM_TF_FED_ATTR)) return true;
  }
  return false;
}

// A plain block has nothing that could stand for the control of an island.
static bool has_op_that_takes_control(const HolmOp *graph) {
  if (!graph) return false;
  const HolmBlock *nodes = holm_tf_executor_body(graph);
  HOLM_FOR_OPS (node, nodes) {
    if (!holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)) continue;
    HOLM_FOR_USES (use, holm_tf_executor_control(node)) {
      if (holm_op_block(holm_use_op(use)) != nodes) return true;
    }
  }
  return false;
}

static const char *obstacle_in_model(const HolmInliner *inliner,
                                     const HolmOp *call, const HolmOp *callee) {
  if (has_switches(inliner, holm_tf_executor_graph_of(callee)))
    return "its graph has Switch or Merge nodes";
  if (has_op_that_takes_control(holm_tf_executor_graph_of(callee)))
    return "an op inside one of its islands takes a control";
  if (!holm_node_is_named(call)) return NULL;
  if (holm_op_attr(callee, "tf.gradient")) return "it has its own gradient";
  if (holm_attr_is_true(holm_op_attr(call, "_XlaMustCompile")) ||
      holm_attr_is_true(holm_op_attr(callee, "tf._XlaMustCompile")))
    return "XLA must compile it as a whole";
  // Ops that do not use a dead input of the call would run all the same.
  if (has_switches(inliner, holm_op_parent(holm_op_parent(call))))
    return "the call is in a graph with Switch or Merge nodes";
  return has_fed_nodes(callee) ? "the model feeds one of its nodes" : NULL;
}

const char *holm_inliner_obstacle(HolmInliner *inliner, const HolmOp *call,
                                  const HolmOp *callee) {
  if (holm_flow_kind(call) != HOLM_FLOW_CALL) return "the op is no call";
  if (holm_flow_has(call, HOLM_FLOW_PLACES))
    return "the call says where or when it runs";
  const HolmBlock *body = holm_func_body(callee);
  if (!body) return "it has no body";
  if (holm_block_next(body)) return "it has several blocks";
  if (!holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN))
    return "it does not end in a return";
  const HolmOp *misfit = find_misfit(body, call);
  if (misfit) {
    return holm_arena_format(inliner->arena,
                             "its '%s' cannot sit where the call does",
                             holm_op_name(misfit).data);
  }
  if (holm_attr_is_true(holm_op_attr(callee, "tf._noinline")) &&
      !holm_attr_is_true(holm_op_attr(callee, "tf._XlaMustCompile")))
    return "it is marked 'tf._noinline'";
  if (holm_op_attr(callee, "no_inline") || holm_op_attr(call, "no_inline"))
    return "it or the call is marked 'no_inline'";
  if (!fits(call, holm_func_type(callee)))
    return "its type does not fit the call";
  for (size_t i = 0; i < holm_op_num_operands(call); i++) {
    if (holm_value_op(holm_op_operand(call, i)) == call)
      return "the call takes its own result";
  }
  return obstacle_in_model(inliner, call, callee);
}

// ## Inlining

// Makes a plain block of a function that is a graph of islands.
static void flatten(HolmArena *arena, HolmOp *func) {
  HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!graph) return;
  holm_edges_remember(func);
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph))
    holm_op_set_operands(node, holm_tf_executor_data_operands(arena, node));
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_next(node)) holm_op_dissolve(node, 0);
  }
  holm_op_dissolve(graph, 0);
}

static Caller *caller_of(HolmInliner *inliner, HolmOp *func) {
  Facts *facts = facts_of(inliner, func);
  if (!facts->caller) {
    facts->caller = holm_caller_read(inliner->arena, func);
    HOLM_PUSH(inliner->arena, &inliner->callers, facts->caller);
  }
  return facts->caller;
}

// Returns `value` as the type of `model`, through a cast if need be.
static HolmValue *convert(HolmOp *call, HolmValue *value,
                          const HolmValue *model) {
  const HolmType *type = holm_value_type(model);
  const HolmControlFlow *flow = holm_flow_of(call);
  return holm_value_type(value) != type && flow->cast
             ? flow->cast(call, value, type)
             : value;
}

static void move_ops(HolmArena *arena, const HolmBlock *body, HolmOp *call) {
  HolmContext *context = holm_op_context(call);
  bool is_placed = holm_op_has_placement(call);
  HOLM_FOR_OPS (child, body) {
    if (!holm_op_next(child)) break;
    HOLM_WALK (op, child) {
      holm_op_set_loc(
          op, holm_loc_call_site(context, holm_op_loc(op), holm_op_loc(call)));
      if (is_placed) holm_op_inherit_placement(arena, op, call);
    }
    holm_op_move_before(child, call);
  }
}

bool holm_inline_call(HolmInliner *inliner, HolmOp *call, HolmOp *callee,
                      bool consume) {
  HolmArena *arena = inliner->arena;
  HolmOp *func = holm_func_around(call);
  const char *obstacle = consume && func == callee
                             ? "it holds the call, and so has to stay"
                             : holm_inliner_obstacle(inliner, call, callee);
  if (obstacle) {
    return holm_op_error(call, "cannot be replaced by the body of @%s: %s",
                         holm_attr_as_str(holm_symbol_name(callee)).data,
                         obstacle);
  }
  Caller *changed = facts_of(inliner, callee)->caller;
  if (changed) holm_caller_write(changed);
  if (!consume) callee = holm_op_clone(callee, NULL);
  flatten(arena, callee);
  bool is_of_model =
      holm_edges_key_of(call) || holm_edges_are_remembered(callee);
  bool has_edges = func && is_of_model &&
                   holm_caller_adopt(caller_of(inliner, func), call, callee);

  const HolmBlock *body = holm_func_body(callee);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmValue *arg = holm_block_arg(body, i);
    holm_value_replace_uses(arg, convert(call, holm_flow_input(call, i), arg));
  }
  move_ops(arena, body, call);
  HolmValueList results = holm_op_results(arena, call);
  for (size_t i = 0; i < results.size; i++)
    results.data[i] =
        convert(call, holm_flow_yielded(body, i), results.data[i]);
  if (has_edges || holm_node_is_addressed(call) ||
      holm_node_is_in_session_graph(call)) {
    HolmOp *alias = holm_node_create_alias(arena, call, call, results);
    holm_op_set_attr(alias, HOLM_EDGES_KEY_ATTR,
                     holm_op_attr(call, HOLM_EDGES_KEY_ATTR));
    results = holm_op_results(arena, alias);
  }
  holm_op_erase(callee);
  holm_op_replace(call, results);
  return true;
}

void holm_inliner_finish(HolmInliner *inliner) {
  for (size_t i = 0; i < inliner->callers.size; i++)
    holm_caller_write(inliner->callers.data[i]);
}
