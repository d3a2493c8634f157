// A pass that is wrong on purpose, for --verify-results to catch. Its option
// names a mistake, which it makes at the op whose `_mistakes` lists that.

#include "holm/sdk/builder.h"
#include "holm/strings.h"

static HolmValue *operand(const HolmBuilder *b, size_t index) {
  return holm_op_operand(b->anchor, index);
}

static void swap_operands(HolmBuilder *b, const char *unused) {
  (void)unused;
  HolmValue *first = operand(b, 0);
  holm_op_set_operand(b->anchor, 0, operand(b, 1));
  holm_op_set_operand(b->anchor, 1, first);
}

static void bypass(HolmBuilder *b, const char *unused) {
  (void)unused;
  holm_replace(b, operand(b, 0));
}

static void erase(HolmBuilder *b, const char *unused) {
  (void)unused;
  holm_op_erase(b->anchor);
}

static void become(HolmBuilder *b, const char *name) {
  HolmOp *op = b->anchor;
  holm_op_replace_with(
      op, holm_build_typed(
              b, name, holm_op_operands(b->arena, op), holm_op_attrs(op),
              holm_value_types(b->arena, holm_op_results(b->arena, op))));
}

static void misset(HolmBuilder *b, const char *name) {
  holm_op_set_attr(b->anchor, name, holm_op_attr(b->anchor, "_wrong"));
}

static void move_up(HolmBuilder *b, const char *unused) {
  (void)unused;
  holm_op_move_before(b->anchor, holm_op_prev(b->anchor));
}

static void swap_results(HolmBuilder *b, const char *unused) {
  (void)unused;
  HolmOp *twin = holm_op_clone(b->anchor, NULL);
  holm_op_move_before(twin, b->anchor);
  holm_op_replace(
      b->anchor, HOLM_VALUES(holm_op_result(twin, 1), holm_op_result(twin, 0)));
}

static void round_to_half(HolmBuilder *b, const char *unused) {
  (void)unused;
  const HolmType *type = holm_value_type(operand(b, 1));
  HolmValue *half = holm_build_cast(
      b, operand(b, 1),
      holm_type_tensor(holm_type_float(b->context, holm_str("bf16")),
                       holm_type_shape(type)));
  holm_op_set_operand(b->anchor, 1, holm_build_cast(b, half, type));
}

static const struct {
  const char *name;
  void (*make)(HolmBuilder *b, const char *detail);
  const char *detail;
} MISTAKES[] = {
    {"commute-sub", swap_operands, NULL},
    {"commute-matmul", swap_operands, NULL},
    {"commute-custom", swap_operands, NULL},
    {"drop-transpose", bypass, NULL},
    {"drop-bias", bypass, NULL},
    {"drop-abs", bypass, NULL},
    {"drop-write", erase, NULL},
    {"wrong-epsilon", misset, "epsilon"},
    {"wrong-alpha", misset, "alpha"},
    {"wrong-axis", misset, "axis"},
    {"wrong-adjoint", misset, "transpose_b"},
    {"wrong-dilation", misset, "dilations"},
    {"max-for-average", become, "tf.MaxPool"},
    {"sum-for-mean", become, "tf.Sum"},
    {"truncate-for-floor", become, "tf.TruncateDiv"},
    {"one-more-round", become, "tf.LessEqual"},
    {"assign-for-add", become, "tf.AssignVariableOp"},
    {"stale-read", move_up, NULL},
    {"cross-switch", swap_results, NULL},
    {"lose-precision", round_to_half, NULL},
};

static bool run(HolmPass *pass, HolmOp *module) {
  HolmStr name = holm_pass_string(pass, "mistake");
  HOLM_WALK (op, module) {
    if (!holm_words_contain(holm_attr_as_str(holm_op_attr(op, "_mistakes")),
                            name))
      continue;
    HolmBuilder builder = holm_builder_at(holm_pass_arena(pass), op);
    for (size_t i = 0; i < HOLM_COUNT(MISTAKES); i++) {
      if (holm_str_is(name, MISTAKES[i].name))
        MISTAKES[i].make(&builder, MISTAKES[i].detail);
    }
    break;
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"mistake", HOLM_OPTION_STRING, "", "Which one to make"},
};

HOLM_PASS_PLUGIN(.name = "miscompile", .summary = "Make a mistake",
                 .anchor = HOLM_MODULE, .needs = "dialect:tf", .run = run,
                 .options = HOLM_ROWS(OPTIONS));
