// Makes a While of the nodes of a frame. Its values are those of the Merges,
// and then those that enter as constants.

#include "holm/dialects/tf_type.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/control_flow/functionalize/outline.h"

typedef struct Loop {
  HolmIndices merges, constants, switches;
  HolmNodeId condition;
  size_t num_conditions;
} Loop;

static bool is_constant(const Round *round, HolmNodeId id) {
  return round_kind(round, id) == HOLM_NODE_ENTER &&
         holm_attr_is_true(holm_op_attr(round_op(round, id), "is_constant"));
}

static bool is_copied(const Round *round, HolmNodeId id) {
  return round_kind(round, id) == HOLM_NODE_ISLAND ||
         round_kind(round, id) == HOLM_NODE_TRIGGER;
}

static HolmValue *output_of(const Round *round, HolmNodeId id) {
  return holm_op_result(round_op(round, id), 0);
}

static Loop read_loop(const Round *round, const Construct *construct) {
  Loop loop = {0};
  for (size_t i = 0; i < construct->nodes.size; i++) {
    HolmNodeId id = construct->nodes.data[i];
    HolmNodeKind kind = round_kind(round, id);
    if (kind == HOLM_NODE_MERGE) HOLM_PUSH(round->arena, &loop.merges, id);
    if (kind == HOLM_NODE_SWITCH) HOLM_PUSH(round->arena, &loop.switches, id);
    if (is_constant(round, id)) HOLM_PUSH(round->arena, &loop.constants, id);
    if (kind == HOLM_NODE_LOOP_COND) {
      loop.condition = id;
      loop.num_conditions++;
    }
  }
  return loop;
}

// The input of a Merge that is of `kind`, or HOLM_NO_NODE.
static HolmNodeId merged(const Round *round, HolmNodeId merge,
                         HolmNodeKind kind) {
  HOLM_FOR_INPUTS(edge, &round->graph, merge) {
    if (!edge->is_control && round_kind(round, edge->producer) == kind)
      return edge->producer;
  }
  return HOLM_NO_NODE;
}

static const HolmOp *sink_for(const Round *round, HolmNodeId merge) {
  return holm_tf_executor_sink_of(
      round_op(round, merged(round, merge, HOLM_NODE_SOURCE)));
}

// Whether an edge is live only when the loop has ended.
static bool is_final(const Round *round, const HolmDataflowEdge *edge) {
  return round->nodes[edge->producer].is_after ||
         (round_kind(round, edge->producer) == HOLM_NODE_SWITCH &&
          !edge->result);
}

// Whether an edge inside a loop is one that a While stands for.
static bool is_regular(const Round *round, HolmNodeId user,
                       const HolmDataflowEdge *edge) {
  HolmNodeKind from = round_kind(round, edge->producer);
  HolmNodeKind to = round_kind(round, user);
  if (to == HOLM_NODE_ENTER) return true;
  if (!round_is_deepest(round, round->nodes[edge->producer].scope))
    return false;
  if (is_final(round, edge))
    return to == HOLM_NODE_ISLAND ||
           (to == HOLM_NODE_EXIT && !edge->is_control);
  if (edge->is_control)
    return !is_copied(round, edge->producer) ||
           (to != HOLM_NODE_MERGE && to != HOLM_NODE_EXIT &&
            to != HOLM_NODE_SWITCH);
  if (from == HOLM_NODE_SOURCE)
    return to == HOLM_NODE_MERGE || (to == HOLM_NODE_SINK && edge->result);
  if (from == HOLM_NODE_ENTER)
    return (to == HOLM_NODE_MERGE) != is_constant(round, edge->producer) &&
           to != HOLM_NODE_SWITCH && to != HOLM_NODE_EXIT;
  if (from == HOLM_NODE_MERGE && edge->result) return false;
  if (to == HOLM_NODE_SWITCH)
    return from == (edge->operand ? HOLM_NODE_LOOP_COND : HOLM_NODE_MERGE);
  if (round->nodes[user].is_after) return from == HOLM_NODE_MERGE;
  return to != HOLM_NODE_EXIT && to != HOLM_NODE_MERGE &&
         from != HOLM_NODE_LOOP_COND;
}

