// Gives each node a frame and a condition on the outcomes of the Switches, in
// one sweep down the graph.

#include "plugins/sdk/deadness/timing.h"

// ## Frames

static uint32_t depth_of(const HolmDeadness *liveness, HolmFrameId frame) {
  return liveness->frames.data[frame].depth;
}

static HolmFrameId child_frame(HolmDeadness *liveness, HolmFrameId parent,
                               const HolmAttr *name) {
  HolmArena *arena = liveness->graph->arena;
  HolmMap **children = &liveness->frames.data[parent].children;
  if (!*children) *children = holm_map_create(arena);
  HolmFrameId *child = holm_map_get(*children, name);
  if (child) return *child;

  child = HOLM_NEW(arena, HolmFrameId, 1);
  *child = (HolmFrameId)liveness->frames.size;
  holm_map_set(*children, name, child);
  uint32_t depth = depth_of(liveness, parent) + 1;
  HOLM_PUSH(arena, &liveness->frames,
            (Frame){.parent = parent,
                    .depth = depth,
                    .is_first_iteration =
                        holm_predicate_variable(liveness->conditions, depth)});
  return *child;
}

// A graph that can run never mixes frames, but one that verifies may.
static HolmFrameId inner_frame(const HolmDeadness *liveness, HolmFrameId a,
                               HolmFrameId b) {
  if (depth_of(liveness, a) != depth_of(liveness, b))
    return depth_of(liveness, a) > depth_of(liveness, b) ? a : b;
  return a > b ? a : b;
}

// ## Edges

HolmRunState holm_timing_of_output(HolmDeadness *liveness, const Timing *timing,
                                   HolmNodeId node, size_t result) {
  const HolmDataflowNode *producer = &liveness->graph->nodes[node];
  HolmRunState state = timing->gives[node];
  if (producer->kind == HOLM_NODE_SWITCH &&
      result + 1 < holm_op_num_results(producer->op)) {
    state.condition =
        holm_predicate_and(liveness->conditions, state.condition,
                           liveness->constants[node].outcomes[result]);
  }
  return state;
}

HolmRunState holm_timing_of_edge(HolmDeadness *liveness, const Timing *timing,
                                 const HolmDataflowEdge *edge) {
  return holm_timing_of_output(liveness, timing, edge->producer, edge->result);
}

HolmRunState holm_deadness_both(HolmDeadness *liveness, HolmRunState a,
                                HolmRunState b) {
  return (HolmRunState){
      holm_predicate_and(liveness->conditions, a.condition, b.condition),
      inner_frame(liveness, a.frame, b.frame), a.is_partial || b.is_partial};
}

HolmRunState holm_deadness_of(HolmDeadness *liveness, const HolmValue *value) {
  HolmNodeId producer = holm_dataflow_producer(liveness->graph, value);
  return producer ? holm_timing_of_output(liveness, &liveness->original,
                                          producer, holm_value_index(value))
                  : (HolmRunState){.condition = HOLM_ALWAYS};
}

// The node of `kind` whose first result is an operand of `node`, or
// HOLM_NO_NODE.
static HolmNodeId fed_by(const HolmDataflow *graph, HolmNodeId node,
                         size_t operand, HolmNodeKind kind) {
  const HolmValue *value = holm_op_operand(graph->nodes[node].op, operand);
  HolmNodeId producer = holm_dataflow_producer(graph, value);
  return producer && graph->nodes[producer].kind == kind &&
                 holm_value_index(value) == 0
             ? producer
             : HOLM_NO_NODE;
}

// ## Loops

LoopHead holm_loop_head(const HolmDataflow *graph, HolmNodeId merge) {
  if (holm_tf_executor_num_data_operands(graph->nodes[merge].op) == 2) {
    for (size_t i = 0; i < 2; i++) {
      LoopHead head = {fed_by(graph, merge, i, HOLM_NODE_ENTER),
                       fed_by(graph, merge, 1 - i, HOLM_NODE_SOURCE)};
      if (head.enter && head.source) return head;
    }
  }
  return (LoopHead){0};
}

HolmNodeId holm_loop_tail(HolmDeadness *liveness, const Timing *timing,
                          HolmNodeId exit) {
  HolmRunState leaves = timing->runs[exit];
  HolmNodeId tail = liveness->frames.data[leaves.frame].loop_switch;
  if (!tail || !holm_run_state_equal(
                   leaves, holm_timing_of_output(liveness, timing, tail, 0)))
    return HOLM_NO_NODE;
  return holm_predicate_depth(liveness->conditions,
                              timing->runs[tail].condition) <
                 depth_of(liveness, leaves.frame)
             ? tail
             : HOLM_NO_NODE;
}

// ## Nodes

static HolmPredicate unknown(HolmDeadness *liveness, HolmNodeId node,
                             uint32_t depth) {
  HolmPredicate *variable = &liveness->constants[node].unknown;
  if (!*variable)
    *variable = holm_predicate_variable(liveness->conditions, depth);
  return *variable;
}

static void choose_outcomes(HolmDeadness *liveness, HolmNodeId node,
                            HolmFrameId frame) {
  if (liveness->constants[node].outcomes) return;
  const HolmOp *op = liveness->graph->nodes[node].op;
  const HolmValue *selector = holm_op_operand(op, 1);
  size_t count = holm_op_num_results(op) - 1;
  Choice *choice = holm_table_value(liveness->choices, selector);
  if (!choice->outcomes || choice->count != count) {
    HolmPredicate *outcomes =
        HOLM_NEW(liveness->graph->arena, HolmPredicate, count + 1);
    holm_predicate_choice(liveness->conditions, depth_of(liveness, frame),
                          outcomes, count);
    *choice = (Choice){outcomes, count};
  }
  liveness->constants[node].outcomes = choice->outcomes;

  HolmNodeId *loop_switch = &liveness->frames.data[frame].loop_switch;
  if (!*loop_switch && fed_by(liveness->graph, node, 1, HOLM_NODE_LOOP_COND))
    *loop_switch = node;
}

