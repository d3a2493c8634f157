// Makes an If or a Case of the nodes that a predicate guards.

#include "holm/dialects/tf_type.h"
#include "plugins/passes/control_flow/functionalize/outline.h"

typedef struct Branch {
  Round *round;
  const Construct *construct;
  Caller caller;
  Body *arms;          // By the outputs of the Switches.
  HolmMap *arguments;  // Of the first arm, by the value that is passed.
  HolmTypeList types;
  HolmValueList replaced;  // By each result.
} Branch;

// The construct that `op`, or the node around it, is a part of, or NULL.
static const Construct *construct_of(const Round *round, const HolmOp *op) {
  const HolmOp *node = holm_op_ancestor_in(op, round->graph.body);
  if (!node) return NULL;
  return round->nodes[*(HolmNodeId *)holm_table_op(round->graph.ids, node)]
      .construct;
}

// Whether a later construct uses `value` without a Merge.
static bool escapes(const Round *round, const Construct *construct,
                    const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    const Construct *other = construct_of(round, holm_use_op(use));
    if (other && other != construct) return true;
  }
  return false;
}

static bool can_open_references(const Round *round, const Construct *branch,
                                HolmNodeId id) {
  HolmValueList arguments = round_arguments_of(round, id);
  for (size_t i = 0; i < arguments.size; i++) {
    if (holm_tf_type_is_ref(holm_value_type(arguments.data[i]))) return false;
  }
  HOLM_FOR_INPUTS(edge, &round->graph, id) {
    const HolmValue *input = holm_op_operand(edge->user, edge->operand);
    const Construct *from = round->nodes[edge->producer].construct;
    if (holm_tf_type_is_ref(holm_value_type(input)) && from != branch &&
        (from || !variable_behind(input)))
      return false;
  }
  return true;
}

bool branch_check(const Round *round, const Construct *branch) {
  for (size_t i = 0; i < branch->nodes.size; i++) {
    HolmNodeId id = branch->nodes.data[i];
    const HolmOp *op = round_op(round, id);
    if (round->nodes[id].closes &&
        !check_read_only(round, id, holm_op_result(op, 0)))
      return false;
    if (!can_open_references(round, branch, id))
      return round_refuse(round, id,
                          "takes a reference to no variable that it can open");
  }
  return true;
}

// The first Switch that leads to a node of the construct.
static HolmNodeId find_fork(const Round *round, const Construct *construct) {
  HolmNodeId id = construct->nodes.data[0];
  while (!round_is_fork(round, id)) {
    HOLM_FOR_INPUTS(edge, &round->graph, id) {
      if (round_is_deepest(round, round->nodes[edge->producer].scope) ||
          round_is_fork(round, edge->producer))
        id = edge->producer;
    }
  }
  return id;
}

static size_t num_arms(const Branch *branch) {
  return branch->construct->region->num_scopes;
}

static Body *arm_of(const Branch *branch, const Scope *scope) {
  return &branch->arms[scope - branch->construct->region->scopes];
}

// Gives an arm a value for one that is computed before the construct.
static void pass_in(Branch *branch, Body *arm, HolmValue *value) {
  if (holm_map_get(arm->values, value)) return;
  HolmValue *outer = value;
  HolmNodeId producer = holm_dataflow_producer(&branch->round->graph, value);
  if (round_is_fork(branch->round, producer)) {
    outer = holm_op_operand(holm_value_op(value), 0);
    caller_await_controls_of(&branch->caller, holm_value_op(value));
  }
  if (holm_tf_type_is_ref(holm_value_type(value))) {
    caller_await_reference(&branch->caller, outer);
    holm_map_set(arm->values, value, body_open_variable(arm, outer));
    return;
  }
  HolmValue *first = holm_map_get(branch->arguments, outer);
  if (!first) {
    HOLM_PUSH(branch->round->arena, &branch->caller.operands, outer);
    for (size_t i = num_arms(branch); i--;)
      first = body_add_argument(&branch->arms[i], holm_value_type(outer));
    holm_map_set(branch->arguments, outer, first);
  }
  holm_map_set(
      arm->values, value,
      holm_block_arg(holm_op_body(arm->func, 0), holm_value_index(first)));
}

static void copy_node(Branch *branch, HolmNodeId id) {
  const Round *round = branch->round;
  HolmOp *node = round_op(round, id);
  Body *arm = arm_of(branch, round->nodes[id].scope);
  HOLM_WALK (op, node) {
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      HolmValue *input = holm_op_operand(op, i);
      const HolmOp *producer = holm_value_op(input);
      if (construct_of(round, producer ? producer
                                       : holm_block_parent(holm_value_block(
                                             input))) == branch->construct)
        continue;
      if (holm_tf_executor_is_control(input)) {
        caller_await(&branch->caller, input);
      } else {
        pass_in(branch, arm, input);
      }
    }
  }
  body_copy(arm, id);
}

static void add_result(Branch *branch, HolmValue *replaced,
                       const HolmType *type) {
  HOLM_PUSH(branch->round->arena, &branch->replaced, replaced);
  HOLM_PUSH(branch->round->arena, &branch->types, type_without_ref(type));
}

