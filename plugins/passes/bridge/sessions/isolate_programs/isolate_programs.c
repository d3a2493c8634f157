// Moves each compiled program of a graph for sessions to a function, which one
// node calls. The bridge can then treat the function as the one program that it
// is, while the graph keeps its names and edges:
//
//   "a" {c}; "b"("a") {c}                   "c/program" = call @f
//   "out" = TPUReplicatedOutput("b")   =>   "out" = Identity("c/program")
//   "step" after "b"                        "step" after "c/program"

#include "holm/sdk/edges.h"
#include "holm/sdk/export_form.h"
#include "holm/sdk/functions.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/lib/order.h"
#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/sessions/isolate_programs/programs.h"

typedef struct Isolator {
  HolmPass *pass;
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmOp *graph;
  HolmMap *owners;  // The program of each node that has one.
  HolmMap *gone;    // How `_class` would name the nodes that are no more.
} Isolator;

static const Program *owner_of(const Isolator *self, const HolmOp *op) {
  const HolmOp *node =
      holm_op_ancestor_in(op, holm_tf_executor_body(self->graph));
  return node ? holm_map_get(self->owners, node) : NULL;
}

// The graph returns what nothing uses, only so that it does not look dead.
static void drop_unused_values(const Isolator *self, HolmOp *func) {
  HolmOp *fetch = holm_tf_executor_terminator(self->graph);
  HolmOp *end = holm_op_next(self->graph);
  bool *is_dropped = HOLM_NEW(self->arena, bool, holm_op_num_operands(fetch));
  for (size_t i = 0; i < holm_op_num_results(self->graph); i++) {
    const HolmOp *node = holm_value_op(holm_op_operand(fetch, i));
    is_dropped[i] =
        node && owner_of(self, node) && !is_program_output(holm_node_op(node));
  }
  bool *is_unreturned = HOLM_NEW(self->arena, bool, holm_op_num_operands(end));
  for (size_t i = 0; i < holm_op_num_operands(end); i++) {
    const HolmValue *value = holm_op_operand(end, i);
    is_unreturned[i] =
        holm_value_op(value) && is_dropped[holm_value_index(value)];
  }
  holm_op_erase_operands(end, is_unreturned);
  holm_op_erase_results(self->graph, is_dropped);
  holm_op_erase_operands(fetch, is_dropped);
  holm_func_narrow(self->arena, func, NULL, is_unreturned);
}

static bool is_exported(const Isolator *self, const HolmOp *node) {
  for (size_t i = 0; i + 1 < holm_op_num_results(node); i++) {
    HOLM_FOR_USES (use, holm_op_result(node, i)) {
      if (owner_of(self, holm_use_op(use)) != owner_of(self, node)) return true;
    }
  }
  return is_program_output(holm_node_op(node));
}

// Takes the control edges from outside off the nodes of a program.
static HolmValueList take_controls(const Isolator *self,
                                   const Program *program) {
  HolmValueList controls = {0};
  for (size_t i = 0; i < program->nodes.size; i++) {
    HolmOp *node = program->nodes.data[i];
    bool *is_outer = HOLM_NEW(self->arena, bool, holm_op_num_operands(node));
    for (size_t j = 0; j < holm_op_num_operands(node); j++) {
      HolmValue *operand = holm_op_operand(node, j);
      is_outer[j] = holm_tf_executor_is_control(operand) &&
                    owner_of(self, holm_value_op(operand)) != program;
      if (is_outer[j]) HOLM_PUSH(self->arena, &controls, operand);
    }
    holm_op_erase_operands(node, is_outer);
  }
  return unique_values(self->arena, controls);
}

static void redirect(const Isolator *self, HolmValue *from, HolmValue *to) {
  HOLM_FOR_USES (use, from) {
    if (owner_of(self, holm_use_op(use)) != owner_of(self, holm_value_op(from)))
      holm_op_set_operand(holm_use_op(use), holm_use_index(use), to);
  }
}

// Whoever gets a result may count on all that the program does, but for its
// status, which is known before it runs.
static void leave_alias(const Isolator *self, const HolmOp *node,
                        HolmValueList values, const HolmOp *call,
                        HolmOp *anchor) {
  const HolmOp *op = holm_node_op(node);
  HolmValueList controls = {0};
  if (!holm_op_is(op, TPU_COMPILATION_RESULT))
    HOLM_PUSH(self->arena, &controls, holm_tf_executor_control(call));
  HolmOp *alias = holm_node_create_alias(self->arena, op, anchor, values);
  holm_op_set_attr(alias, HOLM_TF_DEVICE_ATTR, NULL);
  HolmOp *island = holm_island_wrap(alias, anchor, controls);
  for (size_t i = 0; i < holm_op_num_results(node); i++)
    redirect(self, holm_op_result(node, i), holm_op_result(island, i));
}

