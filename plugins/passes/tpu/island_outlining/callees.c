#include "plugins/passes/tpu/island_outlining/callees.h"

#include "holm/dialects/func.h"
#include "holm/sdk/describe.h"

// What keeps a symbol in the outer module.
typedef enum Reason { NOTHING, HOST_CODE, PUBLIC_CALLEE } Reason;

typedef struct Demand {
  const HolmOp *inner_user;  // The first that needs it inside, or NULL.
  Reason kept_because;
  const HolmOp *outer_user;  // What keeps it, which may be itself.
} Demand;

typedef struct Mover {
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmOp *outer;
  HolmOp *nested;
  HolmTable *demands;
  HolmSymbolUseList uses;  // Of the op that was last looked at.
  HolmOpList contents;     // What `nested` is to hold: its own, then callees.
  HolmOpList newly_kept;
  bool has_outlined_calls;  // Some of those call into `nested`.
} Mover;

static Demand *demand_of(Mover *mover, const HolmOp *symbol) {
  return holm_table_op(mover->demands, symbol);
}

static HolmSymbolUseList uses_in(Mover *mover, HolmOp *op) {
  mover->uses.size = 0;
  holm_symbol_collect_uses(mover->arena, op, &mover->uses);
  return mover->uses;
}

static const HolmAttr *root_name(const HolmAttr *ref) {
  return holm_attr_items(ref).data[0];
}

// The symbol of the outer module that a reference starts with, or NULL.
static HolmOp *root_of(Mover *mover, const HolmAttr *ref) {
  return holm_symbols_lookup(mover->symbols, mover->outer, root_name(ref));
}

static bool leads_into_nested(const Mover *mover, const HolmAttr *ref) {
  return root_name(ref) == holm_symbol_name(mover->nested) &&
         holm_attr_items(ref).size > 1;
}

static bool need(Mover *mover, HolmSymbolUse use) {
  if (leads_into_nested(mover, use.ref)) {
    mover->has_outlined_calls = true;
    return true;
  }
  HolmOp *symbol = root_of(mover, use.ref);
  if (!symbol) {
    return holm_op_error(use.user,
                         "refers to %s, which its module does not define",
                         holm_attr_text(use.ref));
  }
  if (!holm_op_is(symbol, HOLM_FUNC) && !holm_op_is(symbol, HOLM_MODULE)) {
    return holm_op_error(use.user,
                         "refers to %s, which is a '%s'; only functions can "
                         "follow a TPU island into its module",
                         holm_attr_text(use.ref), holm_op_name(symbol).data);
  }
  if (demand_of(mover, symbol)->inner_user) return true;
  demand_of(mover, symbol)->inner_user = use.user;
  HOLM_PUSH(mover->arena, &mover->contents, symbol);
  return true;
}

static bool find_callees(Mover *mover) {
  for (size_t i = 0; i < mover->contents.size; i++) {
    HolmSymbolUseList uses = uses_in(mover, mover->contents.data[i]);
    for (size_t j = 0; j < uses.size; j++) {
      if (!need(mover, uses.data[j])) return false;
    }
  }
  return true;
}

static void keep(Mover *mover, HolmOp *op, Reason reason, const HolmOp *user) {
  if (!op || op == mover->nested || demand_of(mover, op)->kept_because) return;
  demand_of(mover, op)->kept_because = reason;
  demand_of(mover, op)->outer_user = user;
  HOLM_PUSH(mover->arena, &mover->newly_kept, op);
}

static void keep_referents(Mover *mover, Reason reason) {
  while (mover->newly_kept.size) {
    HolmSymbolUseList uses = uses_in(mover, HOLM_POP(&mover->newly_kept));
    for (size_t i = 0; i < uses.size; i++)
      keep(mover, root_of(mover, uses.data[i].ref), reason, uses.data[i].user);
  }
}