static bool check_node(Round *round, HolmNodeId id) {
  const HolmOp *op = round_op(round, id);
  HOLM_FOR_INPUTS(edge, &round->graph, id) {
    round->nodes[id].is_after |=
        round_kind(round, id) == HOLM_NODE_ISLAND && is_final(round, edge);
  }
  HOLM_FOR_INPUTS(edge, &round->graph, id) {
    if (!is_regular(round, id, edge))
      return round_refuse(round, id, "has an input that no While has");
  }
  if (round_kind(round, id) != HOLM_NODE_ENTER &&
      round_arguments_of(round, id).size)
    return round_refuse(round, id, "uses an argument that enters no loop");
  if (is_constant(round, id) &&
      holm_tf_type_is_ref(holm_op_result_type(op, 0)) &&
      !variable_behind(holm_op_operand(op, 0)))
    return round_refuse(round, id,
                        "takes a reference to no variable that it can open");
  if (round_kind(round, id) != HOLM_NODE_MERGE) return true;
  if (holm_tf_type_is_ref(holm_op_result_type(op, 0)))
    return round_refuse(round, id, "carries a reference around a loop");
  return (holm_tf_executor_num_data_operands(op) == 2 &&
          merged(round, id, HOLM_NODE_ENTER)) ||
         round_refuse(round, id, "does not merge an Enter with a back edge");
}

// The fetch of a function can wait for a node of a loop.
static bool is_fetched(const Round *round, HolmNodeId id) {
  HOLM_FOR_USES (use, holm_tf_executor_control(round_op(round, id))) {
    if (holm_use_op(use) == round_op(round, round->graph.fetch))
      return !round->is_for_sessions;
  }
  return false;
}

// Marks what the condition and the body compute. Both may need a pure node.
static bool divide(Round *round, const Construct *loop) {
  for (size_t i = loop->nodes.size; i--;) {
    HolmNodeId id = loop->nodes.data[i];
    Node *node = &round->nodes[id];
    HolmNodeKind kind = round_kind(round, id);
    if (round->nodes[id].closes) continue;
    if (kind == HOLM_NODE_SWITCH && node->is_in_cond)
      return round_refuse(round, id, "leads to the condition of its own loop");
    if (!is_copied(round, id)) {
      node->is_in_cond = kind == HOLM_NODE_LOOP_COND;
      node->is_in_body = kind == HOLM_NODE_SINK;
    } else if (!node->is_in_cond && !node->is_after && is_fetched(round, id)) {
      node->is_in_body = true;
    } else if (node->is_in_cond && node->is_in_body &&
               holm_edges_may_have_effects(holm_node_op(round_op(round, id)))) {
      return round_refuse(round, id,
                          "has an effect, and a value that both the condition "
                          "and the body of its loop use");
    }
    HOLM_FOR_INPUTS(edge, &round->graph, id) {
      Node *input = &round->nodes[edge->producer];
      if (input->is_after || is_final(round, edge) ||
          (edge->is_control && !is_copied(round, edge->producer)))
        continue;
      input->is_in_cond |= node->is_in_cond || node->is_after;
      input->is_in_body |= node->is_in_body;
    }
  }
  return true;
}

bool loop_check(Round *round, const Construct *construct) {
  for (size_t i = 0; i < construct->nodes.size; i++) {
    if (!check_node(round, construct->nodes.data[i])) return false;
  }
  if (read_loop(round, construct).num_conditions != 1)
    return round_refuse(round, construct->nodes.data[0],
                        "is in a loop without exactly one LoopCond");
  return divide(round, construct);
}

static bool is_reference(const Round *round, HolmNodeId enter) {
  return holm_tf_type_is_ref(holm_value_type(output_of(round, enter)));
}

static HolmValue *entering(const Round *round, HolmNodeId enter) {
  return holm_op_operand(round_op(round, enter), 0);
}

static Body outline(Caller *caller, const Construct *construct,
                    const Loop *loop, bool is_cond) {
  const Round *round = caller->round;
  Body body = body_start(caller, is_cond ? "cond" : "body");
  for (size_t i = 0; i < loop->merges.size; i++) {
    HolmValue *value = output_of(round, loop->merges.data[i]);
    holm_map_set(body.values, value,
                 body_add_argument(&body, holm_value_type(value)));
  }
  for (size_t i = 0; i < loop->constants.size; i++) {
    HolmNodeId enter = loop->constants.data[i];
    const HolmValue *outer = entering(round, enter);
    holm_map_set(body.values, output_of(round, enter),
                 is_reference(round, enter)
                     ? body_open_variable(&body, outer)
                     : body_add_argument(&body, holm_value_type(outer)));
  }
  for (size_t i = 0; i < loop->switches.size; i++) {
    const HolmOp *op = round_op(round, loop->switches.data[i]);
    holm_map_set(body.values, holm_op_result(op, 1),
                 holm_map_get(body.values, holm_op_operand(op, 0)));
  }
  for (size_t i = 0; i < construct->nodes.size; i++) {
    HolmNodeId id = construct->nodes.data[i];
    const Node *node = &round->nodes[id];
    if (is_copied(round, id) && (is_cond ? node->is_in_cond : node->is_in_body))
      body_copy(&body, id);
  }
  return body;
}