static void return_value_index(Branch *branch, const HolmOp *merge,
                               Body *const *arms) {
  HolmContext *context = branch->round->context;
  const HolmType *type = holm_type_tensor(
      holm_type_integer(context, 32, HOLM_SIGNLESS), (HolmShape){0});
  for (int32_t i = 0; (size_t)i < num_arms(branch); i++) {
    HolmNamedAttr value = holm_named_attr(
        context, "value",
        holm_attr_dense(type, (HolmStr){(const char *)&i, sizeof i}));
    body_return(arms[i], body_add_source(arms[i], HOLM_TF_CONST, type,
                                         holm_attr_dict(context, &value, 1)));
  }
  add_result(branch, holm_op_result(merge, 1), holm_op_result_type(merge, 1));
}

static void return_merged(Branch *branch, HolmNodeId id) {
  const Round *round = branch->round;
  const HolmOp *merge = round_op(round, id);
  Body **arms = HOLM_NEW(round->arena, Body *, num_arms(branch));
  // The edges are as they were read: an earlier construct may have taken over.
  HOLM_FOR_INPUTS(edge, &round->graph, id) {
    if (edge->is_control) continue;
    const Node *from = &round->nodes[edge->producer];
    Body *arm = arm_of(
        branch, from->opens ? &from->opens->scopes[edge->result] : from->scope);
    HolmValue *input = holm_op_operand(merge, edge->operand);
    pass_in(branch, arm, input);
    body_return(arm, holm_map_get(arm->values, input));
    arms[edge->operand] = arm;
  }
  caller_await_controls_of(&branch->caller, merge);
  add_result(branch, holm_op_result(merge, 0), holm_op_result_type(merge, 0));
  if (holm_value_is_used(holm_op_result(merge, 1)))
    return_value_index(branch, merge, arms);
}

// The other arms give a stand-in, which nothing looks at.
static void return_escaping(Branch *branch, HolmNodeId id) {
  const Round *round = branch->round;
  const HolmOp *node = round_op(round, id);
  const Body *own = arm_of(branch, round->nodes[id].scope);
  for (size_t i = 0; i + 1 < holm_op_num_results(node); i++) {
    HolmValue *value = holm_op_result(node, i);
    if (!escapes(round, branch->construct, value)) continue;
    const HolmType *type = holm_type_tensor(
        holm_type_element(holm_value_type(value)), (HolmShape){NULL, 0, true});
    HolmNamedAttr shape = holm_named_attr(
        round->context, "shape",
        holm_tf_shape_attr(round->context, holm_type_shape(type)));
    for (Body *arm = branch->arms; arm < branch->arms + num_arms(branch); arm++)
      body_return(arm, arm == own
                           ? holm_map_get(arm->values, value)
                           : body_add_source(
                                 arm, "tf.FakeParam", type,
                                 holm_attr_dict(round->context, &shape, 1)));
    add_result(branch, value, type);
  }
}

static void hand_over(const Branch *branch, HolmValue *value, HolmValue *heir) {
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    if (construct_of(branch->round, user) != branch->construct)
      holm_op_set_operand(user, holm_use_index(use), heir);
  }
}

static void replace_nodes(const Branch *branch, const HolmOp *island) {
  for (size_t i = 0; i < branch->replaced.size; i++) {
    HolmValue *old = branch->replaced.data[i];
    if (holm_op_is(holm_value_op(old), HOLM_TF_EXECUTOR_MERGE) &&
        !holm_value_index(old)) {
      caller_replace(&branch->caller, holm_value_op(old),
                     holm_op_result(island, i));
    } else {
      hand_over(branch, old, holm_op_result(island, i));
    }
  }
  HolmIndices nodes = branch->construct->nodes;
  for (size_t i = 0; i < nodes.size; i++)
    hand_over(branch,
              holm_tf_executor_control(round_op(branch->round, nodes.data[i])),
              holm_tf_executor_control(island));
}

static HolmOp *finish(Branch *branch, bool is_if) {
  Caller *caller = &branch->caller;
  HolmAttrList funcs = {0};
  for (size_t i = 0; i < num_arms(branch); i++)
    HOLM_PUSH(branch->round->arena, &funcs, body_finish(&branch->arms[i]));
  if (is_if) {
    caller_set(caller, "else_branch", funcs.data[0]);
    caller_set(caller, "then_branch", funcs.data[1]);
  } else {
    caller_set(caller, "branches",
               holm_attr_array(branch->round->context, funcs));
  }
  return caller_finish(caller, is_if ? "If" : "Case", branch->types);
}

void branch_convert(Round *round, const Construct *construct) {
  HolmIndices nodes = construct->nodes;
  HolmNodeId fork = find_fork(round, construct);
  bool is_if = holm_op_is(round_op(round, fork), HOLM_TF_EXECUTOR_SWITCH);
  Branch branch = {
      .round = round,
      .construct = construct,
      .caller = caller_start(round, fork, nodes.data[nodes.size - 1]),
      .arms = HOLM_NEW(round->arena, Body, construct->region->num_scopes),
      .arguments = holm_map_create(round->arena)};
  HOLM_PUSH(round->arena, &branch.caller.operands,
            holm_op_operand(round_op(round, fork), 1));
  for (size_t i = 0; i < num_arms(&branch); i++) {
    const char *role = i ? "then" : "else";
    branch.arms[i] = body_start(&branch.caller, is_if ? role : "case");
  }
  for (size_t i = 0; i < nodes.size; i++) {
    if (round->nodes[nodes.data[i]].closes) {
      return_merged(&branch, nodes.data[i]);
    } else {
      copy_node(&branch, nodes.data[i]);
      return_escaping(&branch, nodes.data[i]);
    }
  }
  replace_nodes(&branch, finish(&branch, is_if));
}