// The compiler needs the values of constants, so the program gets its own.
static void copy_constants(const Isolator *self, HolmOp *graph) {
  HolmMap *copies = holm_map_create(self->arena);
  HOLM_WALK (user, graph) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      HolmValue *value = holm_op_operand(user, i);
      const HolmOp *source = holm_value_op(value);
      if (!source || holm_op_parent(source) != self->graph ||
          holm_op_num_operands(source) ||
          !holm_op_is(holm_node_op(source), HOLM_TF_CONST) ||
          holm_node_is_fed(holm_node_op(source)))
        continue;
      if (!holm_map_get(copies, value)) {
        HolmOp *copy = holm_op_clone(source, copies);
        forget_node(holm_node_op(copy));
        holm_op_move_before(copy,
                            holm_block_first(holm_tf_executor_body(graph)));
      }
      holm_op_set_operand(user, i, holm_map_get(copies, value));
    }
  }
}

// Returns a function that runs all of the program, and gives `results`.
static HolmOp *outline(const Isolator *self, const Program *program,
                       HolmValueList results, HolmValueList *inputs) {
  HolmArena *arena = self->arena;
  HolmOp *holder = make_op_with_regions(
      program->nodes.data[0],
      (HolmOpSpec){.name = HOLM_TF_DEVICE_CLUSTER, .num_regions = 1},
      HOLM_TF_DEVICE_RETURN);
  HolmOp *graph = make_op_with_regions(
      end_of(holder, 0),
      (HolmOpSpec){.name = HOLM_TF_EXECUTOR_GRAPH,
                   .result_types = holm_value_types(arena, results),
                   .num_regions = 1},
      HOLM_TF_EXECUTOR_FETCH);
  holm_op_set_operands(end_of(holder, 0), holm_op_results(arena, graph));
  HolmOp *fetch = end_of(graph, 0);
  holm_op_set_operands(fetch, results);
  for (size_t i = 0; i < program->nodes.size; i++) {
    HolmOp *node = program->nodes.data[i];
    holm_op_move_before(node, fetch);
    holm_op_add_operand(fetch, holm_tf_executor_control(node));
    forget_node(holm_node_op(node));
  }
  copy_constants(self, graph);
  HolmOp *func =
      outline_region(arena, self->symbols, holder, holm_str("program"), inputs);
  holm_op_erase(holder);
  holm_op_set_attr(func, NO_INLINE_ATTR, bool_attr(func, true));
  holm_op_set_attr(func, PROGRAM_ATTR, holm_attr_unit(holm_op_context(func)));
  return func;
}

static bool note_members(const Isolator *self, const Program *program,
                         HolmOpList *exported) {
  for (size_t i = 0; i < program->nodes.size; i++) {
    HolmOp *node = program->nodes.data[i];
    const HolmOp *op = holm_node_op(node);
    if (op == node)
      return holm_op_error(op,
                           "is in a TPU program, which needs "
                           "--functionalize-control-flow first");
    if (holm_op_attr(op, HOLM_TF_FED_ATTR))
      return holm_op_error(
          op, "is fed by name, so it cannot be compiled into a program");
    if (is_exported(self, node)) {
      HOLM_PUSH(self->arena, exported, node);
    } else if (holm_node_is_named(op)) {
      const char *name =
          holm_arena_format(self->arena, HOLM_TF_COLOCATION_PREFIX "%s",
                            string_of(op, HOLM_TF_NODE_NAME_ATTR).data);
      holm_map_set(self->gone, text_attr(op, name), node);
    }
  }
  return true;
}

static HolmValueList data_results(HolmArena *arena, const HolmOp *node) {
  HolmValueList results = holm_op_results(arena, node);
  results.size--;
  return results;
}

static bool isolate(const Isolator *self, const Program *program) {
  HolmArena *arena = self->arena;
  HolmOpList exported = {0};
  if (!note_members(self, program, &exported)) return false;
  HolmValueList results = {0};
  for (size_t i = 0; i < exported.size; i++)
    HOLM_PUSH_ALL(arena, &results, data_results(arena, exported.data[i]));

  HolmOp *last = program->nodes.data[program->nodes.size - 1];
  HolmOp *anchor = holm_op_next(last);
  const HolmAttr *empty = text_attr(last, "");
  const char *name = holm_arena_format(arena, "%s/program",
                                       holm_attr_as_str(program->name).data);
  HolmOp *call =
      make_op(anchor, HOLM_TF_STATEFUL_PARTITIONED_CALL, NO_VALUES,
              holm_value_types(arena, results),
              ATTRS(last, {"config", empty}, {"config_proto", empty},
                    {"executor_type", empty},
                    {HOLM_TF_NODE_NAME_ATTR, text_attr(last, name)}));
  holm_op_set_loc(call, holm_op_loc(last));
  HolmOp *node = holm_island_wrap(call, anchor, take_controls(self, program));
  HolmValueList given = data_results(arena, node);
  for (size_t i = 0, next = 0; i < exported.size; i++) {
    size_t count = holm_op_num_results(exported.data[i]) - 1;
    leave_alias(self, exported.data[i],
                (HolmValueList){given.data + next, count, 0}, node, anchor);
    next += count;
  }
  for (size_t i = 0; i < program->nodes.size; i++)
    redirect(self, holm_tf_executor_control(program->nodes.data[i]),
             holm_tf_executor_control(node));
  HolmValueList inputs;
  const HolmOp *func = outline(self, program, results, &inputs);
  holm_op_set_operands(call, inputs);
  holm_op_set_attr(call, "f", holm_attr_symbol(holm_symbol_name(func)));
  holm_pass_explain(
      self->pass, holm_op_loc(call),
      "%zu nodes become the program %s, and %zu of them keep their names",
      program->nodes.size, holm_attr_text(program->name), exported.size);
  return true;
}