// Returns the last data input of `node`, once its control inputs have run.
static void return_input_of(Body *body, const HolmOp *node) {
  size_t count = holm_tf_executor_num_data_operands(node);
  body_return(body,
              holm_map_get(body->values, holm_op_operand(node, count - 1)));
  for (size_t i = count; i < holm_op_num_operands(node); i++)
    body_await(body, holm_op_operand(node, i));
}

static void outline_both(Caller *caller, const Construct *construct,
                         const Loop *loop) {
  const Round *round = caller->round;
  Body cond = outline(caller, construct, loop, true);
  return_input_of(&cond, round_op(round, loop->condition));
  caller_set(caller, "cond", body_finish(&cond));
  Body body = outline(caller, construct, loop, false);
  for (size_t i = 0; i < loop->merges.size; i++)
    return_input_of(&body, sink_for(round, loop->merges.data[i]));
  const HolmBlock *block = holm_op_body(body.func, 0);
  for (size_t i = loop->merges.size; i < holm_block_num_args(block); i++)
    body_return(&body, holm_block_arg(block, i));
  caller_set(caller, "body", body_finish(&body));
}

// Returns the types of the results.
static HolmTypeList pass_inputs(Caller *caller, const Loop *loop) {
  const Round *round = caller->round;
  HolmTypeList types = {0};
  for (size_t i = 0; i < loop->merges.size + loop->constants.size; i++) {
    bool is_carried = i < loop->merges.size;
    HolmNodeId enter =
        is_carried ? merged(round, loop->merges.data[i], HOLM_NODE_ENTER)
                   : loop->constants.data[i - loop->merges.size];
    HolmValue *outer = entering(round, enter);
    caller_await_controls_of(caller, round_op(round, enter));
    caller_set(caller, "parallel_iterations",
               holm_op_attr(round_op(round, enter), "parallel_iterations"));
    if (!is_carried && is_reference(round, enter)) {
      caller_await_reference(caller, outer);
      continue;
    }
    HOLM_PUSH(round->arena, &caller->operands, outer);
    HOLM_PUSH(
        round->arena, &types,
        type_without_ref(holm_value_type(
            is_carried ? output_of(round, loop->merges.data[i]) : outer)));
  }
  return types;
}

// What each value of the loop is once `island`, the While, has run.
static HolmMap *final_values(const Round *round, const Construct *construct,
                             const Loop *loop, const HolmOp *island) {
  HolmMap *values = holm_map_create(round->arena);
  for (size_t i = 0; i < construct->nodes.size; i++) {
    const HolmOp *node = round_op(round, construct->nodes.data[i]);
    if (holm_op_num_results(node))
      holm_map_set(values, holm_tf_executor_control(node),
                   holm_tf_executor_control(island));
  }
  for (size_t i = 0; i < loop->merges.size; i++)
    holm_map_set(values, output_of(round, loop->merges.data[i]),
                 holm_op_result(island, i));
  for (size_t i = 0; i < loop->constants.size; i++)
    holm_map_set(values, output_of(round, loop->constants.data[i]),
                 entering(round, loop->constants.data[i]));
  for (size_t i = 0; i < loop->switches.size; i++) {
    const HolmOp *op = round_op(round, loop->switches.data[i]);
    holm_map_set(values, holm_op_result(op, 0),
                 holm_map_get(values, holm_op_operand(op, 0)));
  }
  return values;
}

void loop_convert(Round *round, const Construct *construct) {
  Loop loop = read_loop(round, construct);
  Caller caller = caller_start(round, loop.condition, loop.condition);
  HolmTypeList types = pass_inputs(&caller, &loop);
  outline_both(&caller, construct, &loop);
  caller_set(&caller, "shape_invariant", holm_attr_unit(round->context));
  HolmMap *values = final_values(round, construct, &loop,
                                 caller_finish(&caller, "While", types));
  HolmOp *fetch = round_op(round, round->graph.fetch);
  for (size_t i = 0; i < construct->nodes.size; i++) {
    const Node *node = &round->nodes[construct->nodes.data[i]];
    HolmOp *op = round_op(round, construct->nodes.data[i]);
    if (node->is_after) holm_op_move_before(holm_op_clone(op, values), fetch);
    if (node->closes)
      caller_replace(&caller, op, holm_map_get(values, holm_op_operand(op, 0)));
    if (!holm_op_num_results(op)) continue;
    HolmValue *control = holm_tf_executor_control(op);
    HOLM_FOR_USES (use, control) {
      if (holm_use_op(use) == fetch)
        holm_op_set_operand(fetch, holm_use_index(use),
                            holm_map_get(values, control));
    }
  }
}
