// A loop gets its own copy of each function that it shares. Afterwards, copies
// that lost the same values are merged again.

#include "plugins/passes/control_flow/prune_loops/pruner.h"

// How many ops the copies may hold: some for each op of the module, and a few.
enum { COPIED_PER_OP = 4, COPIED_ANYWAY = 10000 };

// What is known of an op. The rest is only about a function.
typedef struct Note {
  HolmOp *original;      // NULL outside a copy.
  const HolmAttr *loss;  // Equal for equal losses.
  HolmMap *variants;     // Of an original: its first copy with each loss.
  size_t num_ops;
  bool is_needed;  // Of a copy, in the end.
} Note;

static Note *note_of(const Pruner *pruner, const HolmOp *op) {
  return holm_table_op(pruner->notes, op);
}

HolmOp *original_of(const Pruner *pruner, const HolmOp *op) {
  HolmOp *original = note_of(pruner, op)->original;
  return original ? original : (HolmOp *)op;
}

static bool is_loop_of_functions(const Pruner *pruner, const HolmOp *op) {
  return holm_flow_is_loop(op) && holm_flow_has_callees(op) &&
         holm_flow_is_editable(pruner->symbols, op);
}

// ## Copying

static size_t count_ops(const Pruner *pruner, HolmOp *root) {
  Note *note = note_of(pruner, root);
  if (!note->num_ops) {
    HOLM_WALK (op, root) note->num_ops++;
  }
  return note->num_ops;
}

// Appends the loops in the copy to `loops`.
static void copy_callee(Pruner *pruner, HolmOp *loop, size_t body,
                        HolmOpList *loops) {
  const HolmOp *func = holm_flow_function(pruner->symbols, loop, body);
  HolmStr stem = holm_attr_as_str(holm_symbol_name(original_of(pruner, func)));
  const char *name =
      holm_arena_format(pruner->arena, "%.*s_pruned", HOLM_STR_ARG(stem));
  HolmOp *copy =
      holm_sharing_copy_callee(pruner->sharing, loop, body, holm_str(name));
  HOLM_PUSH(pruner->arena, &pruner->copies, copy);
  const HolmOp *model = func;
  HOLM_WALK_PRE (op, copy) {
    note_of(pruner, op)->original = original_of(pruner, model);
    if (is_loop_of_functions(pruner, op)) HOLM_PUSH(pruner->arena, loops, op);
    model = holm_walk_pre_next(model, func);
  }
}

void copy_shared_functions(Pruner *pruner) {
  pruner->notes = holm_table_create(pruner->arena, sizeof(Note));
  size_t budget = COPIED_ANYWAY;
  HolmOpList loops = {0};
  HOLM_WALK_PRE (op, pruner->module) {
    budget += COPIED_PER_OP;
    if (is_loop_of_functions(pruner, op)) HOLM_PUSH(pruner->arena, &loops, op);
  }
  for (size_t i = 0; i < loops.size; i++) {
    for (size_t j = 0; j < holm_flow_num_bodies(loops.data[i]); j++) {
      HolmOp *func = holm_flow_function(pruner->symbols, loops.data[i], j);
      if (!holm_sharing_is_shared(pruner->sharing, func) ||
          count_ops(pruner, func) > budget)
        continue;
      budget -= count_ops(pruner, func);
      copy_callee(pruner, loops.data[i], j, &loops);
    }
  }
}

// ## Merging

static const HolmAttr *flags_attr(HolmContext *context, const bool *flags,
                                  size_t count) {
  return flags
             ? holm_attr_string(context, (HolmStr){(const char *)flags, count})
             : holm_attr_unit(context);
}

static void note_loss(const Pruner *pruner, const HolmOp *func) {
  HolmContext *context = holm_op_context(func);
  const HolmBlock *body = holm_func_body(func);
  const HolmOp *end = holm_block_last(body);
  bool *const *args = fate_of(pruner, func)->erased_args;
  const HolmAttr *parts[] = {
      flags_attr(context, args ? args[0] : NULL, holm_block_num_args(body)),
      flags_attr(context, fate_of(pruner, end)->erased_operands,
                 holm_op_num_operands(end))};
  note_of(pruner, func)->loss =
      holm_attr_array(context, (HolmAttrList){parts, HOLM_COUNT(parts), 0});
}

void note_losses_of_copies(const Pruner *pruner) {
  for (size_t i = 0; i < pruner->copies.size; i++) {
    const HolmOp *original = original_of(pruner, pruner->copies.data[i]);
    if (!note_of(pruner, original)->loss) note_loss(pruner, original);
    note_loss(pruner, pruner->copies.data[i]);
  }
}

// The first function to be asked about that has the same original and loss.
static HolmOp *representative(const Pruner *pruner, HolmOp *func) {
  Note *origin = note_of(pruner, original_of(pruner, func));
  const HolmAttr *loss = note_of(pruner, func)->loss;
  if (loss == origin->loss) return original_of(pruner, func);
  if (!origin->variants) origin->variants = holm_map_create(pruner->arena);
  if (!holm_map_get(origin->variants, loss))
    holm_map_set(origin->variants, loss, func);
  return holm_map_get(origin->variants, loss);
}

// Appends the copies that `loop` is the first to need.
static void merge_callees(const Pruner *pruner, HolmOp *loop,
                          HolmOpList *needed) {
  for (size_t i = 0; i < holm_flow_num_bodies(loop); i++) {
    HolmOp *old = holm_flow_function(pruner->symbols, loop, i);
    if (!old) continue;
    HolmOp *func = representative(pruner, old);
    holm_flow_rename_callee(pruner->arena, loop, i, holm_symbol_name(func));
    Note *note = note_of(pruner, func);
    if (note->original && !note->is_needed)
      HOLM_PUSH(pruner->arena, needed, func);
    note->is_needed = true;
  }
}

size_t merge_copies(const Pruner *pruner) {
  if (!pruner->copies.size) return 0;
  HolmOpList needed = {0};
  HOLM_PUSH(pruner->arena, &needed, pruner->module);
  for (size_t i = 0; i < needed.size; i++) {
    HOLM_WALK (op, needed.data[i]) {
      if (holm_flow_is_loop(op) && (i || !note_of(pruner, op)->original))
        merge_callees(pruner, op, &needed);
    }
  }
  for (size_t i = 0; i < pruner->copies.size; i++) {
    HolmOp *copy = pruner->copies.data[i];
    if (!note_of(pruner, copy)->is_needed) holm_op_erase(copy);
  }
  return needed.size - 1;
}
