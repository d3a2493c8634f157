// Undoes outlining: puts each outlined body back in its island, and the other
// functions of the nested module back in the module around it.
//
//   func @main(%x) {                              func @main(%x) {
//     island wraps call @outlined::@func0(%x)       island { A; call @g(%x) }
//   }                                        =>   }
//   module @outlined {                            func @g
//     func @func0(%x) { A; call @g(%x) }
//     func @g
//   }
//
// A function whose name is taken out there is dropped if it is only a copy (see
// twins.h), and otherwise renamed.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/inline.h"
#include "holm/sdk/outlined.h"
#include "plugins/passes/tpu/island_inlining/references.h"
#include "plugins/passes/tpu/island_inlining/twins.h"

#define CALLS_INLINED "calls-inlined"
#define SYMBOLS_RENAMED "symbols-renamed"
#define COPIES_DROPPED "copies-dropped"

typedef struct Callee {
  size_t num_references;
  bool is_outlined_body;
} Callee;

typedef struct Call {
  HolmOp *op;
  HolmOp *callee;
} Call;

typedef struct Inliner {
  HolmPass *pass;
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmOp *module;
  HolmOp *nested;
  HolmSymbolUseList outer_uses;  // The references of each of the two.
  HolmSymbolUseList inner_uses;
  HolmTable *callees;
  HOLM_LIST(Call) calls;
} Inliner;

static Callee *entry_of(const Inliner *inliner, const HolmOp *symbol) {
  return holm_table_op(inliner->callees, symbol);
}

static HolmSymbolUseList uses_in(HolmArena *arena, const HolmOp *module) {
  HolmSymbolUseList uses = {0};
  HOLM_FOR_OPS (member, holm_op_body(module, 0))
    holm_symbol_collect_uses(arena, member, &uses);
  return uses;
}

static bool is_outlined_call(HolmSymbolUse use) {
  return holm_op_is(use.user, HOLM_TF_PARTITIONED_CALL) &&
         holm_op_attr(use.user, "f") == use.ref &&
         holm_str_starts_with(
             holm_attr_as_str(holm_attr_items(use.ref).data[0]),
             HOLM_OUTLINED_MODULE);
}

// Only the functions of the two modules count: the references of one that lies
// deeper would mean something else out here.
static void find_calls(Inliner *inliner, HolmSymbolUseList uses) {
  const HolmOp *last_call = NULL;
  for (size_t i = 0; i < uses.size; i++) {
    HolmSymbolUse use = uses.data[i];
    HolmOp *callee = holm_func_resolve(inliner->symbols, use.user, use.ref);
    if (!callee || (holm_op_parent(callee) != inliner->nested &&
                    holm_op_parent(callee) != inliner->module))
      continue;
    entry_of(inliner, callee)->num_references++;
    if (!is_outlined_call(use) || use.user == last_call) continue;
    last_call = use.user;
    entry_of(inliner, callee)->is_outlined_body = true;
    HOLM_PUSH(inliner->arena, &inliner->calls, (Call){use.user, callee});
  }
}

// A call in a body that is itself inlined stays a call. So recursion ends, and
// no body is copied once for each path that reaches it.
static bool stays_a_call(const Inliner *inliner, Call call) {
  for (const HolmOp *op = call.op; op; op = holm_op_parent(op)) {
    if (entry_of(inliner, op)->is_outlined_body) return true;
  }
  // Branches have a place in a function's own body, but not so in an island.
  const HolmBlock *body = holm_func_body(call.callee);
  return body && holm_block_next(body) &&
         holm_op_is(holm_op_parent(call.op), HOLM_FUNC);
}

static bool inline_calls(Inliner *inliner) {
  size_t kept = 0;
  for (size_t i = 0; i < inliner->calls.size; i++) {
    if (!stays_a_call(inliner, inliner->calls.data[i]))
      inliner->calls.data[kept++] = inliner->calls.data[i];
  }
  HolmInliner *expander = holm_inliner_create(inliner->arena);
  for (size_t i = 0; i < kept; i++) {
    Call call = inliner->calls.data[i];
    bool is_exported = holm_op_parent(call.callee) == inliner->module &&
                       holm_symbol_is_public(call.callee);
    bool is_last = !--entry_of(inliner, call.callee)->num_references;
    if (!holm_inline_call(expander, call.op, call.callee,
                          is_last && !is_exported))
      return false;
  }
  holm_inliner_finish(expander);
  holm_pass_add_statistic(inliner->pass, CALLS_INLINED, kept);
  return true;
}

