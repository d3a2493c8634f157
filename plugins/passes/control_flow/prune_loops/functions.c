#include "plugins/passes/control_flow/prune_loops/functions.h"

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"

// How many ops the copies may hold: some for each op of the module, and a few.
enum { COPIED_PER_OP = 4, COPIED_ANYWAY = 10000 };

// The attributes that make a function known outside, or tie it to another with
// a matching signature. A copy has none of them.
static const char *const TIES[] = {HOLM_TF_WHOLE_GRAPH_ATTR,
                                   HOLM_TF_NODE_NAME_ATTR,
                                   "tf.entry_function",
                                   "tf_saved_model.exported_names",
                                   "tf.gradient",
                                   "tf.api_implements",
                                   "tf._implements",
                                   "tf.forward_function_name",
                                   "tf.backward_function_name"};

typedef struct Function {
  HolmOp *op;
  struct Function *origin;  // What a copy stems from, and otherwise itself.
  const HolmAttr *loss;     // NULL while it keeps its signature.
  size_t num_ops;
  size_t num_callers;
  bool is_fixed;
  bool is_needed;  // Of a copy, in the end.
} Function;

typedef struct Facts {
  const HolmOp *original;  // NULL outside a copy.
  HolmOp **callees;
  size_t num_callees;
} Facts;

struct Functions {
  HolmArena *arena;
  HolmOp *module;
  HolmSymbols *symbols;
  HolmTable *functions;  // Of Function.
  HolmTable *facts;      // Of Facts.
  HolmOpList loops;      // The tf.While ops that have callees.
  HolmOpList copies;
  size_t num_ops;
  HolmAttrList refs;
};

static Function *function_of(Functions *functions, const HolmOp *func) {
  return holm_table_op(functions->functions, func);
}

static Facts *facts_of(Functions *functions, const HolmOp *op) {
  return holm_table_op(functions->facts, op);
}

HolmOpList functions_run_by(Functions *functions, const HolmOp *op) {
  const Facts *facts = facts_of(functions, op);
  return (HolmOpList){facts->callees, facts->num_callees, 0};
}

bool functions_is_fixed(Functions *functions, const HolmOp *func) {
  const Function *function = function_of(functions, func);
  return function->is_fixed || !function->num_callers;
}

const HolmOp *functions_original(Functions *functions, const HolmOp *op) {
  const HolmOp *original = facts_of(functions, op)->original;
  return original ? original : op;
}

// ## Indexing

static void collect_callee_refs(HolmArena *arena, const HolmOp *op,
                                HolmAttrList *refs) {
  if (holm_op_is(op, HOLM_TF_WHILE)) {
    HOLM_PUSH(arena, refs, holm_op_attr(op, "cond"));
    HOLM_PUSH(arena, refs, holm_op_attr(op, "body"));
  } else if (holm_op_is(op, HOLM_TF_IF) || holm_op_is(op, HOLM_TF_CASE) ||
             holm_op_is(op, HOLM_FUNC_CALL) ||
             holm_op_is(op, HOLM_TF_LEGACY_CALL) ||
             holm_op_is(op, HOLM_TF_PARTITIONED_CALL) ||
             holm_op_is(op, HOLM_TF_STATEFUL_PARTITIONED_CALL)) {
    const char *names[] = {"then_branch", "else_branch", "branches", "callee",
                           "f"};
    for (size_t i = 0; i < HOLM_COUNT(names); i++)
      holm_symbol_collect_refs(arena, holm_op_attr(op, names[i]), refs);
  }
}

static bool can_follow(const HolmOp *op, size_t position, const HolmOp *func) {
  const HolmBlock *body = func ? holm_func_body(func) : NULL;
  if (!body || holm_block_next(body) ||
      !holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN))
    return false;
  bool is_cond = holm_op_is(op, HOLM_TF_WHILE) && position == LOOP_COND;
  return holm_block_num_args(body) == holm_call_arguments(op).count &&
         (is_cond || holm_op_num_operands(holm_block_last(body)) ==
                         holm_op_num_results(op));
}

static void set_callees(Functions *functions, HolmOp *op, HolmOpList callees) {
  Facts *facts = facts_of(functions, op);
  facts->callees = HOLM_NEW(functions->arena, HolmOp *, callees.size);
  facts->num_callees = callees.size;
  for (size_t i = 0; i < callees.size; i++) {
    facts->callees[i] = callees.data[i];
    function_of(functions, callees.data[i])->num_callers++;
  }
  if (holm_op_is(op, HOLM_TF_WHILE))
    HOLM_PUSH(functions->arena, &functions->loops, op);
}

