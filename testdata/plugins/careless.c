// Passes that break their contract with the pass manager or the rewriter.

#include "holm/dialects/func.h"
#include "holm/plugin.h"

static bool idle(HolmPass *pass, HolmOp *op) {
  (void)pass;
  (void)op;
  return true;
}

static bool erase_anchor(HolmPass *pass, HolmOp *func) {
  (void)pass;
  holm_op_erase(func);
  return true;
}

static bool erase_next(HolmPass *pass, HolmOp *func) {
  (void)pass;
  holm_op_erase(holm_op_next(func));
  return true;
}

static bool move_anchor(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HolmOp *other = holm_module_create(holm_op_context(func), holm_op_loc(func));
  holm_block_append(holm_op_body(other, 0), func);
  return true;
}

static bool hide_error(HolmPass *pass, HolmOp *module) {
  (void)pass;
  holm_op_error(module, "is wrong");
  return true;
}

static bool forget_to_place(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HolmOp *first = holm_block_first(holm_func_body(func));
  holm_op_replace_with(first, holm_op_clone(first, NULL));
  return true;
}

static bool invent_type(HolmPass *pass, HolmOp *module) {
  (void)pass;
  const HolmType *type = holm_type_dialect(
      holm_op_context(module), holm_str("tf_type.resourse"), (HolmAttrList){0});
  holm_op_set_attr(module, "tf.type", holm_attr_of_type(type));
  return true;
}

static void leave_alone(HolmRewriter *rewriter, HolmOp *op) {
  (void)rewriter;
  (void)op;
}

static bool rewrite(HolmPass *pass, HolmOp *func) {
  HolmPattern patterns[] = {{holm_pass_string(pass, "root").data, leave_alone}};
  HolmRewriter *rewriter = holm_rewriter_create(holm_pass_arena(pass), NULL);
  holm_rewriter_add_patterns(rewriter, (HolmRows)HOLM_ROWS(patterns));
  return holm_rewriter_run(rewriter, func);
}

static const HolmOptionDef ROOT[] = {
    {"root", HOLM_OPTION_STRING, NULL, "The op that the pattern is for"}};

static const HolmPassDef PASSES[] = {
    {.name = "misspelt-anchor", .anchor = "func.fnuc", .run = idle},
    {.name = "nested-anchor", .anchor = "tf.Sin", .run = idle},
    {.name = "erase-anchor", .anchor = HOLM_FUNC, .run = erase_anchor},
    {.name = "erase-next", .anchor = HOLM_FUNC, .run = erase_next},
    {.name = "move-anchor", .anchor = HOLM_FUNC, .run = move_anchor},
    {.name = "hide-error", .run = hide_error},
    {.name = "forget-to-place", .anchor = HOLM_FUNC, .run = forget_to_place},
    {.name = "invent-type", .run = invent_type},
    {.name = "rewrite", .run = rewrite, .options = HOLM_ROWS(ROOT)},
};

HOLM_PLUGIN(.name = "careless", .passes = HOLM_ROWS(PASSES));
