// Gives the ops that prepare minibatches for SparseCore the key of the program
// that they are for, as their first operand. That is the last compilation
// before them, or else the next, and they then move behind it.

#include "plugins/passes/bridge/lib/wrappers.h"

static bool wants_key(const HolmOp *op) {
  return holm_op_num_operands(op) && (holm_op_attr(op, "mini_batch_splits") ||
                                      holm_op_attr(op, "mini_batch_in_csr"));
}

static bool is_compilation(const HolmOp *op) {
  return holm_op_num_results(op) > 1 &&
         (holm_op_is(op, HOLM_TF_TPU_COMPILE) ||
          holm_op_is(launched_op(op), HOLM_TF_TPU_COMPILE));
}

// The ops from `first` up to `end` that are in `set` or depend on one that is.
// They join it.
static HolmOpList dependents(HolmArena *arena, HolmOp *first, const HolmOp *end,
                             HolmMap *set) {
  HolmOpList found = {0};
  for (HolmOp *op = first; op != end; op = holm_op_next(op)) {
    HolmOpList producers = {0};
    holm_op_collect_producers(arena, op, &producers);
    for (size_t i = 0; i < producers.size; i++) {
      if (holm_map_get(set, producers.data[i])) holm_map_set(set, op, op);
    }
    if (holm_map_get(set, op)) HOLM_PUSH(arena, &found, op);
  }
  return found;
}

// Returns a second launch with the ops in `set`, and those that depend on them.
static HolmOp *split_launch(HolmArena *arena, HolmOp *launch, HolmMap *set) {
  const HolmAttr *device = holm_op_attr(launch, HOLM_TF_DEVICE_ATTR);
  HolmOpList late = dependents(arena, holm_block_first(holm_op_body(launch, 0)),
                               end_of(launch, 0), set);
  HolmOpList early = {0};
  HOLM_FOR_OPS (op, holm_op_body(launch, 0)) {
    if (holm_op_next(op) && !holm_map_get(set, op))
      HOLM_PUSH(arena, &early, op);
  }
  HolmOp *next = holm_op_next(launch);
  holm_op_dissolve(launch, 0);
  if (early.size) launch_ops(early, next, device);
  return launch_ops(late, next, device);
}

// All `users` are in the block of `compilation`, at some depth, and before it.
static bool move_behind(HolmArena *arena, HolmOpList users,
                        HolmOp *compilation) {
  const HolmBlock *block = holm_op_block(compilation);
  HolmMap *set = holm_map_create(arena);
  for (size_t i = 0; i < users.size; i++)
    holm_map_set(set, users.data[i], users.data[i]);
  for (size_t i = 0; i < users.size; i++) {
    HolmOp *outer = holm_op_ancestor_in(users.data[i], block);
    if (!holm_map_get(set, outer) && holm_op_is(outer, HOLM_TF_DEVICE_LAUNCH) &&
        holm_op_parent(users.data[i]) == outer) {
      if (!wrapper_conform(outer)) return false;
      outer = split_launch(arena, outer, set);
    }
    holm_map_set(set, outer, outer);
  }
  HolmOpList moved =
      dependents(arena, holm_op_ancestor_in(users.data[0], block),
                 holm_op_next(compilation), set);
  if (holm_map_get(set, compilation))
    return holm_op_error(
        users.data[0], "needs the key of a compilation that needs its result");
  while (moved.size) holm_op_move_after(HOLM_POP(&moved), compilation);
  return true;
}

static HolmOp *last_compilation(const HolmMap *by_block, const HolmOp *op) {
  HolmOp *found = NULL;
  for (; !found && !holm_op_is(op, HOLM_FUNC); op = holm_op_parent(op))
    found = holm_map_get(by_block, holm_op_block(op));
  return found;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList ops = {0};
  HOLM_WALK_PRE (op, func) {
    if (wants_key(op) ||
        (is_compilation(op) && !launched_op(holm_op_parent(op))))
      HOLM_PUSH(arena, &ops, op);
  }
  HolmMap *by_block = holm_map_create(arena);
  HolmOpList waiting = {0};
  for (size_t i = 0; i < ops.size; i++) {
    HolmOp *op = ops.data[i];
    if (!is_compilation(op)) {
      const HolmOp *compilation = last_compilation(by_block, op);
      if (compilation) {
        holm_op_set_operand(op, 0, holm_op_result(compilation, 1));
        holm_pass_explain(pass, holm_op_loc(op),
                          "takes the key of the last compilation");
      } else {
        HOLM_PUSH(arena, &waiting, op);
      }
      continue;
    }
    holm_map_set(by_block, holm_op_block(op), op);
    size_t end = waiting.size;
    while (waiting.size && holm_op_ancestor_in(waiting.data[waiting.size - 1],
                                               holm_op_block(op)))
      waiting.size--;
    if (waiting.size == end) continue;
    holm_pass_explain(pass, holm_op_loc(op),
                      "%zu earlier ops need its key, and move behind it",
                      end - waiting.size);
    if (!move_behind(
            arena,
            (HolmOpList){waiting.data + waiting.size, end - waiting.size, 0},
            op))
      return false;
    for (size_t j = waiting.size; j < end; j++)
      holm_op_set_operand(waiting.data[j], 0, holm_op_result(op, 1));
  }
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "tf-embedding-program-key",
        .summary = "Give minibatch ops the key of their compiled program",
        .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
        .liberties = HOLM_LIBERTY_REPLACES_VALUES | HOLM_LIBERTY_DROPS_ORDER);