// Returns whether its callees are all that `op` names, and can be followed.
static bool find_callees(Functions *functions, HolmOp *op, size_t num_refs) {
  HolmAttrList refs = {0};
  collect_callee_refs(functions->arena, op, &refs);
  if (refs.size != num_refs || has_custom_gradient(op)) return false;
  HolmOpList callees = {0};
  for (size_t i = 0; i < refs.size; i++) {
    HolmOp *func = holm_func_resolve(functions->symbols, op, refs.data[i]);
    if (!can_follow(op, i, func)) return false;
    HOLM_PUSH(functions->arena, &callees, func);
  }
  set_callees(functions, op, callees);
  return true;
}

static void fix(Functions *functions, const HolmOp *symbol) {
  if (symbol) function_of(functions, symbol)->is_fixed = true;
}

static void index_references(Functions *functions, HolmOp *op) {
  HolmAttrList *refs = &functions->refs;
  refs->size = 0;
  holm_symbol_collect_refs(functions->arena, holm_op_attrs(op), refs);
  if (!refs->size || find_callees(functions, op, refs->size)) return;
  for (size_t i = 0; i < refs->size; i++) {
    fix(functions, holm_symbols_resolve(functions->symbols, op, refs->data[i]));
    if (!holm_op_is(op, HOLM_MODULE)) continue;
    const HolmAttr *name = holm_attr_items(refs->data[i]).data[0];
    fix(functions, holm_symbols_lookup(functions->symbols, op, name));
  }
}

static void index_function(Functions *functions, HolmOp *func) {
  Function *function = function_of(functions, func);
  function->op = func;
  function->origin = function;
  function->is_fixed |= holm_symbol_is_public(func);
  const HolmOp *table = holm_symbol_table_around(func);
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++) {
    const HolmAttr *tie = holm_op_attr(func, TIES[i]);
    function->is_fixed |= tie != NULL;
    if (table && holm_attr_kind(tie) == HOLM_ATTR_STRING)
      fix(functions, holm_symbols_lookup(functions->symbols, table, tie));
  }
}

Functions *functions_index(HolmArena *arena, HolmOp *module) {
  Functions *functions = HOLM_NEW(arena, Functions, 1);
  *functions =
      (Functions){.arena = arena,
                  .module = module,
                  .symbols = holm_symbols_create(arena),
                  .functions = holm_table_create(arena, sizeof(Function)),
                  .facts = holm_table_create(arena, sizeof(Facts))};
  HOLM_WALK_PRE (op, module) {
    functions->num_ops++;
    if (holm_op_is(op, HOLM_FUNC)) index_function(functions, op);
    index_references(functions, op);
  }
  return functions;
}

// ## Copying

static size_t count_ops(Function *function) {
  if (!function->num_ops) {
    HOLM_WALK (op, function->op) function->num_ops++;
  }
  return function->num_ops;
}

static void make_private(Functions *functions, HolmOp *copy,
                         const HolmOp *origin) {
  const char *stem = holm_arena_format(
      functions->arena, "%.*s_pruned",
      HOLM_STR_ARG(holm_attr_as_str(holm_symbol_name(origin))));
  holm_op_set_attr(copy, HOLM_SYMBOL_NAME,
                   holm_symbols_fresh_name(functions->symbols,
                                           holm_symbol_table_around(origin),
                                           holm_str(stem)));
  holm_op_set_attr(
      copy, HOLM_SYMBOL_VISIBILITY,
      holm_attr_string(holm_op_context(copy), holm_str("private")));
  holm_op_set_attr(copy, "tf._original_func_name", NULL);
  for (size_t i = 0; i < HOLM_COUNT(TIES); i++)
    holm_op_set_attr(copy, TIES[i], NULL);
}

static HolmOp *copy_function(Functions *functions, const Function *function) {
  HolmOp *copy = holm_op_clone(function->op, NULL);
  holm_op_move_after(copy, function->op);
  make_private(functions, copy, function->origin->op);
  *function_of(functions, copy) = (Function){.op = copy,
                                             .origin = function->origin,
                                             .num_ops = function->num_ops,
                                             .num_callers = 1};
  HOLM_PUSH(functions->arena, &functions->copies, copy);

  const HolmOp *model = function->op;
  HOLM_WALK_PRE (op, copy) {
    facts_of(functions, op)->original = functions_original(functions, model);
    HolmOpList callees = functions_run_by(functions, model);
    if (callees.size) set_callees(functions, op, callees);
    model = holm_walk_pre_next(model, function->op);
  }
  return copy;
}