static void find_kept(Mover *mover) {
  HolmAttrList module_refs = {0};
  holm_symbol_collect_refs(mover->arena, holm_op_attrs(mover->outer),
                           &module_refs);
  for (size_t i = 0; i < module_refs.size; i++)
    keep(mover, root_of(mover, module_refs.data[i]), HOST_CODE, mover->outer);
  HOLM_FOR_OPS (op, holm_op_body(mover->outer, 0)) {
    if (!demand_of(mover, op)->inner_user) keep(mover, op, HOST_CODE, op);
  }
  keep_referents(mover, HOST_CODE);

  HOLM_FOR_OPS (op, holm_op_body(mover->outer, 0)) {
    if (holm_symbol_is_public(op)) keep(mover, op, PUBLIC_CALLEE, op);
  }
  keep_referents(mover, PUBLIC_CALLEE);
}

// A call that was outlined and is now in `nested` itself drops that from its
// path.
static void shorten_outlined_calls(Mover *mover) {
  HOLM_FOR_OPS (func, holm_op_body(mover->nested, 0)) {
    HolmSymbolUseList uses = uses_in(mover, func);
    for (size_t i = 0; i < uses.size; i++) {
      HolmSymbolUse use = uses.data[i];
      if (!leads_into_nested(mover, use.ref) ||
          holm_op_attr(use.user, "f") != use.ref)
        continue;
      HolmAttrList path = holm_attr_items(use.ref);
      holm_op_set_attr(use.user, "f",
                       holm_attr_symbol_path(
                           (HolmAttrList){path.data + 1, path.size - 1, 0}));
    }
  }
}

static const char *keeper_text(Mover *mover, HolmDescriber *phrases,
                               const HolmOp *callee) {
  const HolmOp *user = demand_of(mover, callee)->outer_user;
  if (!user) return "nothing outside does";
  if (user == callee) return "it is public";
  if (user == mover->outer) return "an attribute of the outer module names it";
  return holm_arena_format(mover->arena, "so does %s, which stays outside",
                           holm_describe_op(phrases, user));
}

static void explain_callee(const HolmPass *pass, Mover *mover,
                           HolmDescriber *phrases, const HolmOp *callee) {
  const Demand *demand = demand_of(mover, callee);
  holm_pass_explain(
      pass, holm_op_loc(callee),
      "%s is %s into the nested module: %s needs it there, and %s",
      holm_describe_op(phrases, callee),
      demand->kept_because ? "cloned" : "moved",
      holm_describe_op(phrases, demand->inner_user),
      keeper_text(mover, phrases, callee));
}

bool bring_callees(HolmPass *pass, HolmSymbols *symbols, HolmOp *nested) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmBlock *inside = holm_op_body(nested, 0);
  Mover mover = {.arena = arena,
                 .symbols = symbols,
                 .outer = holm_op_parent(nested),
                 .nested = nested,
                 .demands = holm_table_create(arena, sizeof(Demand))};
  HOLM_FOR_OPS (func, inside) HOLM_PUSH(arena, &mover.contents, func);
  size_t first_callee = mover.contents.size;
  if (!find_callees(&mover)) return false;
  if (mover.contents.size > first_callee) find_kept(&mover);

  HolmDescriber *phrases = holm_describer_create(pass, NULL);
  for (size_t i = first_callee; i < mover.contents.size; i++) {
    HolmOp *callee = mover.contents.data[i];
    Reason reason = demand_of(&mover, callee)->kept_because;
    if (phrases) explain_callee(pass, &mover, phrases, callee);
    holm_block_append(inside, reason ? holm_op_clone(callee, NULL) : callee);
    holm_pass_add_statistic(pass, reason ? CALLEES_COPIED : CALLEES_MOVED, 1);
    // TensorFlow drops these. With them last, all before matches its output.
    if (reason == PUBLIC_CALLEE)
      holm_block_append(holm_op_body(mover.outer, 0), callee);
  }
  if (mover.has_outlined_calls) shorten_outlined_calls(&mover);
  return true;
}
