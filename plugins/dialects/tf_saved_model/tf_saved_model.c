// The tf_saved_model dialect: the variables, assets and initializers of a
// SavedModel.

#include "holm/dialects/func.h"
#include "plugins/dialects/tf_saved_model/conventions.h"
#include "plugins/lib/ir/type_checks.h"

static bool verify_global_tensor(const HolmOp *op) {
  const HolmType *type = holm_attr_type(holm_op_attr(op, "type"));
  const HolmType *value_type = holm_attr_type(holm_op_attr(op, "value"));
  if (!holm_type_is_tensor(type))
    return holm_op_error(op, "needs a tensor type, not %s",
                         holm_type_text(type));
  if (value_type && !holm_shape_is_compatible(holm_type_shape(type),
                                              holm_type_shape(value_type))) {
    return holm_op_error(op, "has the type %s, but a value of %s",
                         holm_type_text(type), holm_type_text(value_type));
  }
  return holm_op_attr(op, "is_mutable") ||
         holm_shape_num_elements(holm_type_shape(type)) >= 0 ||
         holm_op_error(op, "is immutable, so it needs a type of known shape");
}

// Of several, none says how the model starts. That is what is reported.
static bool verify_initializers(const HolmOp *op, HolmSymbols *symbols) {
  if (has_several_initializers(op)) return true;
  if (!holm_op_attr(op, "initializers"))
    return holm_op_error(op, "needs the attribute 'initializers'");
  HolmAttrList refs = holm_attr_items(holm_op_attr(op, "initializers"));
  for (size_t i = 0; i < refs.size; i++) {
    const HolmOp *func = check_callee(op, symbols, refs.data[i]);
    if (!func) return false;
    if (holm_type_results(holm_func_type(func)).size) {
      return holm_op_error(op, "needs %s to have no results",
                           holm_attr_text(refs.data[i]));
    }
  }
  return true;
}

static const HolmOpDef OPS[] = {
#include "plugins/dialects/tf_saved_model/ops.inc"
};

static const HolmOpHooks HOOKS[] = {
    {.name = "tf_saved_model.global_tensor", .verify = verify_global_tensor},
    {.name = SESSION_INITIALIZER, .verify_symbol_uses = verify_initializers},
};

HOLM_DIALECT_PLUGIN("The parts of a SavedModel", .name = "tf_saved_model",
                    .parses_in_parallel = true, .ops = HOLM_ROWS(OPS),
                    .hooks = HOLM_ROWS(HOOKS),
                    .verify_module = verify_saved_model,
                    .check_types = check_conventions);
