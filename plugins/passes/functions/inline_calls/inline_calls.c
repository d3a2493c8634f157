// Replaces each call with the body of its callee, and erases the private
// functions that this leaves unused:
//
//   @main(%x) { return call @f(%x) }    =>    @main(%x) { return B(A(%x)) }
//   private @f(%y) { return B(A(%y)) }
//
// Callers come first, so each op is put in its final place at once, and the
// time is linear in the result.

#include "holm/sdk/declared_effects.h"
#include "holm/sdk/inline.h"
#include "holm/sdk/sharing.h"
#include "holm/sdk/signature.h"
#include "holm/sdk/significant_attrs.h"

#define CALLS_INLINED "calls-inlined"

// Calls that each call two more would fill any memory.
enum { MAX_GROWTH = 16, FREE_OPS = 1 << 20 };

typedef struct Function {
  int64_t num_references;
  bool is_in_call_graph;  // Those of a module inside a function are not.
  bool is_recursive;
  bool is_measured;
  size_t num_ops;
  const HolmOp *unique_op;  // One that may not be copied.
} Function;

typedef struct Inlining {
  HolmPass *pass;
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmInliner *inliner;
  HolmTable *functions;
  HolmMap *consumed;  // The functions that are gone.
  size_t allowance;   // How many more ops may be copied.
} Inlining;

static Function *function_of(const Inlining *self, const HolmOp *func) {
  return holm_table_op(self->functions, func);
}

// Returns the number of ops.
static size_t count_references(Inlining *self, HolmOp *root, int64_t change) {
  size_t num_ops = 0;
  HOLM_WALK (op, root) {
    HolmAttrList refs = holm_op_references(self->arena, op);
    for (size_t i = 0; i < refs.size; i++) {
      // A reference of a module's own may mean a symbol inside it.
      const HolmOp *named =
          holm_op_parent(op)
              ? holm_symbols_resolve(self->symbols, op, refs.data[i])
              : holm_symbols_lookup(self->symbols, op,
                                    holm_attr_items(refs.data[i]).data[0]);
      if (named) function_of(self, named)->num_references += change;
    }
    num_ops++;
  }
  return num_ops;
}

// A random op has a generator of its own, and an unknown one may have any
// state.
static bool may_copy(const HolmOp *op) {
  return !holm_op_is_irreplaceable(op) && !holm_tf_attr(op, "seed2") &&
         (holm_op_is_defined(op) || holm_op_is_marked_stateless(op) ||
          holm_tf_signature(op));
}

static const char *obstacle_to_copy(Inlining *self, HolmOp *callee) {
  Function *function = function_of(self, callee);
  if (!function->is_measured) {
    HOLM_WALK (op, callee) {
      function->num_ops++;
      if (!may_copy(op)) function->unique_op = op;
    }
  }
  function->is_measured = true;
  if (function->unique_op)
    return holm_arena_format(self->arena, "its '%s' cannot be copied",
                             holm_op_name(function->unique_op).data);
  return function->num_ops > self->allowance ? "the module would grow too large"
                                             : NULL;
}

static bool is_last_use(const Inlining *self, const HolmOp *callee) {
  return function_of(self, callee)->num_references == 1 &&
         !holm_symbol_is_public(callee);
}

static const char *obstacle(Inlining *self, const HolmOp *call,
                            HolmOp *callee) {
  if (function_of(self, callee)->is_recursive) return "it is recursive";
  if (!holm_func_around(call)) return "the call is in no function";
  if (holm_op_parent(callee) != holm_symbol_table_around(call))
    return "it is in another module";
  if (!function_of(self, callee)->is_in_call_graph)
    return "its module is inside a function";
  const char *reason = holm_inliner_obstacle(self->inliner, call, callee);
  return reason || is_last_use(self, callee) ? reason
                                             : obstacle_to_copy(self, callee);
}

