#include "plugins/passes/control_flow/lib/carried_attrs.h"

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"

enum { DEFAULT_PARALLEL_ITERATIONS = 10 };

static bool is_placement(HolmStr name) {
  return holm_str_starts_with(name, "_") ||
         holm_str_is(name, HOLM_TF_DEVICE_ATTR);
}

static bool is_placement_or_dotted(HolmStr name) {
  return is_placement(name) || memchr(name.data, '.', name.size);
}

static bool holds(NamedAttrs attrs, const HolmAttr *name) {
  for (size_t i = 0; i < attrs.size; i++) {
    if (attrs.data[i].name == name) return true;
  }
  return false;
}

// Returns a dictionary of `given`, which are few, and of the other attributes
// of `op` whose name `accepts` holds for.
static const HolmAttr *merge(HolmArena *arena, NamedAttrs given,
                             const HolmOp *op, bool (*accepts)(HolmStr name)) {
  const HolmAttr *dict = holm_op_attrs(op);
  NamedAttrs merged = given;
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    HolmNamedAttr entry = holm_dict_entry(dict, i);
    if (accepts(holm_attr_as_str(entry.name)) && !holds(given, entry.name))
      HOLM_PUSH(arena, &merged, entry);
  }
  return holm_attr_dict(holm_op_context(op), merged.data, merged.size);
}

const HolmAttr *carried_to_helper(HolmArena *arena, const HolmOp *op) {
  return merge(arena, (NamedAttrs){0}, op, is_placement);
}

// Appends one attribute of `op`. If it has none, `fallback` stands in, unless
// that is NULL too.
static void keep(HolmArena *arena, NamedAttrs *attrs, const HolmOp *op,
                 const char *name, const HolmAttr *fallback) {
  const HolmAttr *value = holm_op_attr(op, name);
  if (!value) value = fallback;
  if (value)
    HOLM_PUSH(arena, attrs, holm_named_attr(holm_op_context(op), name, value));
}

const HolmAttr *carried_to_other_form(HolmArena *arena, const HolmOp *op,
                                      NamedAttrs added) {
  HolmContext *context = holm_op_context(op);
  if (holm_op_is(op, HOLM_TF_GENERATOR_DATASET) ||
      holm_op_is(op, HOLM_TF_GENERATOR_DATASET_REGION)) {
    keep(arena, &added, op, HOLM_OPERAND_SEGMENTS, NULL);
    keep(arena, &added, op, "output_types", NULL);
    keep(arena, &added, op, "output_shapes", NULL);
    keep(arena, &added, op, "metadata",
         holm_attr_string(context, holm_str("")));
  } else {
    keep(arena, &added, op, "is_stateless", NULL);
  }
  if (holm_flow_is_loop(op)) {
    keep(arena, &added, op, "shape_invariant", NULL);
    keep(arena, &added, op, "parallel_iterations",
         holm_attr_i64(context, DEFAULT_PARALLEL_ITERATIONS));
  }
  return merge(arena, added, op, is_placement_or_dotted);
}
