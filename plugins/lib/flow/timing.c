// Gives each node a frame and a condition on the outcomes of the Switches, in
// one sweep down the graph.

#include "plugins/lib/flow/timing.h"

// ## Frames

static uint32_t depth_of(const Liveness *liveness, FrameId frame) {
  return liveness->frames.data[frame].depth;
}

static FrameId child_frame(Liveness *liveness, FrameId parent,
                           const HolmAttr *name) {
  HolmArena *arena = liveness->graph->arena;
  HolmMap **children = &liveness->frames.data[parent].children;
  if (!*children) *children = holm_map_create(arena);
  FrameId *child = holm_map_get(*children, name);
  if (child) return *child;

  child = HOLM_NEW(arena, FrameId, 1);
  *child = (FrameId)liveness->frames.size;
  holm_map_set(*children, name, child);
  uint32_t depth = depth_of(liveness, parent) + 1;
  HOLM_PUSH(arena, &liveness->frames,
            (Frame){.parent = parent,
                    .depth = depth,
                    .is_first_iteration =
                        condition_variable(liveness->conditions, depth)});
  return *child;
}

// A graph that can run never mixes frames, but one that verifies may.
static FrameId inner_frame(const Liveness *liveness, FrameId a, FrameId b) {
  if (depth_of(liveness, a) != depth_of(liveness, b))
    return depth_of(liveness, a) > depth_of(liveness, b) ? a : b;
  return a > b ? a : b;
}

// ## Edges

State timing_of_output(Liveness *liveness, const Timing *timing, NodeId node,
                       size_t result) {
  const Node *producer = &liveness->graph->nodes[node];
  State state = timing->gives[node];
  if (producer->kind == NODE_SWITCH &&
      result + 1 < holm_op_num_results(producer->op)) {
    state.condition = condition_and(liveness->conditions, state.condition,
                                    liveness->constants[node].outcomes[result]);
  }
  return state;
}

State timing_of_edge(Liveness *liveness, const Timing *timing,
                     const Edge *edge) {
  return timing_of_output(liveness, timing, edge->producer, edge->result);
}

State liveness_both(Liveness *liveness, State a, State b) {
  return (State){condition_and(liveness->conditions, a.condition, b.condition),
                 inner_frame(liveness, a.frame, b.frame),
                 a.is_partial || b.is_partial};
}

State liveness_of(Liveness *liveness, const HolmValue *value) {
  NodeId producer = graph_producer(liveness->graph, value);
  return producer ? timing_of_output(liveness, &liveness->original, producer,
                                     holm_value_index(value))
                  : (State){.condition = ALWAYS};
}

// The node of `kind` whose first result is an operand of `node`, or NO_NODE.
static NodeId fed_by(const Graph *graph, NodeId node, size_t operand,
                     NodeKind kind) {
  const HolmValue *value = holm_op_operand(graph->nodes[node].op, operand);
  NodeId producer = graph_producer(graph, value);
  return producer && graph->nodes[producer].kind == kind &&
                 holm_value_index(value) == 0
             ? producer
             : NO_NODE;
}

// ## Loops

LoopHead loop_head(const Graph *graph, NodeId merge) {
  if (holm_tf_executor_num_data_operands(graph->nodes[merge].op) == 2) {
    for (size_t i = 0; i < 2; i++) {
      LoopHead head = {fed_by(graph, merge, i, NODE_ENTER),
                       fed_by(graph, merge, 1 - i, NODE_SOURCE)};
      if (head.enter && head.source) return head;
    }
  }
  return (LoopHead){0};
}

NodeId loop_tail(Liveness *liveness, const Timing *timing, NodeId exit) {
  State leaves = timing->runs[exit];
  NodeId tail = liveness->frames.data[leaves.frame].loop_switch;
  if (!tail ||
      !state_equal(leaves, timing_of_output(liveness, timing, tail, 0)))
    return NO_NODE;
  return condition_depth(liveness->conditions, timing->runs[tail].condition) <
                 depth_of(liveness, leaves.frame)
             ? tail
             : NO_NODE;
}

// ## Nodes

static Condition unknown(Liveness *liveness, NodeId node, uint32_t depth) {
  Condition *variable = &liveness->constants[node].unknown;
  if (!*variable) *variable = condition_variable(liveness->conditions, depth);
  return *variable;
}

static void choose_outcomes(Liveness *liveness, NodeId node, FrameId frame) {
  if (liveness->constants[node].outcomes) return;
  const HolmOp *op = liveness->graph->nodes[node].op;
  const HolmValue *selector = holm_op_operand(op, 1);
  size_t count = holm_op_num_results(op) - 1;
  Choice *choice = holm_table_value(liveness->choices, selector);
  if (!choice->outcomes || choice->count != count) {
    Condition *outcomes =
        HOLM_NEW(liveness->graph->arena, Condition, count + 1);
    condition_choice(liveness->conditions, depth_of(liveness, frame), outcomes,
                     count);
    *choice = (Choice){outcomes, count};
  }
  liveness->constants[node].outcomes = choice->outcomes;

  NodeId *loop_switch = &liveness->frames.data[frame].loop_switch;
  if (!*loop_switch && fed_by(liveness->graph, node, 1, NODE_LOOP_COND))
    *loop_switch = node;
}

