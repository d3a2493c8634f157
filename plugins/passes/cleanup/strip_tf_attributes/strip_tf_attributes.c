// Removes TensorFlow's attributes from modules and functions, and from the
// arguments and results of those, for tools that do not know its dialects:
//
//   func @f(%x: f32 {tf._user_specified_name = "x"})    =>    func @f(%x: f32)
//
// A model needs them, so a module that was read from one is refused.

#include "holm/dialects/func.h"
#include "holm/sdk/nodes.h"

static bool belongs_to_tf(HolmNamedAttr entry) {
  return holm_str_starts_with(holm_attr_as_str(entry.name), "tf.") ||
         (holm_attr_kind(entry.value) == HOLM_ATTR_DIALECT &&
          holm_str_starts_with(holm_attr_name(entry.value), "tf_type."));
}

static const HolmAttr *stripped(HolmArena *arena, HolmContext *context,
                                const HolmAttr *dict) {
  HOLM_LIST(HolmNamedAttr) kept = {0};
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    if (!belongs_to_tf(holm_dict_entry(dict, i)))
      HOLM_PUSH(arena, &kept, holm_dict_entry(dict, i));
  }
  return holm_attr_dict(context, kept.data, kept.size);
}

static void strip_each(HolmArena *arena, HolmOp *func, const char *side) {
  size_t count = holm_attr_items(holm_op_attr(func, side)).size;
  HolmAttrList dicts = holm_func_dicts(arena, func, side, count);
  for (size_t i = 0; i < count; i++)
    dicts.data[i] = stripped(arena, holm_op_context(func), dicts.data[i]);
  holm_func_set_dicts(func, side, dicts);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HOLM_WALK (op, module) {
    if (holm_node_is_named(op))
      return holm_op_error(op, "is of a model, which needs its attributes");
    if (!holm_op_is(op, HOLM_FUNC) && !holm_op_is(op, HOLM_MODULE)) continue;
    holm_op_set_attrs(op,
                      stripped(arena, holm_op_context(op), holm_op_attrs(op)));
    strip_each(arena, op, HOLM_FUNC_ARG_ATTRS);
    strip_each(arena, op, HOLM_FUNC_RESULT_ATTRS);
  }
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "tf-strip-tf-attributes",
        .summary = "Remove TensorFlow's attributes from modules and functions",
        .anchor = HOLM_MODULE, .needs = "dialect:func",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
