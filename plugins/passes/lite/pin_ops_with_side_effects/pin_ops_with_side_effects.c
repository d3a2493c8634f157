// Chains the ops of a function whose order matters, so that no later pass and
// no delegate can swap them:
//
//   assign(%v, %x)            %c     = tfl.control_node controls assign(%v, %x)
//   %y = add(%x, %x)    =>    %y     = add(%x, %x)
//   %z = read(%v)             %z, %d = tfl.control_node(%c) controls read(%v)
//
// With `per-resource`, there is no chain. An op waits only for those whose
// effects conflict with its own, and only if nothing else puts it after them.
//
// An op in a region is not pinned itself; the op around it is.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/passes/lite/lib/operators.h"
#include "plugins/passes/lite/pin_ops_with_side_effects/reasons.h"
#include "plugins/passes/lite/pin_ops_with_side_effects/reduction.h"

typedef struct Pinner {
  HolmPass *pass;
  const HolmEffects *effects;
  HolmDescriber *phrases;  // NULL unless the pass is to explain itself.
  const HolmType *token_type;
  uint64_t num_pinned;
  uint64_t num_edges;
} Pinner;

// TensorFlow pins what holds one of these whatever it does, and so does Holm's
// chain.
static const HolmOp *find_suspect(HolmOp *op) {
  HOLM_WALK_PRE (inner, op) {
    if (lite_is_suspected_of_effects(inner)) return inner;
  }
  return NULL;
}

// An op without a definition that ends a block may be its terminator.
static bool must_be_pinned(const HolmEffects *effects, HolmOp *op) {
  return holm_op_next(op) &&
         (holm_effects_is_ordered(effects, op) || find_suspect(op));
}

static bool check_can_be_pinned(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmType *type = holm_op_result_type(op, i);
    if (holm_type_is_tensor(type)) continue;
    return holm_op_error(op,
                         "must keep its place, but cannot be pinned: a control "
                         "node gives only tensors, and result #%zu is %s",
                         i, holm_type_text(type));
  }
  return true;
}

// Returns the node that `op` is, or that it is now in. Returns NULL after an
// error.
static HolmOp *pin(Pinner *pinner, HolmOp *op) {
  if (holm_op_is(op, HOLM_TFL_CONTROL_NODE)) return op;
  if (!check_can_be_pinned(op)) return NULL;
  HolmWrapper node = {.name = HOLM_TFL_CONTROL_NODE,
                      .terminator = HOLM_TFL_YIELD,
                      .loc = holm_op_loc(op),
                      .token_type = pinner->token_type,
                      .returns_all = true};
  pinner->num_pinned++;
  return holm_ops_wrap((HolmOpList){&op, 1, 0}, op, &node);
}

static void add_control_edge(Pinner *pinner, const HolmOp *from, HolmOp *to) {
  holm_op_add_operand(to, holm_op_result(from, holm_op_num_results(from) - 1));
  pinner->num_edges++;
}

static bool pin_in_chain(Pinner *pinner, HolmBlock *block) {
  const HolmOp *previous = NULL;
  HOLM_FOR_OPS (op, block) {
    if (!must_be_pinned(pinner->effects, op)) continue;
    if (pinner->phrases)
      explain_link(pinner->pass, pinner->phrases, pinner->effects, op,
                   find_suspect(op));
    HolmOp *node = pin(pinner, op);
    if (!node) return false;
    if (previous) add_control_edge(pinner, previous, node);
    previous = node;
  }
  return true;
}

// A model file lists the edges from a node by the age of the uses. Renewing
// them in block order, as reading the file would, makes its bytes depend on the
// IR alone.
static void renew_token_uses(HolmArena *arena, HolmBlock *block) {
  HOLM_FOR_OPS (op, block) {
    if (!holm_op_is(op, HOLM_TFL_CONTROL_NODE)) continue;
    HolmValueList tokens = holm_op_operands(arena, op);
    holm_op_set_operands(op, (HolmValueList){0});
    holm_op_set_operands(op, tokens);
  }
}

static bool pin_per_resource(Pinner *pinner, HolmBlock *block) {
  Precedence precedence = precedence_of_block(holm_pass_arena(pinner->pass),
                                              pinner->effects, block);
  const bool *is_needed = find_needed_effects(&precedence);
  if (pinner->phrases)
    explain_edges(pinner->pass, pinner->phrases, &precedence, is_needed);
  Vertex *vertices = precedence.vertices.data;
  for (size_t i = 0; i < precedence.vertices.size; i++) {
    Vertex *target = &vertices[i];
    for (size_t j = target->first_edge; j < target->end_edge; j++) {
      if (!is_needed[j]) continue;
      Vertex *source = &vertices[precedence.edges.data[j].source];
      source->op = pin(pinner, source->op);
      if (!source->op) return false;
      target->op = pin(pinner, target->op);
      if (!target->op) return false;
      add_control_edge(pinner, source->op, target->op);
    }
  }
  renew_token_uses(precedence.arena, block);
  return true;
}

static bool is_pinned_already(const HolmOp *func) {
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) {
    HOLM_FOR_OPS (op, block) {
      if (holm_op_is(op, HOLM_TFL_CONTROL_NODE)) return true;
    }
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *func) {
  bool per_resource = holm_pass_bool(pass, "per-resource");
  if (!per_resource && is_pinned_already(func))
    return holm_op_error(
        func,
        "holds control nodes already, so it cannot be chained; "
        "per-resource=true adds to them");
  Pinner pinner = {.pass = pass,
                   .effects = holm_lite_effects_get(holm_pass_analyses(pass)),
                   .token_type = holm_type_dialect(holm_op_context(func),
                                                   holm_str(HOLM_TFL_CONTROL),
                                                   (HolmAttrList){0})};
  if (!pinner.effects || !pinner.token_type) return false;
  pinner.phrases = holm_describer_create(pass, pinner.effects);
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) {
    if (!(per_resource ? pin_per_resource : pin_in_chain)(&pinner, block))
      return false;
  }
  holm_pass_add_statistic(pass, "ops-pinned", pinner.num_pinned);
  holm_pass_add_statistic(pass, "edges-added", pinner.num_edges);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"per-resource", HOLM_OPTION_BOOL, "false",
     "Join only ops that conflict, instead of making one chain"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"ops-pinned", "Ops that were put in a control node"},
    {"edges-added", "Control tokens that nodes were made to wait for"},
};

HOLM_PASS_PLUGIN(
        .name = "tfl-pin-ops-with-side-effects",
        .summary = "Chain ops with side effects through tfl.control_node",
        .anchor = HOLM_FUNC, .needs = "dialect:tfl analysis:" HOLM_LITE_EFFECTS,
        .run = run, .options = HOLM_ROWS(OPTIONS),
        .statistics = HOLM_ROWS(STATISTICS),
        .liberties = HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS);
