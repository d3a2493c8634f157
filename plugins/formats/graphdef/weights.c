#include "plugins/formats/graphdef/weights.h"

#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/message/names.h"

#define VARIABLES                                                   \
  "tf.AutoReloadVariable tf.VarHandleOp tf.Variable tf.VariableV2 " \
  "tf._VarHandlesOp "
#define RESTORERS "tf.Restore tf.RestoreSlice tf.RestoreV2 "

// Whether an op takes `value`, which may first leave its island.
static bool is_taken(const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    const HolmOp *user = holm_use_op(use);
    if (holm_op_is(user, HOLM_TF_EXECUTOR_YIELD)
            ? is_taken(
                  holm_op_result(holm_op_parent(user), holm_use_index(use)))
            : !holm_op_is(user, HOLM_TF_EXECUTOR_FETCH))
      return true;
  }
  return false;
}

// Tables and the resources of custom ops are saved as variables are. A model
// that has no state at all still reads its checkpoint, and drops what it gets.
static bool restores_state(const HolmOp *op) {
  if (!text_is_among(holm_op_name(op), RESTORERS)) return false;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (is_taken(holm_op_result(op, i))) return true;
  }
  return false;
}

static bool refuse(const HolmOp *op, const char *what) {
  return holm_op_error(op,
                       "%s in the SavedModel's variables/ directory, which a "
                       "GraphDef would lack; %s a SavedModel with -o DIR/",
                       what,
                       holm_op_attr(holm_symbol_table_around(op), FROZEN_ATTR)
                           ? "as it could not be frozen, write"
                           : "add --freeze, or write");
}

bool weights_check(const HolmOp *module) {
  if (!holm_op_attr(module, META_GRAPH_ATTR) ||
      holm_op_attr(module, BARE_META_GRAPH_ATTR))
    return true;
  const HolmOp *restorer = NULL;
  HOLM_WALK (op, (HolmOp *)module) {
    if (text_is_among(holm_op_name(op), VARIABLES))
      return refuse(op, "is a variable whose value is");
    if (!restorer && restores_state(op)) restorer = op;
  }
  return !restorer || refuse(restorer, "restores state that is");
}