// A name that neither module has.
static const HolmAttr *fresh_name(const Inliner *inliner,
                                  const HolmAttr *taken) {
  const HolmAttr *name = taken;
  while (holm_symbols_lookup(inliner->symbols, inliner->nested, name)) {
    name = holm_symbols_fresh_name(inliner->symbols, inliner->module,
                                   holm_attr_as_str(taken));
  }
  return name;
}

// Returns a map from the old names to the new.
static HolmMap *rename_clashing(const Inliner *inliner, const HolmMap *twins) {
  HolmMap *new_names = holm_map_create(inliner->arena);
  HOLM_FOR_OPS (symbol, holm_op_body(inliner->nested, 0)) {
    const HolmAttr *name = holm_symbol_name(symbol);
    if (!name || holm_map_get(twins, symbol) ||
        !holm_symbols_lookup(inliner->symbols, inliner->module, name))
      continue;
    const HolmAttr *fresh = fresh_name(inliner, name);
    holm_map_set(new_names, name, (void *)fresh);
    holm_op_set_attr(symbol, HOLM_SYMBOL_NAME, fresh);
    holm_pass_add_statistic(inliner->pass, SYMBOLS_RENAMED, 1);
  }
  return new_names;
}

// The uses of one op are adjacent.
static void rename_uses(Renaming *renaming, HolmSymbolUseList uses) {
  for (size_t i = 0; i < uses.size; i++) {
    HolmOp *user = uses.data[i].user;
    if (i && user == uses.data[i - 1].user) continue;
    holm_op_set_attrs(user, rename_references(renaming, holm_op_attrs(user)));
  }
}

// Makes every name mean what it is to mean once the nested module is gone.
static void merge_names(const Inliner *inliner, const HolmMap *twins) {
  Renaming renaming = {.arena = inliner->arena,

                       .new_names = rename_clashing(inliner, twins)};
  rename_uses(&renaming, inliner->inner_uses);
  renaming.through = holm_symbol_name(inliner->nested);
  rename_uses(&renaming, inliner->outer_uses);
}

static void dissolve_nested(const Inliner *inliner, const HolmMap *twins) {
  HOLM_FOR_OPS (member, holm_op_body(inliner->nested, 0)) {
    if (holm_map_get(twins, member)) {
      holm_pass_add_statistic(inliner->pass, COPIES_DROPPED, 1);
    } else {
      holm_block_append(holm_op_body(inliner->module, 0), member);
    }
  }
  holm_op_erase(inliner->nested);
}

static bool inline_module(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Inliner inliner = {.pass = pass,
                     .arena = arena,
                     .symbols = holm_symbols_create(arena),
                     .module = module,
                     .callees = holm_table_create(arena, sizeof(Callee))};
  HOLM_FOR_OPS (member, holm_op_body(module, 0)) {
    // Outlining gives an inner module a nested module of its own.
    if (holm_op_is(member, HOLM_MODULE) && !inline_module(pass, member))
      return false;
    if (holm_str_is(holm_attr_as_str(holm_symbol_name(member)),
                    HOLM_OUTLINED_MODULE))
      inliner.nested = member;
  }
  if (!inliner.nested) return true;
  if (!holm_op_is(inliner.nested, HOLM_MODULE)) {
    return holm_op_error(inliner.nested,
                         "is named @" HOLM_OUTLINED_MODULE
                         ", which is kept for the module of outlined islands");
  }

  inliner.outer_uses = uses_in(arena, module);
  inliner.inner_uses = uses_in(arena, inliner.nested);
  find_calls(&inliner, inliner.outer_uses);
  find_calls(&inliner, inliner.inner_uses);
  const HolmMap *twins = find_twins(arena, inliner.symbols, inliner.nested);
  merge_names(&inliner, twins);
  if (!inline_calls(&inliner)) return false;
  dissolve_nested(&inliner, twins);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {CALLS_INLINED, "Calls that were replaced by an outlined body"},
    {SYMBOLS_RENAMED, "Nested symbols whose name meant something else outside"},
    {COPIES_DROPPED, "Nested symbols that were the same as one outside"},
};

HOLM_PASS_PLUGIN(.name = "tf-executor-tpu-v1-island-inlining",
                 .summary = "Put outlined TPU islands back in their graphs",
                 .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
                 .run = inline_module, .statistics = HOLM_ROWS(STATISTICS));
