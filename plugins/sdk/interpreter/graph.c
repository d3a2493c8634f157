// Running a graph. A node runs once all its inputs are there, and is dead if
// one is. The nodes between an Enter and an Exit are a *loop*, which runs round
// by round as soon as all its Enters have.

#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/declared_effects.h"
#include "holm/sdk/nodes.h"
#include "plugins/sdk/interpreter/machine.h"

enum { MAX_NESTING = 64 };

// A loop, or the graph around all of them.
typedef struct Loop {
  struct Loop *outer;
  size_t depth;
  HolmOpList nodes;  // With the Enters of the loops in it, and its own Exits.
  HolmOpList enters;
  HolmOpList exits;
  size_t num_entered;
} Loop;

typedef struct Node {
  Loop *loop;
  Loop *inner;  // Of an Enter.
  bool is_needed;
  bool is_done;
} Node;

typedef struct Run {
  HolmMachine *machine;
  HolmArena *arena;
  const HolmBlock *body;
  HolmTable *nodes;
  Datum trouble;
} Run;

static Node *node_of(const Run *self, const HolmOp *op) {
  return holm_table_op(self->nodes, op);
}

// ## Planning

// The nodes that one waits for. They are listed once for each machine.
static HolmOpList producers_of(const Run *self, const HolmOp *node) {
  HolmMachine *machine = self->machine;
  HolmOpList *list = holm_map_get(machine->plans, node);
  if (!list) {
    list = HOLM_NEW(machine->arena, HolmOpList, 1);
    holm_op_collect_producers(machine->arena, (HolmOp *)node, list);
    holm_map_set(machine->plans, node, list);
  }
  return *list;
}

static bool is_fed(const Run *self, const HolmOp *node) {
  const HolmOp *op = holm_tf_executor_wrapped_op(node);
  return op && holm_op_num_results(op) == 1 &&
         holm_map_get(self->machine->feeds, holm_op_result(op, 0));
}

static void mark_needed(const Run *self, HolmValueList targets) {
  HolmOpList pending = {0};
  for (size_t i = 0; i < targets.size; i++) {
    if (holm_value_block(targets.data[i]) == self->body)
      HOLM_PUSH(self->arena, &pending, holm_value_op(targets.data[i]));
  }
  while (pending.size) {
    HolmOp *op = HOLM_POP(&pending);
    if (node_of(self, op)->is_needed) continue;
    node_of(self, op)->is_needed = true;
    if (holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE))
      HOLM_PUSH(self->arena, &pending, holm_tf_executor_sink_of(op));
    HOLM_PUSH_ALL(self->arena, &pending, producers_of(self, op));
  }
}

// The loop in which the results of a node are seen, or NULL for a back edge.
static Loop *loop_after(const Run *self, const HolmOp *op) {
  const Node *node = node_of(self, op);
  if (node->inner) return node->inner;
  return node->loop && node->loop->outer &&
                 holm_op_is(op, HOLM_TF_EXECUTOR_EXIT)
             ? node->loop->outer
             : node->loop;
}

static void add_enter(Run *self, HolmMap *loops, HolmOp *enter) {
  Node *node = node_of(self, enter);
  const HolmAttr *name = holm_op_attr(enter, "frame_name");
  node->inner = holm_map_get(loops, name);
  if (!node->inner) {
    node->inner = HOLM_NEW(self->arena, Loop, 1);
    *node->inner = (Loop){.outer = node->loop, .depth = node->loop->depth + 1};
    holm_map_set(loops, name, node->inner);
  }
  if (node->inner->outer != node->loop || node->inner->depth > MAX_NESTING)
    self->trouble =
        holm_datum_of_trouble(self->machine, HOLM_DATUM_UNKNOWN, enter,
                              "enters a loop that does not nest as it should");
  HOLM_PUSH(self->arena, &node->inner->enters, enter);
}

// A runtime may or may not run a node that nothing waits for.
static void doubt_effects(const Run *self, HolmOp *node) {
  HOLM_WALK (op, node) {
    if (holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR) ||
        holm_op_declares_only_reads(op) ||
        holm_str_is(holm_op_dialect(op), "tf_executor") ||
        self->machine->lost_state)
      continue;
    self->machine->lost_state = holm_datum_pin(
        holm_datum_of_trouble(self->machine, HOLM_DATUM_UNKNOWN, op,
                              "may run, though nothing waits for it"));
  }
}

