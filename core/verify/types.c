// Has each dialect check the types of a module, and remembers a clean verdict
// until the IR changes.

#include <stdlib.h>

#include "core/ir/ir.h"
#include "core/ir/op_info.h"
#include "holm/ir.h"
#include "holm/verify.h"

// A dialect may show only in the attributes of functions.
static void load_dialects(HolmContext *context, const HolmOp *module) {
  if (!holm_op_is(module, HOLM_MODULE)) return;
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (!holm_op_has_trait(op, HOLM_TRAIT_SYMBOL)) continue;
    const HolmAttr *attrs = holm_op_attrs(op);
    for (size_t i = 0; i < holm_dict_size(attrs); i++)
      holm_dialect_of_attr(context, holm_dict_entry(attrs, i).name);
  }
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const HolmDialectDef *const *)a)->name,
                (*(const HolmDialectDef *const *)b)->name);
}

// Threads load dialects in no fixed order.
static void sort_checkers(HolmContext *context) {
  if (context->type_checkers.size < 2) return;
  qsort(context->type_checkers.data, context->type_checkers.size,
        sizeof(const HolmDialectDef *), compare_names);
}

bool holm_check_types(const HolmOp *module, HolmTypeCheck purpose) {
  HolmContext *context = holm_op_context(module);
  if (purpose == HOLM_CHECK_INPUT) {
    load_dialects(context, module);
  } else if (context->well_typed == module &&
             context->well_typed_epoch == holm_worker(context)->epoch) {
    return true;
  }
  sort_checkers(context);
  bool ok = true;
  for (size_t i = 0; i < context->type_checkers.size; i++)
    ok &= context->type_checkers.data[i]->check_types(module, purpose);
  if (ok && purpose != HOLM_CHECK_FOR_MODEL) {
    context->well_typed = module;
    context->well_typed_epoch = holm_worker(context)->epoch;
  }
  return ok;
}
