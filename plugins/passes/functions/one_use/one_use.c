// Copies functions until none is named twice:
//
//   call @g; call @g    =>    call @g; call @g_0

#include "holm/sdk/sharing.h"

#define COPIES "functions-copied"

enum { MAX_COPIES = 100000 };

typedef struct Copier {
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmTable *is_taken;
  HolmOpList functions;  // Those that were there, and then the copies.
  size_t num_copies;
  const HolmOp *user;
} Copier;

// Returns the name of a function that only this use has.
static const HolmAttr *claim(void *copier, const HolmAttr *ref) {
  Copier *self = copier;
  const HolmOp *func = holm_func_resolve(self->symbols, self->user, ref);
  if (!func || !holm_func_body(func) || holm_attr_items(ref).size > 1)
    return ref;
  bool *is_taken = holm_table_op(self->is_taken, func);
  if (!*is_taken) {
    *is_taken = true;
    return ref;
  }
  HolmOp *copy = holm_func_add_copy(self->symbols, func,
                                    holm_attr_as_str(holm_symbol_name(func)));
  *(bool *)holm_table_op(self->is_taken, copy) = true;
  HOLM_PUSH(self->arena, &self->functions, copy);
  self->num_copies++;
  return holm_attr_symbol(holm_symbol_name(copy));
}

static bool run(HolmPass *pass, HolmOp *module) {
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls) return false;
  HolmArena *arena = holm_pass_arena(pass);
  Copier self = {arena, calls->symbols,
                 .is_taken = holm_table_create(arena, sizeof(bool))};
  for (size_t i = calls->num_groups; i--;) {
    const HolmCallGroup *group = &calls->groups[i];
    if (group->is_recursive)
      return holm_op_error(
          module, "cannot give each use its own function: @%s is recursive",
          holm_attr_as_str(holm_symbol_name(group->members.data[0])).data);
    HOLM_PUSH_ALL(arena, &self.functions, group->members);
  }
  for (size_t i = 0; i < self.functions.size; i++) {
    HolmOp *func = self.functions.data[i];
    HOLM_WALK (op, func) {
      // The call graph does not know the cycles in a module within a function.
      if (!holm_may_call(op) ||
          holm_symbol_table_around(op) != holm_op_parent(func))
        continue;
      self.user = op;
      holm_op_set_attrs(
          op, holm_symbol_replace_refs(arena, holm_op_attrs(op), claim, &self));
    }
    if (self.num_copies > MAX_COPIES)
      return holm_op_error(module, "would need more than %d new functions",
                           MAX_COPIES);
  }
  holm_pass_add_statistic(pass, COPIES, self.num_copies);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {COPIES, "Functions that were copied"},
};

HOLM_PASS_PLUGIN(.name = "tf-guarantee-all-funcs-one-use",
                 .summary = "Copy functions until none is named twice",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func analysis:" HOLM_CALLS, .run = run,
                 .statistics = HOLM_ROWS(STATISTICS));
