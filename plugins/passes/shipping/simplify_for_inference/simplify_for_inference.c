// Inlines, infers, folds and merges in turns, until the model changes no more.
// Each gives the others work: a shape becomes a constant, that decides a
// branch, and the call that is left is inlined.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/model_size.h"
#include "holm/sdk/signature.h"
#include "plugins/passes/shipping/lib/steps.h"

#define TO_NODES \
  "tf-functional-to-executor-conversion,tf-executor-break-up-islands,"

enum { MAX_TURNS = 16 };

// What only serves to train a model, or to trace it again in Python.
static const char *const OP_NOTES[] = {
    "_gradient_op_type", "_has_manual_control_dependencies",
    "_num_original_outputs", "_user_specified_name"};
static const char *const FUNCTION_NOTES[] = {"tf._noinline",
                                             "tf.gradient",
                                             "tf.api_implements",
                                             "tf.api_preferred_device",
                                             "tf.backward_function_name",
                                             "tf.forward_function_name"};

// Without such ops, compiling is a matter of speed that a runtime can decide.
static bool needs_xla(HolmOp *module) {
  HOLM_WALK (op, module) {
    if (holm_str_starts_with(holm_op_name(op), "tf.Xla")) return true;
  }
  return false;
}

static void forget_training(HolmOp *module) {
  bool keeps_compiling = needs_xla(module);
  HOLM_WALK (op, module) {
    bool is_func = holm_op_is(op, HOLM_FUNC);
    if (!keeps_compiling)
      holm_op_set_attr(op, is_func ? "tf._XlaMustCompile" : "_XlaMustCompile",
                       NULL);
    size_t count = is_func ? HOLM_COUNT(FUNCTION_NOTES) : HOLM_COUNT(OP_NOTES);
    for (size_t i = 0; i < count; i++) {
      const char *name = (is_func ? FUNCTION_NOTES : OP_NOTES)[i];
      if (holm_op_attr(op, name)) holm_op_set_attr(op, name, NULL);
    }
  }
}

// A runtime infers the shapes of the ops that it knows.
static void forget_shapes(HolmOp *module) {
  HOLM_WALK (op, module) {
    if (holm_op_attr(op, "_output_shapes") && holm_tf_signature(op) &&
        !holm_op_has_symbol_refs(op))
      holm_op_set_attr(op, "_output_shapes", NULL);
  }
}

// What a module has that only some passes are for.
typedef struct Census {
  uint64_t hash;  // Of its nodes, in their order.
  bool has_calls, has_callees, has_state, needs_nodes;
} Census;

static uint64_t hash_node(uint64_t hash, const HolmOp *op) {
  hash = holm_hash_add_pointer(hash, holm_op_name(op).data);
  hash = holm_hash_add_pointer(hash, holm_op_attrs(op));
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    hash = holm_hash_add_pointer(hash, holm_op_result_type(op, i));
  return hash;
}

static Census take_census(HolmOp *module) {
  Census census = {0};
  HOLM_WALK (op, module) {
    if (holm_op_is_node(op)) census.hash = hash_node(census.hash, op);
    census.has_calls |= holm_flow_kind(op) == HOLM_FLOW_CALL;
    if (holm_op_is(op, HOLM_FUNC) && holm_func_body(op)) {
      const HolmOp *graph = holm_tf_executor_graph_of(op);
      census.needs_nodes |= !graph || !holm_graph_is_split(graph) ||
                            holm_edges_are_remembered(op);
    }
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      census.has_state |= holm_tf_is_handle(holm_op_operand(op, i)) ||
                          holm_tf_type_is_ref(holm_op_operand_type(op, i));
    }
    census.has_callees |= holm_flow_has_callees(op);
  }
  return census;
}

static bool inline_calls(HolmOp *module) {
  return steps_run(module,
                   "simplify-graph,inline-calls," TO_NODES "simplify-graph");
}

// Where there is state, a constant that a function is passed may also carry an
// order, so it has to be passed still.
static bool fold(HolmArena *arena, HolmOp *module, Census census) {
  return steps_run(module,
                   holm_arena_format(
                       arena,
                       "tf-shape-inference,%scanonicalize,fold-for-inference,"
                       "cse,symbol-dce,fold-batch-norms,simplify-graph",
                       census.has_callees && !census.has_state ? "sccp," : ""));
}

static bool run(HolmPass *pass, HolmOp *module) {
  forget_training(module);
  if (!inline_calls(module)) return false;
  Census census = take_census(module);
  for (int turn = 0; turn < MAX_TURNS; turn++) {
    uint64_t before = census.hash;
    if (!fold(holm_pass_arena(pass), module, census)) return false;
    census = take_census(module);
    if (census.has_calls || census.needs_nodes) {
      if (!inline_calls(module)) return false;
      census = take_census(module);
    }
    if (census.hash == before) break;
  }
  forget_shapes(module);
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "simplify-for-inference",
        .summary = "Inline, infer, fold and merge until nothing changes",
        .anchor = HOLM_MODULE,
        .needs =
            "dialect:func pass:canonicalize pass:cse pass:fold-batch-norms "
            "pass:fold-for-inference "
            "pass:inline-calls "
            "pass:sccp pass:simplify-graph pass:symbol-dce "
            "pass:tf-executor-break-up-islands "
            "pass:tf-functional-to-executor-conversion pass:tf-shape-inference",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