static void assign_loops(Run *self, Loop *top, bool is_for_sessions) {
  HolmMap *loops = holm_map_create(self->arena);
  HOLM_FOR_OPS (op, self->body) {
    Node *node = node_of(self, op);
    if (!node->is_needed && !is_for_sessions) doubt_effects(self, op);
    if (!node->is_needed || holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE)) continue;
    node->loop = top;
    HolmOpList producers = producers_of(self, op);
    for (size_t i = 0; i < producers.size; i++) {
      Loop *loop = loop_after(self, producers.data[i]);
      if (loop && loop->depth > node->loop->depth) node->loop = loop;
    }
    HOLM_PUSH(self->arena, &node->loop->nodes, op);
    if (holm_op_is(op, HOLM_TF_EXECUTOR_ENTER)) add_enter(self, loops, op);
    if (holm_op_is(op, HOLM_TF_EXECUTOR_EXIT))
      HOLM_PUSH(self->arena, &node->loop->exits, op);
  }
}

// ## Nodes

static void set_all(const Run *self, const HolmOp *op, Datum datum) {
  size_t count = holm_op_num_results(op);
  for (size_t i = 0; i < count; i++) {
    bool is_control = i + 1 == count && datum != &HOLM_DEAD_EDGE;
    holm_machine_set(self->machine, holm_op_result(op, i),
                     is_control ? &HOLM_LIVE_EDGE : datum);
  }
}

static bool is_dead(const Run *self, const HolmValue *value) {
  return holm_machine_get(self->machine, value) == &HOLM_DEAD_EDGE;
}

static bool has_dead_input(const Run *self, HolmOp *node) {
  HOLM_WALK (op, node) {
    for (size_t i = holm_op_is(op, HOLM_TF_EXECUTOR_SINK);
         i < holm_op_num_operands(op); i++) {
      const HolmValue *value = holm_op_operand(op, i);
      if (holm_value_block(value) == self->body && is_dead(self, value))
        return true;
    }
  }
  return false;
}

static void run_merge(const Run *self, const HolmOp *merge) {
  set_all(self, merge, &HOLM_DEAD_EDGE);
  for (size_t i = holm_tf_executor_num_data_operands(merge); i--;) {
    if (is_dead(self, holm_op_operand(merge, i))) continue;
    set_all(self, merge,
            holm_machine_get(self->machine, holm_op_operand(merge, i)));
    const HolmValue *which = holm_op_result(merge, 1);
    HolmDatum *index = holm_datum_of_zeros(
        self->machine, holm_value_element(which), HOLM_SCALAR);
    if (!index) continue;
    holm_tensor_set_int(&index->tensor, 0, (int64_t)i);
    holm_machine_set(self->machine, which, index);
  }
}

static void run_switch(Run *self, const HolmOp *op) {
  int64_t taken = 0;
  self->trouble = holm_machine_select(
      self->machine, op,
      holm_machine_deref(self->machine, holm_op_operand(op, 1)),
      holm_op_is(op, HOLM_TF_EXECUTOR_SWITCH_N), &taken);
  size_t last = holm_op_num_results(op) - 2;
  set_all(self, op, holm_machine_get(self->machine, holm_op_operand(op, 0)));
  for (size_t i = 0; i <= last; i++) {
    if (i != ((uint64_t)taken < last ? (size_t)taken : last))
      holm_machine_set(self->machine, holm_op_result(op, i), &HOLM_DEAD_EDGE);
  }
}

static void run_island(const Run *self, const HolmOp *island) {
  HolmMachine *machine = self->machine;
  holm_machine_run_block(machine, holm_tf_executor_body(island));
  const HolmOp *yield = holm_tf_executor_terminator(island);
  set_all(self, island, &HOLM_LIVE_EDGE);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++)
    holm_machine_set(machine, holm_op_result(island, i),
                     holm_machine_get(machine, holm_op_operand(yield, i)));
}

static void run_node(Run *self, HolmOp *op) {
  bool is_exit = holm_op_is(op, HOLM_TF_EXECUTOR_EXIT);
  if (holm_op_is(op, HOLM_TF_EXECUTOR_MERGE)) {
    run_merge(self, op);
  } else if (holm_op_is(op, HOLM_TF_EXECUTOR_CONTROL_TRIGGER)) {
    set_all(self, op, &HOLM_LIVE_EDGE);
  } else if (!is_fed(self, op) && has_dead_input(self, op)) {
    if (!is_exit) set_all(self, op, &HOLM_DEAD_EDGE);
  } else if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) {
    run_island(self, op);
  } else if (holm_tf_executor_is_switch(op)) {
    run_switch(self, op);
  } else if (holm_op_num_results(op)) {
    set_all(self, op, holm_machine_get(self->machine, holm_op_operand(op, 0)));
  }
}