// TensorFlow refuses a node that is placed with one that does not exist, and
// one that waits twice for another is no use.
static void tidy(const Isolator *self, HolmOp *node) {
  if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND))
    holm_op_set_operands(
        node, unique_values(self->arena, holm_op_operands(self->arena, node)));
  HolmOp *op = holm_node_op(node);
  HolmAttrList peers = items_of(op, HOLM_TF_COLOCATION_ATTR);
  HolmAttrList kept = {0};
  for (size_t i = 0; i < peers.size; i++) {
    if (!holm_map_get(self->gone, peers.data[i]))
      HOLM_PUSH(self->arena, &kept, peers.data[i]);
  }
  if (kept.size < peers.size)
    holm_op_set_attr(op, HOLM_TF_COLOCATION_ATTR,
                     kept.size ? array_attr(op, kept) : NULL);
}

static bool has_programs(HolmArena *arena, HolmOp *func, bool for_xla) {
  if (!for_xla)
    return holm_ops_named(arena, func, HOLM_TF_TPU_REPLICATE_METADATA).size > 0;
  HOLM_WALK (op, func) {
    if (is_xla_call(op)) return true;
  }
  return false;
}

static bool isolate_all(HolmPass *pass, HolmOp *func, bool for_xla) {
  HolmArena *arena = holm_pass_arena(pass);
  if (!holm_tf_executor_graph_of(func) || holm_edges_are_remembered(func)) {
    const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
    if (!effects || !holm_export_form_graph(func) ||
        !holm_edges_restore(effects, func))
      return false;
  }
  Isolator self = {pass,
                   arena,
                   holm_symbols_create(arena),
                   holm_tf_executor_graph_of(func),
                   holm_map_create(arena),
                   holm_map_create(arena)};
  Programs programs = {0};
  if (!gather_programs(arena, holm_tf_executor_body(self.graph), for_xla,
                       &programs))
    return false;
  for (size_t i = 0; i < programs.size; i++) {
    for (size_t j = 0; j < programs.data[i]->nodes.size; j++)
      holm_map_set(self.owners, programs.data[i]->nodes.data[j],
                   programs.data[i]);
  }
  if (!holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR))
    drop_unused_values(&self, func);
  for (size_t i = 0; i < programs.size; i++) {
    if (!isolate(&self, programs.data[i])) return false;
  }
  HOLM_FOR_OPS (node, holm_tf_executor_body(self.graph)) tidy(&self, node);
  return true;
}

// TensorFlow's text of a whole graph has no names to keep. But its order is
// about to stand for its edges, and an initializer amid a program would seem to
// be a step of that.
static bool gather_in_text(HolmArena *arena, HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  Programs programs = {0};
  return !graph || is_entry_function(func) ||
         !holm_str_is(holm_attr_as_str(holm_symbol_name(func)), "main") ||
         gather_programs(arena, holm_tf_executor_body(graph), false, &programs);
}

static bool run(HolmPass *pass, HolmOp *module) {
  bool for_xla = holm_pass_bool(pass, "xla");
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_op_is(func, HOLM_FUNC)) continue;
    bool ok = holm_func_is_session_graph(func)
                  ? !has_programs(holm_pass_arena(pass), func, for_xla) ||
                        isolate_all(pass, func, for_xla)
                  : for_xla || gather_in_text(holm_pass_arena(pass), func);
    if (!ok) return false;
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"xla", HOLM_OPTION_BOOL, "false",
     "Take the calls that XLA is to compile for a CPU or a GPU, not TPU "
     "clusters"},
};

HOLM_PASS_PLUGIN(.name = "isolate-compiled-programs",
                 .summary =
                     "Move each program of a session's graph to a function",
                 .anchor = HOLM_MODULE,
                 .needs = BRIDGE_NEEDS "dialect:tf_executor " ORDER_NEEDS,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .liberties = HOLM_LIBERTY_MOVES_EFFECTS |
                              HOLM_LIBERTY_REWRITES_ACCESSES);