// When all that a group takes from outside is live.
static State all_inputs(Liveness *liveness, const Timing *timing,
                        NodeId anchor) {
  State state = {.condition = ALWAYS};
  FOR_MEMBERS (member, timing->groups, anchor) {
    FOR_INPUTS (edge, liveness->graph, member) {
      bool is_token =
          liveness->graph->nodes[edge->producer].kind == NODE_SOURCE &&
          edge->result == 1;
      if (is_token || timing->groups[edge->producer].anchor == anchor) continue;
      state = liveness_both(liveness, state,
                            timing_of_edge(liveness, timing, edge));
    }
  }
  return state;
}

static Condition any_data_input(Liveness *liveness, const Timing *timing,
                                NodeId merge) {
  size_t num_from_outside =
      holm_tf_executor_num_data_operands(liveness->graph->nodes[merge].op);
  Condition any = NEVER;
  FOR_INPUTS (edge, liveness->graph, merge) {
    if (edge->is_control) continue;
    any = condition_or(liveness->conditions, any,
                       timing_of_edge(liveness, timing, edge).condition);
    num_from_outside--;
  }
  return num_from_outside ? ALWAYS : any;
}

// When the controls of a node that tolerates dead ones have all come.
static State controls_state(Liveness *liveness, const Timing *timing,
                            NodeId node) {
  FrameId frame = timing->runs[node].frame;
  FOR_INPUTS (edge, liveness->graph, node) {
    if (edge->is_control && timing->gives[edge->producer].is_partial)
      return (State){unknown(liveness, node, depth_of(liveness, frame)), frame,
                     true};
  }
  return (State){ALWAYS, frame, false};
}

static State merge_state(Liveness *liveness, const Timing *timing,
                         NodeId merge) {
  LoopHead head = loop_head(liveness->graph, merge);
  bool is_regular = head.enter && liveness->loops_are_regular;
  Condition has_data = is_regular ? timing->runs[head.enter].condition
                                  : any_data_input(liveness, timing, merge);
  State state = controls_state(liveness, timing, merge);
  state.condition =
      condition_and(liveness->conditions, state.condition, has_data);
  state.is_partial |= !is_regular && timing->runs[merge].is_partial;
  return state;
}

static State enter_state(Liveness *liveness, const HolmOp *enter, State input) {
  FrameId id =
      child_frame(liveness, input.frame, holm_op_attr(enter, "frame_name"));
  Frame *frame = &liveness->frames.data[id];
  frame->has_partial_entry |= input.is_partial;
  if (holm_attr_is_true(holm_op_attr(enter, "is_constant")))
    return (State){input.condition, id, false};
  return (State){condition_and(liveness->conditions, input.condition,
                               frame->is_first_iteration),
                 id, true};
}

static State exit_state(Liveness *liveness, const Timing *timing, NodeId exit) {
  Frame frame = liveness->frames.data[timing->runs[exit].frame];
  NodeId tail =
      liveness->loops_are_regular ? loop_tail(liveness, timing, exit) : NO_NODE;
  return (State){
      tail ? timing->runs[tail].condition
           : unknown(liveness, exit, depth_of(liveness, frame.parent)),
      frame.parent, frame.has_partial_entry};
}

static State results_state(Liveness *liveness, const Timing *timing,
                           NodeId node) {
  State inputs = timing->runs[node];
  switch (liveness->graph->nodes[node].kind) {
    case NODE_SWITCH:
      choose_outcomes(liveness, node, inputs.frame);
      return inputs;
    case NODE_MERGE:
      return merge_state(liveness, timing, node);
    case NODE_TRIGGER:
      return controls_state(liveness, timing, node);
    case NODE_ENTER:
      return enter_state(liveness, liveness->graph->nodes[node].op, inputs);
    case NODE_EXIT:
      return exit_state(liveness, timing, node);
    case NODE_SOURCE:
      // Its frame shows only later, so it may vary in any.
      return (State){unknown(liveness, node, UINT32_MAX), ROOT_FRAME, true};
    default:
      return inputs;
  }
}

Timing timing_evaluate(Liveness *liveness, const Membership *groups) {
  const Graph *graph = liveness->graph;
  Timing timing = {groups, NEW_BY_NODE(graph, State),
                   NEW_BY_NODE(graph, State)};
  for (NodeId anchor = 1; anchor <= graph->fetch; anchor++) {
    if (groups[anchor].anchor != anchor) continue;
    State inputs = all_inputs(liveness, &timing, anchor);
    FOR_MEMBERS (member, groups, anchor) {
      timing.runs[member] = inputs;
      timing.gives[member] = results_state(liveness, &timing, member);
    }
  }
  return timing;
}
