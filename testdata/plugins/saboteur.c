// Passes that are wrong on purpose, one for each kind of fault that
// --verify-effects is to catch. Each acts on the op marked `_victim`, and some
// on the op marked `_anchor` too.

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

#define WRONG(flag, function)                                             \
  {                                                                       \
    .name = (flag), .summary = "Wrong on purpose", .anchor = HOLM_MODULE, \
    .run = (function)                                                     \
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
    {.name = "erase-on-purpose",
     .summary = "Says that it rewrites effects",
     .anchor = HOLM_MODULE,
     .run = erase,
     .liberties = HOLM_LIBERTY_REWRITES_EFFECTS},
    {.name = "hoist-on-purpose",
     .summary = "Says that it replaces edges, which is no excuse",
     .anchor = HOLM_MODULE,
     .run = hoist,
     .liberties = HOLM_LIBERTY_REPLACES_EDGES},
};

HOLM_PLUGIN(.name = "saboteur", .passes = HOLM_ROWS(PASSES));