// ## Loops

static bool is_ready(const Run *self, const HolmOp *op) {
  HolmOpList producers = producers_of(self, op);
  for (size_t i = 0; i < producers.size; i++) {
    const HolmOp *producer = producers.data[i];
    const Node *node = node_of(self, producer);
    if (node->loop && !node->is_done) return false;
  }
  return true;
}

static void run_loop(Run *self, Loop *loop);

static void start_round(const Run *self, const Loop *loop) {
  for (size_t i = 0; i < loop->nodes.size; i++) {
    Node *node = node_of(self, loop->nodes.data[i]);
    node->is_done = false;
    if (!node->inner || !node->inner->num_entered) continue;
    node->inner->num_entered = 0;
    for (size_t j = 0; j < node->inner->exits.size; j++)
      node_of(self, node->inner->exits.data[j])->is_done = false;
  }
}

// The order of the text will do, except that a node may have to wait for a loop
// whose last Enter comes after it.
static void run_round(Run *self, const Loop *loop) {
  start_round(self, loop);
  for (bool has_waiting = true; has_waiting && !self->trouble;) {
    const HolmOp *waiting = NULL;
    bool has_moved = false;
    for (size_t i = 0; i < loop->nodes.size && !self->trouble; i++) {
      HolmOp *op = loop->nodes.data[i];
      Node *node = node_of(self, op);
      if (node->is_done) continue;
      if (!is_ready(self, op)) {
        waiting = op;
        continue;
      }
      run_node(self, op);
      has_moved = node->is_done = true;
      if (node->inner && ++node->inner->num_entered == node->inner->enters.size)
        run_loop(self, node->inner);
    }
    has_waiting = waiting != NULL;
    if (waiting && !has_moved && !self->trouble)
      self->trouble = holm_datum_of_trouble(self->machine, HOLM_DATUM_UNKNOWN,
                                            waiting, "waits for itself");
  }
}

// Hands each back edge its value, or with `are_dead` none. Returns whether any
// is live.
static bool follow_back_edges(const Run *self, const Loop *loop,
                              bool are_dead) {
  HolmDatumList *held = &self->machine->held;
  bool has_live = false;
  for (size_t i = 0; i < loop->nodes.size; i++) {
    HolmOp *sink = loop->nodes.data[i];
    if (!holm_op_is(sink, HOLM_TF_EXECUTOR_SINK)) continue;
    bool is_live = !are_dead && !has_dead_input(self, sink);
    has_live |= is_live;
    HOLM_PUSH(self->machine->arena, held,
              is_live
                  ? holm_machine_get(self->machine, holm_op_operand(sink, 1))
                  : &HOLM_DEAD_EDGE);
  }
  for (size_t i = loop->nodes.size; i--;) {
    const HolmOp *sink = loop->nodes.data[i];
    if (holm_op_is(sink, HOLM_TF_EXECUTOR_SINK))
      set_all(self, holm_tf_executor_source_of(sink), HOLM_POP(held));
  }
  return has_live;
}

static void run_loop(Run *self, Loop *loop) {
  for (size_t i = 0; i < loop->exits.size; i++)
    set_all(self, loop->exits.data[i], &HOLM_DEAD_EDGE);
  follow_back_edges(self, loop, true);
  do {
    run_round(self, loop);
    if (self->trouble || !follow_back_edges(self, loop, false)) return;
    for (size_t i = 0; i < loop->enters.size; i++) {
      if (!holm_attr_is_true(holm_op_attr(loop->enters.data[i], "is_constant")))
        set_all(self, loop->enters.data[i], &HOLM_DEAD_EDGE);
    }
    self->trouble = holm_machine_spend(self->machine, loop->nodes.data[0]);
  } while (!self->trouble);
}

Datum holm_machine_run_graph(HolmMachine *machine, const HolmOp *graph,
                             HolmValueList targets) {
  HolmArena *arena = holm_arena_create();
  Run self = {machine, arena, holm_tf_executor_body(graph),
              holm_table_create(arena, sizeof(Node)), NULL};
  Loop top = {0};
  mark_needed(&self, targets);
  assign_loops(&self, &top, holm_func_is_session_graph(holm_op_parent(graph)));
  if (!self.trouble) run_loop(&self, &top);
  holm_arena_destroy(arena);
  return self.trouble;
}
