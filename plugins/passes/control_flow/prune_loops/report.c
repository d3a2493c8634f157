// Telling the user what went from a loop, and why something did not.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/text_buffer.h"
#include "plugins/passes/control_flow/prune_loops/pruner.h"

static const HolmOp *function_around(const HolmOp *op) {
  while (op && !holm_op_is(op, HOLM_FUNC)) op = holm_op_parent(op);
  return op;
}

// As in: the loop "while" in @serve
static const char *describe_loop(const Pruner *pruner, const HolmOp *loop) {
  HolmStr name = node_name(pruner, loop);
  const HolmOp *func = function_around(loop);
  const HolmAttr *quoted = holm_attr_string(holm_op_context(loop), name);
  return holm_arena_format(
      pruner->arena, "the loop%s%s%s%s", name.size ? " " : "",
      name.size ? holm_attr_text(quoted) : "", func ? " in " : "",
      func ? holm_attr_text(holm_attr_symbol(holm_symbol_name(func))) : "");
}

const char *describe_loss(const Pruner *pruner, const HolmOp *loop) {
  HolmArena *arena = pruner->arena;
  const bool *erase = fate_of(pruner, loop)->erased_results;
  HolmTextBuffer list = {.arena = arena};
  size_t count = 0;
  for (size_t i = 0; i < holm_op_num_results(loop); i++) {
    if (!erase[i]) continue;
    holm_text_add_format(&list, "%s#%zu %s", count++ ? ", " : "", i,
                         holm_type_text(holm_op_result_type(loop, i)));
  }
  return holm_arena_format(arena, "removed %zu of %zu values from %s: %.*s",
                           count, holm_op_num_results(loop),
                           describe_loop(pruner, loop),
                           HOLM_STR_ARG(holm_text_view(&list)));
}

HolmNameList explain_values(const Pruner *pruner, const HolmOp *loop) {
  const bool *erase = fate_of(pruner, loop)->erased_results;
  HolmNameList reasons = {0};
  for (size_t i = 0; erase && i < holm_op_num_results(loop); i++) {
    if (erase[i])
      HOLM_PUSH(
          pruner->arena, &reasons,
          holm_arena_format(pruner->arena,
                            "value #%zu is removed: no result that stays, "
                            "predicate or effect depends on it",
                            i));
  }
  if (!erase)
    HOLM_PUSH(pruner->arena, &reasons,
              "each value stays, as a result, a predicate, an effect or a "
              "gradient depends on it");
  return reasons;
}

// Whether `op` is a tf.Identity that tf.while_loop put after `loop`, and that
// no other node uses.
static bool is_leftover(const Pruner *pruner, const HolmOp *op, HolmStr loop) {
  const HolmOp *island = holm_op_parent(op);
  if (!holm_op_is(op, HOLM_TF_IDENTITY) ||
      holm_tf_executor_wrapped_op(island) != op)
    return false;
  HOLM_FOR_USES (use, holm_op_result(island, 0)) {
    if (!holm_op_is(holm_use_op(use), HOLM_TF_EXECUTOR_FETCH)) return false;
  }
  return holm_str_starts_with(
      node_name(pruner, op),
      holm_arena_format(pruner->arena, "%.*s/", HOLM_STR_ARG(loop)));
}

static bool has_leftovers(const Pruner *pruner, const HolmOp *loop) {
  const HolmOp *island = holm_op_parent(loop);
  if (holm_tf_executor_wrapped_op(island) != loop ||
      !keeps_all_nodes(pruner, function_around(loop)))
    return false;
  HolmStr name = node_name(pruner, loop);
  for (size_t i = 0; i < holm_op_num_results(loop); i++) {
    HOLM_FOR_USES (use, holm_op_result(island, i)) {
      if (is_leftover(pruner, holm_use_op(use), name)) return true;
    }
  }
  return false;
}

void explain_kept_values(const Pruner *pruner, const HolmOp *op) {
  const char *reason = NULL;
  if (holm_op_is(op, HOLM_TF_EXECUTOR_LOOP_COND)) {
    reason = "is made of Switch and Merge nodes, and is left alone";
  } else if (!holm_flow_is_loop(op)) {
    return;
  } else if (holm_tf_has_custom_gradient(op)) {
    reason = "has a custom gradient, and is left alone";
  } else if (!holm_flow_is_editable(pruner->symbols, op)) {
    reason = holm_flow_has_callees(op)
                 ? "names a function that cannot be followed, and is left alone"
                 : "has values that cannot be followed, and is left alone";
  } else if (has_leftovers(pruner, op)) {
    reason =
        "keeps its results, as any node may be fetched by name; the options "
        "'" FETCH_OPTION "' and '" SIGNATURES_ONLY_OPTION "' say which are";
  }
  if (!reason) return;
  holm_report(holm_op_context(op), HOLM_SEVERITY_NOTE, holm_op_loc(op), "%s %s",
              describe_loop(pruner, op), reason);
}
