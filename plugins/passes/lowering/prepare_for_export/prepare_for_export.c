// Says with TensorFlow's ops and attributes what other dialects, and the order
// of a block, say without them:
//
//   func @f(%v) {                 func @f(%v) {tf.signature.is_stateful,
//     %c = arith.constant 1                    graphdef.edges = []} {
//     call @assign(%v, %c)   =>     %c = tf.Const 1
//   }                               tf.StatefulPartitionedCall(%v, %c) @assign
//                                 }
//
// The writer of a model runs it before it makes a graph of each function.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/nodes.h"

#define STATEFUL_ATTR "tf.signature.is_stateful"

static bool is_stateful(const HolmEffects *effects, const HolmOp *op) {
  return holm_effects_of(effects, op).level != HOLM_ACCESS_NONE ||
         !holm_effects_is_removable(effects, op);
}

// Replaces `op` with one that has another name and other attributes.
static HolmOp *convert(HolmArena *arena, HolmOp *op, const char *name,
                       const HolmAttr *attrs) {
  HolmOp *converted = holm_op_create_before(
      op, &(HolmOpSpec){.name = name,
                        .loc = holm_op_loc(op),
                        .operands = holm_op_operands(arena, op),
                        .result_types =
                            holm_value_types(arena, holm_op_results(arena, op)),
                        .attrs = attrs});
  if (converted) holm_op_replace_with(op, converted);
  return converted;
}

static bool convert_call(HolmArena *arena, const HolmEffects *effects,
                         HolmOp *call) {
  const HolmAttr *attrs = holm_dict_with(holm_op_attrs(call), holm_str("f"),
                                         holm_op_attr(call, "callee"));
  attrs = holm_dict_with(attrs, holm_str("callee"), NULL);
  const HolmAttr *empty = holm_attr_string(holm_op_context(call), holm_str(""));
  const char *const settings[] = {"config", "config_proto", "executor_type"};
  for (size_t i = 0; i < HOLM_COUNT(settings); i++)
    attrs = holm_dict_with(attrs, holm_str(settings[i]), empty);
  return convert(arena, call,
                 is_stateful(effects, call) ? HOLM_TF_STATEFUL_PARTITIONED_CALL
                                            : HOLM_TF_PARTITIONED_CALL,
                 attrs);
}

static bool is_tensor_constant(const HolmOp *op) {
  return holm_op_is(op, "arith.constant") &&
         holm_type_is_tensor(holm_op_result_type(op, 0));
}

// The lowering of parallel branches leaves their edges to a later pass.
static bool has_new_branches(HolmOp *func) {
  HOLM_WALK (op, func) {
    if (holm_parallel_ids_text(op).size && !holm_node_is_named(op)) return true;
  }
  return false;
}

static bool prepare(HolmArena *arena, const HolmEffects *effects,
                    HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!graph && is_stateful(effects, func) && !holm_func_is_session_graph(func))
    holm_op_set_attr(func, STATEFUL_ATTR,
                     holm_attr_unit(holm_op_context(func)));
  if (!graph) {
    holm_edges_defer(func);
  } else if (holm_tf_executor_has_only_islands(graph) &&
             has_new_branches(func) && !holm_func_is_session_graph(func)) {
    if (!holm_graph_order_effects(arena, effects, graph)) return false;
    holm_graph_fetch_effects(arena, effects, graph);
  }
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_FUNC_CALL)) {
      if (!convert_call(arena, effects, op)) return false;
    } else if (is_tensor_constant(op)) {
      if (!convert(arena, op, HOLM_TF_CONST, holm_op_attrs(op))) return false;
    }
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (holm_op_is(func, HOLM_FUNC) && holm_func_body(func) &&
        !prepare(holm_pass_arena(pass), effects, func))
      return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-prepare-for-export",
                 .summary = "Turn calls and constants into TensorFlow's ops",
                 .anchor = HOLM_MODULE,
                 .needs =
                     "dialect:func dialect:tf dialect:tf_executor "
                     "analysis:" HOLM_EFFECTS,
                 .run = run);
