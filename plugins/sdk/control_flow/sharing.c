#include "holm/sdk/sharing.h"

// The attributes that make a function known outside, or tie it to another with
// a matching signature. A copy has none of them.
static const char *const TIES[] = {HOLM_TF_WHOLE_GRAPH_ATTR,
                                   HOLM_TF_NODE_NAME_ATTR,
                                   HOLM_TF_ENTRY_FUNCTION_ATTR,
                                   "tf_saved_model.exported_names",
                                   "tf.gradient",
                                   "tf.api_implements",
                                   "tf._implements",
                                   "tf.forward_function_name",
                                   "tf.backward_function_name"};

typedef struct Function {
  int64_t added_references;
  bool is_fixed;
} Function;

struct HolmSharing {
  HolmArena *arena;
  const HolmCalls *calls;
  HolmTable *functions;
};

static Function *function_of(const HolmSharing *self, const HolmOp *func) {
  return holm_table_op(self->functions, func);
}

static void fix(HolmSharing *self, const HolmOp *symbol) {
  if (symbol) function_of(self, symbol)->is_fixed = true;
}

bool holm_func_is_tied(const HolmOp *func) {
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++) {
    if (holm_op_attr(func, TIES[i])) return true;
  }
  return holm_symbol_is_public(func);
}

static void read_ties(HolmSharing *self, const HolmOp *func) {
  if (holm_func_is_tied(func)) fix(self, func);
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++) {
    const HolmAttr *tie = holm_op_attr(func, TIES[i]);
    if (holm_attr_kind(tie) == HOLM_ATTR_STRING)
      fix(self, holm_symbols_lookup(self->calls->symbols,
                                    holm_symbol_table_around(func), tie));
  }
}

HolmAttrList holm_op_references(HolmArena *arena, const HolmOp *op) {
  HolmAttrList refs = {0};
  if (holm_flow_has_callees(op))
    holm_flow_collect_string_callees(arena, op, &refs);
  if (holm_op_has_symbol_refs(op))
    holm_symbol_collect_refs(arena, holm_op_attrs(op), &refs);
  return refs;
}

// The attributes of a module may also mean a symbol inside it.
static void read_references(HolmSharing *self, const HolmOp *op) {
  HolmSymbols *symbols = self->calls->symbols;
  HolmAttrList refs = holm_op_references(self->arena, op);
  if (holm_flow_has_callees(op) && holm_flow_is_editable(symbols, op) &&
      refs.size == holm_flow_num_bodies(op))
    return;
  for (size_t i = 0; i < refs.size; i++) {
    const HolmAttr *first = holm_attr_items(refs.data[i]).data[0];
    fix(self, holm_symbols_resolve(symbols, op, refs.data[i]));
    fix(self, holm_symbols_lookup(symbols, op, first));
  }
}

HolmSharing *holm_sharing_create(HolmArena *arena, const HolmCalls *calls,
                                 HolmOp *module) {
  HolmSharing *self = HOLM_NEW(arena, HolmSharing, 1);
  *self =
      (HolmSharing){arena, calls, holm_table_create(arena, sizeof(Function))};
  HOLM_WALK (op, module) {
    if (holm_op_is(op, HOLM_FUNC)) read_ties(self, op);
    if (holm_op_has_symbol_refs(op) || holm_may_call(op))
      read_references(self, op);
  }
  return self;
}

static int64_t count_references(const HolmSharing *self, const HolmOp *func) {
  return (int64_t)self->calls->num_references(self->calls, func) +
         function_of(self, func)->added_references;
}

bool holm_sharing_is_fixed(const HolmSharing *sharing, const HolmOp *func) {
  return function_of(sharing, func)->is_fixed ||
         count_references(sharing, func) < 1;
}

bool holm_sharing_is_shared(const HolmSharing *sharing, const HolmOp *func) {
  return holm_sharing_is_fixed(sharing, func) ||
         count_references(sharing, func) > 1;
}

static void add_references(HolmSharing *self, HolmOp *func) {
  HOLM_WALK (op, func) {
    if (!holm_may_call(op)) continue;
    HolmAttrList refs = holm_op_references(self->arena, op);
    for (size_t i = 0; i < refs.size; i++) {
      const HolmOp *named =
          holm_symbols_resolve(self->calls->symbols, op, refs.data[i]);
      if (named) function_of(self, named)->added_references++;
    }
  }
}

HolmOp *holm_func_add_copy(HolmSymbols *symbols, const HolmOp *func,
                           HolmStr name) {
  HolmOp *copy = holm_symbols_add_clone(symbols, func, name);
  holm_op_set_attr(copy, "tf._original_func_name", NULL);
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++)
    holm_op_set_attr(copy, TIES[i], NULL);
  return copy;
}

HolmOp *holm_sharing_copy_callee(HolmSharing *sharing, HolmOp *op, size_t body,
                                 HolmStr name) {
  HolmSymbols *symbols = sharing->calls->symbols;
  HolmOp *func = holm_flow_function(symbols, op, body);
  HolmOp *copy = holm_func_add_copy(symbols, func, name);
  holm_op_move_after(copy, func);
  function_of(sharing, func)->added_references--;
  function_of(sharing, copy)->added_references++;
  add_references(sharing, copy);
  holm_flow_rename_callee(sharing->arena, op, body, holm_symbol_name(copy));
  return copy;
}