static void collect_calls(HolmArena *arena, HolmOp *root, HolmOpList *calls) {
  HOLM_WALK (op, root) {
    if (holm_flow_kind(op) == HOLM_FLOW_CALL) HOLM_PUSH(arena, calls, op);
  }
}

// Appends the calls that this brings in.
static bool try_inline(Inlining *self, HolmOp *call, HolmOpList *calls) {
  HolmOp *callee = holm_flow_function(self->symbols, call, 0);
  if (!callee) return true;
  const char *reason = obstacle(self, call, callee);
  if (reason) {
    holm_pass_explain(self->pass, holm_op_loc(call), "kept the call of @%s: %s",
                      holm_attr_as_str(holm_symbol_name(callee)).data, reason);
    return true;
  }
  bool consumes = is_last_use(self, callee);
  Function *function = function_of(self, callee);
  function->num_references--;
  if (consumes) {
    holm_map_set(self->consumed, callee, callee);
  } else {
    self->allowance -= function->num_ops;
    HOLM_FOR_OPS (op, holm_func_body(callee)) count_references(self, op, 1);
  }
  const HolmBlock *block = holm_op_block(call);
  const HolmOp *before = holm_op_prev(call);
  const HolmOp *after = holm_op_next(call);
  if (!holm_inline_call(self->inliner, call, callee, consumes)) return false;
  holm_pass_add_statistic(self->pass, CALLS_INLINED, 1);
  for (HolmOp *op = before ? holm_op_next(before) : holm_block_first(block);
       op != after; op = holm_op_next(op))
    collect_calls(self->arena, op, calls);
  return true;
}

static bool inline_into(Inlining *self, HolmOp *func) {
  HolmOpList calls = {0};
  collect_calls(self->arena, func, &calls);
  for (size_t i = 0; i < calls.size; i++) {
    if (!try_inline(self, calls.data[i], &calls)) return false;
  }
  return true;
}

// The analysis is of the outermost module, and a run on another nested one may
// have erased some of its functions.
static HolmOpList callers_first(const Inlining *self, const HolmCalls *calls,
                                HolmOp *module) {
  HolmMap *inside = holm_map_create(self->arena);
  HOLM_WALK (op, module) {
    if (holm_op_is(holm_op_parent(op), HOLM_MODULE))
      holm_map_set(inside, op, op);
  }
  HolmOpList order = {0};
  for (size_t i = calls->num_groups; i--;) {
    const HolmCallGroup *group = &calls->groups[i];
    for (size_t j = 0; j < group->members.size; j++) {
      HolmOp *member = holm_map_get(inside, group->members.data[j]);
      if (!member) continue;
      HOLM_PUSH(self->arena, &order, member);
      function_of(self, member)->is_in_call_graph = true;
      function_of(self, member)->is_recursive = group->is_recursive;
    }
  }
  return order;
}

static bool run(HolmPass *pass, HolmOp *module) {
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls) return false;
  HolmArena *arena = holm_pass_arena(pass);
  Inlining self = {.pass = pass,
                   .arena = arena,
                   .symbols = calls->symbols,
                   .inliner = holm_inliner_create(arena),
                   .functions = holm_table_create(arena, sizeof(Function)),
                   .consumed = holm_map_create(arena)};
  // The modules around a nested one may call into it.
  HolmOp *outermost = module;
  while (holm_op_parent(outermost)) outermost = holm_op_parent(outermost);
  self.allowance =
      FREE_OPS + MAX_GROWTH * count_references(&self, outermost, 1);
  HolmOpList order = callers_first(&self, calls, module);
  for (size_t i = 0; i < order.size; i++) {
    if (!holm_map_get(self.consumed, order.data[i]) &&
        !inline_into(&self, order.data[i]))
      return false;
  }
  holm_inliner_finish(self.inliner);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {CALLS_INLINED, "Calls that were replaced by the body of their callee"},
};

HOLM_PASS_PLUGIN(.name = "inline-calls",
                 .summary = "Replace each call with the body of its callee",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf analysis:" HOLM_CALLS,
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
