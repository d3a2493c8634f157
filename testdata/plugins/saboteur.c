// Passes that are wrong on purpose, one for each kind of fault that
// --verify-effects is to catch. Each acts on the op marked `_victim`, and some
// on the op marked `_anchor` too.

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/plugin.h"

static HolmOp *marked(HolmOp *module, const char *mark) {
  HOLM_WALK (op, module) {
    if (holm_op_attr(op, mark)) return op;
  }
  return NULL;
}

static bool erase(HolmPass *pass, HolmOp *module) {
  (void)pass;
  holm_op_erase(marked(module, "_victim"));
  return true;
}

static bool duplicate(HolmPass *pass, HolmOp *module) {
  (void)pass;
  HolmOp *victim = marked(module, "_victim");
  holm_op_move_after(holm_op_clone(victim, NULL), victim);
  return true;
}

static bool hoist(HolmPass *pass, HolmOp *module) {
  (void)pass;
  holm_op_move_before(marked(module, "_victim"), marked(module, "_anchor"));
  return true;
}

// Gathers the two ops in a launch where the later one is.
static bool cluster(HolmPass *pass, HolmOp *module) {
  (void)pass;
  HolmContext *context = holm_op_context(module);
  HolmOp *members[] = {marked(module, "_victim"), marked(module, "_anchor")};
  HolmNamedAttr device = holm_named_attr(
      context, "device", holm_attr_string(context, holm_str("TPU")));
  HolmWrapper launch = {.name = HOLM_TF_DEVICE_LAUNCH,
                        .terminator = HOLM_TF_DEVICE_RETURN,
                        .attrs = holm_attr_dict(context, &device, 1)};
  return holm_ops_wrap((HolmOpList){members, 2, 0}, members[1], &launch) !=
         NULL;
}

// Takes away the last operand, such as a control edge.
static bool disconnect(HolmPass *pass, HolmOp *module) {
  HolmOp *victim = marked(module, "_victim");
  HolmValueList operands = holm_op_operands(holm_pass_arena(pass), victim);
  operands.size--;
  holm_op_set_operands(victim, operands);
  return true;
}

static bool swap_operands(HolmPass *pass, HolmOp *module) {
  (void)pass;
  HolmOp *victim = marked(module, "_victim");
  size_t last = holm_op_num_operands(victim) - 1;
  HolmValue *value = holm_op_operand(victim, last);
  holm_op_set_operand(victim, last, holm_op_operand(victim, last - 1));
  holm_op_set_operand(victim, last - 1, value);
  return true;
}

// Takes the victim to compute what the anchor does.
static bool merge(HolmPass *pass, HolmOp *module) {
  holm_op_replace(
      marked(module, "_victim"),
      holm_op_results(holm_pass_arena(pass), marked(module, "_anchor")));
  return true;
}

// Takes the first value that a loop carries to stay as it starts.
static bool freeze(HolmPass *pass, HolmOp *module) {
  (void)pass;
  const HolmOp *loop = marked(module, "_victim");
  holm_value_replace_uses(holm_block_arg(holm_op_body(loop, 1), 0),
                          holm_op_operand(loop, 0));
  return true;
}

// Replaces each op that has the attribute `_folds_to` with that constant.
static bool fold(HolmPass *pass, HolmOp *module) {
  (void)pass;
  HOLM_WALK (op, module) {
    const HolmAttr *value = holm_op_attr(op, "_folds_to");
    if (!value) continue;
    holm_op_replace_with(op, holm_value_op(holm_tf_const_before(op, value)));
  }
  return true;
}

// The same, and copies the body of @callee in place of the victim, which calls
// it and has no results.
static bool fold_and_inline(HolmPass *pass, HolmOp *module) {
  HolmOp *call = marked(module, "_victim");
  const HolmBlock *body = holm_op_body(marked(module, "_callee"), 0);
  HolmMap *mapping = holm_map_create(holm_pass_arena(pass));
  for (size_t i = 0; i < holm_op_num_operands(call); i++)
    holm_map_set(mapping, holm_block_arg(body, i), holm_op_operand(call, i));
  HOLM_FOR_OPS (op, body) {
    if (holm_op_next(op)) holm_op_move_before(holm_op_clone(op, mapping), call);
  }
  holm_op_erase(call);
  return fold(pass, module);
}

// Gives the function around the victim the type `_refined`, and the victim the
// type of that function's result and the attribute `_shape` as its shape.
static bool refine(HolmPass *pass, HolmOp *module) {
  (void)pass;
  HolmOp *victim = marked(module, "_victim");
  const HolmAttr *type = holm_op_attr(victim, "_refined");
  holm_op_set_attr(holm_op_parent(victim), "function_type", type);
  holm_op_set_attr(victim, "shape", holm_op_attr(victim, "_shape"));
  holm_value_set_type(holm_op_result(victim, 0),
                      holm_type_results(holm_attr_type(type)).data[0]);
  return true;
}

#define WRONG(flag, function)                                             \
  {                                                                       \
    .name = (flag), .summary = "Wrong on purpose", .anchor = HOLM_MODULE, \
    .run = (function)                                                     \
  }

#define DECLARED(flag, function, liberty)                                \
  {                                                                      \
    .name = (flag), .summary = "Takes a liberty", .anchor = HOLM_MODULE, \
    .run = (function), .liberties = HOLM_LIBERTY_##liberty               \
  }

static const HolmPassDef PASSES[] = {
    WRONG("erase", erase),
    WRONG("duplicate", duplicate),
    WRONG("hoist", hoist),
    WRONG("cluster", cluster),
    WRONG("disconnect", disconnect),
    WRONG("swap-operands", swap_operands),
    WRONG("merge", merge),
    WRONG("freeze", freeze),
    WRONG("refine", refine),
    DECLARED("erase-on-purpose", erase, REWRITES_EFFECTS),
    DECLARED("hoist-on-purpose", hoist, REPLACES_EDGES),
    DECLARED("fold", fold, REPLACES_VALUES),
    DECLARED("fold-and-inline", fold_and_inline, REPLACES_VALUES),
    DECLARED("erase-as-fold", erase, REPLACES_VALUES),
    DECLARED("hoist-as-fold", hoist, REPLACES_VALUES),
    DECLARED("merge-as-fold", merge, REPLACES_VALUES),
    DECLARED("refine-on-purpose", refine, REFINES_TYPES),
    DECLARED("merge-as-refinement", merge, REFINES_TYPES),
    DECLARED("erase-as-access", erase, REWRITES_ACCESSES),
    DECLARED("refine-as-access", refine, REWRITES_ACCESSES),
    DECLARED("hoist-as-move", hoist, MOVES_EFFECTS),
    DECLARED("erase-as-move", erase, MOVES_EFFECTS),
};

HOLM_PLUGIN(.name = "saboteur", .passes = HOLM_ROWS(PASSES));