static void retarget(Functions *functions, HolmOp *loop, size_t position,
                     HolmOp *func) {
  facts_of(functions, loop)->callees[position] = func;
  holm_op_set_attr(loop, position == LOOP_COND ? "cond" : "body",
                   holm_attr_symbol(holm_symbol_name(func)));
}

void functions_unshare(Functions *functions) {
  size_t budget = COPIED_PER_OP * functions->num_ops + COPIED_ANYWAY;
  // The loops in a copy join the list.
  for (size_t i = 0; i < functions->loops.size; i++) {
    HolmOp *loop = functions->loops.data[i];
    for (size_t position = LOOP_COND; position <= LOOP_BODY; position++) {
      Function *callee =
          function_of(functions, facts_of(functions, loop)->callees[position]);
      bool is_own = !callee->is_fixed && callee->num_callers == 1;
      if (is_own || count_ops(callee) > budget) continue;
      budget -= callee->num_ops;
      retarget(functions, loop, position, copy_function(functions, callee));
      callee->num_callers--;
    }
  }
}

// ## Merging copies

static const HolmAttr *flags_attr(HolmContext *context, const bool *flags,
                                  size_t count) {
  return flags
             ? holm_attr_string(context, (HolmStr){(const char *)flags, count})
             : holm_attr_unit(context);
}

void functions_note_loss(Functions *functions, const HolmOp *func,
                         const bool *arguments, const bool *results) {
  HolmContext *context = holm_op_context(func);
  const HolmType *type = holm_func_type(func);
  Function *function = function_of(functions, func);
  const HolmAttr *parts[] = {
      flags_attr(context, arguments, holm_type_inputs(type).size),
      flags_attr(context, results, holm_type_results(type).size)};
  function->loss =
      holm_attr_array(context, (HolmAttrList){parts, HOLM_COUNT(parts), 0});
}

typedef struct Merger {
  Functions *functions;
  HolmMap *variants;   // For each origin, a map from a loss to a Function.
  HolmOpList pending;  // The module, and the copies that it turns out to need.
} Merger;

// The first function to be asked about that has the same origin and loss.
static Function *representative(Merger *merger, Function *function) {
  if (function->loss == function->origin->loss) return function->origin;
  HolmMap *variants = holm_map_get(merger->variants, function->origin);
  if (!variants) {
    variants = holm_map_create(merger->functions->arena);
    holm_map_set(merger->variants, function->origin, variants);
  }
  const void *key = function->loss ? (const void *)function->loss : merger;
  if (!holm_map_get(variants, key)) holm_map_set(variants, key, function);
  return holm_map_get(variants, key);
}

static void merge_callees(Merger *merger, HolmOp *loop) {
  Functions *functions = merger->functions;
  HolmOpList callees = functions_run_by(functions, loop);
  for (size_t i = 0; i < callees.size; i++) {
    Function *callee =
        representative(merger, function_of(functions, callees.data[i]));
    if (callee->op != callees.data[i]) retarget(functions, loop, i, callee->op);
    if (callee->origin == callee || callee->is_needed) continue;
    callee->is_needed = true;
    HOLM_PUSH(functions->arena, &merger->pending, callee->op);
  }
}

size_t functions_merge_copies(Functions *functions) {
  if (!functions->copies.size) return 0;
  Merger merger = {functions, holm_map_create(functions->arena), {0}};
  HOLM_PUSH(functions->arena, &merger.pending, functions->module);
  for (size_t i = 0; i < merger.pending.size; i++) {
    HolmOp *root = merger.pending.data[i];
    HOLM_WALK (op, root) {
      if (holm_op_is(op, HOLM_TF_WHILE) &&
          (root != functions->module || !facts_of(functions, op)->original))
        merge_callees(&merger, op);
    }
  }
  for (size_t i = 0; i < functions->copies.size; i++) {
    HolmOp *copy = functions->copies.data[i];
    if (!function_of(functions, copy)->is_needed) holm_op_erase(copy);
  }
  return merger.pending.size - 1;
}