// When all that a group takes from outside is live.
static HolmRunState all_inputs(HolmDeadness *liveness, const Timing *timing,
                               HolmNodeId anchor) {
  HolmRunState state = {.condition = HOLM_ALWAYS};
  HOLM_FOR_MEMBERS(member, timing->groups, anchor) {
    HOLM_FOR_INPUTS(edge, liveness->graph, member) {
      bool is_token =
          liveness->graph->nodes[edge->producer].kind == HOLM_NODE_SOURCE &&
          edge->result == 1;
      if (is_token || timing->groups[edge->producer].anchor == anchor) continue;
      state = holm_deadness_both(liveness, state,
                                 holm_timing_of_edge(liveness, timing, edge));
    }
  }
  return state;
}

static HolmPredicate any_data_input(HolmDeadness *liveness,
                                    const Timing *timing, HolmNodeId merge) {
  size_t num_from_outside =
      holm_tf_executor_num_data_operands(liveness->graph->nodes[merge].op);
  HolmPredicate any = HOLM_NEVER;
  HOLM_FOR_INPUTS(edge, liveness->graph, merge) {
    if (edge->is_control) continue;
    any = holm_predicate_or(
        liveness->conditions, any,
        holm_timing_of_edge(liveness, timing, edge).condition);
    num_from_outside--;
  }
  return num_from_outside ? HOLM_ALWAYS : any;
}

// When the controls of a node that tolerates dead ones have all come.
static HolmRunState controls_state(HolmDeadness *liveness, const Timing *timing,
                                   HolmNodeId node) {
  HolmFrameId frame = timing->runs[node].frame;
  HOLM_FOR_INPUTS(edge, liveness->graph, node) {
    if (edge->is_control && timing->gives[edge->producer].is_partial)
      return (HolmRunState){unknown(liveness, node, depth_of(liveness, frame)),
                            frame, true};
  }
  return (HolmRunState){HOLM_ALWAYS, frame, false};
}

static HolmRunState merge_state(HolmDeadness *liveness, const Timing *timing,
                                HolmNodeId merge) {
  LoopHead head = holm_loop_head(liveness->graph, merge);
  bool is_regular = head.enter && liveness->loops_are_regular;
  HolmPredicate has_data = is_regular ? timing->runs[head.enter].condition
                                      : any_data_input(liveness, timing, merge);
  HolmRunState state = controls_state(liveness, timing, merge);
  state.condition =
      holm_predicate_and(liveness->conditions, state.condition, has_data);
  state.is_partial |= !is_regular && timing->runs[merge].is_partial;
  return state;
}

static HolmRunState enter_state(HolmDeadness *liveness, const HolmOp *enter,
                                HolmRunState input) {
  HolmFrameId id =
      child_frame(liveness, input.frame, holm_op_attr(enter, "frame_name"));
  Frame *frame = &liveness->frames.data[id];
  frame->has_partial_entry |= input.is_partial;
  if (holm_attr_is_true(holm_op_attr(enter, "is_constant")))
    return (HolmRunState){input.condition, id, false};
  return (HolmRunState){
      holm_predicate_and(liveness->conditions, input.condition,
                         frame->is_first_iteration),
      id, true};
}

static HolmRunState exit_state(HolmDeadness *liveness, const Timing *timing,
                               HolmNodeId exit) {
  Frame frame = liveness->frames.data[timing->runs[exit].frame];
  HolmNodeId tail = liveness->loops_are_regular
                        ? holm_loop_tail(liveness, timing, exit)
                        : HOLM_NO_NODE;
  return (HolmRunState){
      tail ? timing->runs[tail].condition
           : unknown(liveness, exit, depth_of(liveness, frame.parent)),
      frame.parent, frame.has_partial_entry};
}

static HolmRunState results_state(HolmDeadness *liveness, const Timing *timing,
                                  HolmNodeId node) {
  HolmRunState inputs = timing->runs[node];
  switch (liveness->graph->nodes[node].kind) {
    case HOLM_NODE_SWITCH:
      choose_outcomes(liveness, node, inputs.frame);
      return inputs;
    case HOLM_NODE_MERGE:
      return merge_state(liveness, timing, node);
    case HOLM_NODE_TRIGGER:
      return controls_state(liveness, timing, node);
    case HOLM_NODE_ENTER:
      return enter_state(liveness, liveness->graph->nodes[node].op, inputs);
    case HOLM_NODE_EXIT:
      return exit_state(liveness, timing, node);
    case HOLM_NODE_SOURCE:
      // Its frame shows only later, so it may vary in any.
      return (HolmRunState){unknown(liveness, node, UINT32_MAX),
                            HOLM_ROOT_FRAME, true};
    default:
      return inputs;
  }
}

Timing holm_timing_evaluate(HolmDeadness *liveness,
                            const HolmNodeGroup *groups) {
  const HolmDataflow *graph = liveness->graph;
  Timing timing = {groups, HOLM_NEW_BY_NODE(graph, HolmRunState),
                   HOLM_NEW_BY_NODE(graph, HolmRunState)};
  for (HolmNodeId anchor = 1; anchor <= graph->fetch; anchor++) {
    if (groups[anchor].anchor != anchor) continue;
    HolmRunState inputs = all_inputs(liveness, &timing, anchor);
    HOLM_FOR_MEMBERS(member, groups, anchor) {
      timing.runs[member] = inputs;
      timing.gives[member] = results_state(liveness, &timing, member);
    }
  }
  return timing;
}
