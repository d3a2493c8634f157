#include "plugins/passes/control_flow/to_functional/outline.h"

#include <stdio.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"

// What became of an outer value. Ranks and regions start at 1, so that a new
// entry is about neither.
typedef struct Capture {
  size_t rank;      // Of the last op that captured it,
  size_t position;  // and its place among that op's captures.
  size_t region;    // For a constant, the last region that used it,
  HolmValue *copy;  // and the copy there.
} Capture;

struct Outliner {
  HolmArena *arena;
  HolmContext *context;
  HolmBlock *module_body;
  HolmTable *ranks;  // The place in post-order of each op that has regions.
  size_t num_ranks;
  HolmTable *captures;
  size_t num_regions;  // That were isolated, with the current one.
  HolmMap *symbols;    // By name, with the new functions.
  size_t num_clashes;
  HOLM_LIST(char) name;
};

Outliner *outliner_create(HolmArena *arena, HolmOp *module) {
  Outliner *outliner = HOLM_NEW(arena, Outliner, 1);
  *outliner = (Outliner){.arena = arena,
                         .context = holm_op_context(module),
                         .module_body = holm_op_body(module, 0),
                         .ranks = holm_table_create(arena, sizeof(size_t)),
                         .captures = holm_table_create(arena, sizeof(Capture)),
                         .symbols = holm_map_create(arena)};
  HOLM_FOR_OPS (op, outliner->module_body) {
    const HolmAttr *name = holm_symbol_name(op);
    if (name) holm_map_set(outliner->symbols, name, op);
  }
  return outliner;
}

static size_t *rank_of(Outliner *outliner, const HolmOp *op) {
  return holm_table_op(outliner->ranks, op);
}

HolmOpList outliner_survey(Outliner *outliner, HolmOp *func) {
  HolmOpList ops = {0};
  HOLM_WALK (op, func) {
    if (!holm_op_num_regions(op)) continue;
    *rank_of(outliner, op) = ++outliner->num_ranks;
    if (holm_op_has_trait(op, HOLM_TRAIT_SYMBOL_TABLE)) {
      while (ops.size && holm_symbol_table_around(ops.data[ops.size - 1]) == op)
        ops.size--;
    }
    if (op != func) HOLM_PUSH(outliner->arena, &ops, op);
  }
  return ops;
}

// The state of outliner_isolate.
typedef struct Isolation {
  Outliner *outliner;
  HolmOp *op;
  size_t rank;
  HolmValueList captured;
  HolmBlock *block;     // Of the current region.
  size_t num_own_args;  // That it had before.
} Isolation;

// For a value that is used in the op. The op that holds its block is either in
// this one or around it, and in post-order only the latter comes later.
static bool is_outer(const Isolation *isolation, const HolmValue *value) {
  const HolmBlock *home = holm_value_block(value);
  return home != isolation->block &&
         *rank_of(isolation->outliner, holm_block_parent(home)) >
             isolation->rank;
}

static bool is_constant(const HolmOp *op) {
  return op && holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) &&
         !holm_op_num_operands(op);
}

static HolmValue *copy_of(Isolation *isolation, const HolmValue *constant) {
  Outliner *outliner = isolation->outliner;
  Capture *capture = holm_table_value(outliner->captures, constant);
  if (capture->region != outliner->num_regions) {
    HolmOp *copy = holm_op_clone(holm_value_op(constant), NULL);
    holm_op_move_before(copy, holm_block_first(isolation->block));
    capture->region = outliner->num_regions;
    capture->copy = holm_op_result(copy, holm_value_index(constant));
  }
  return capture->copy;
}

// Gives `block` an argument for each of the captured values that it lacks.
static void add_args(const Isolation *isolation, HolmBlock *block,
                     size_t num_own_args) {
  HolmValueList captured = isolation->captured;
  for (size_t i = holm_block_num_args(block) - num_own_args; i < captured.size;
       i++) {
    holm_block_add_arg(block, holm_value_type(captured.data[i]),
                       holm_op_loc(isolation->op));
  }
}

static HolmValue *arg_for(Isolation *isolation, HolmValue *value) {
  Capture *capture = holm_table_value(isolation->outliner->captures, value);
  if (capture->rank != isolation->rank) {
    capture->rank = isolation->rank;
    capture->position = isolation->captured.size;
    HOLM_PUSH(isolation->outliner->arena, &isolation->captured, value);
  }
  add_args(isolation, isolation->block, isolation->num_own_args);
  return holm_block_arg(isolation->block,
                        isolation->num_own_args + capture->position);
}

static void isolate_operands(Isolation *isolation, HolmOp *user) {
  for (size_t i = 0; i < holm_op_num_operands(user); i++) {
    HolmValue *value = holm_op_operand(user, i);
    if (!is_outer(isolation, value)) continue;
    holm_op_set_operand(user, i,
                        is_constant(holm_value_op(value))
                            ? copy_of(isolation, value)
                            : arg_for(isolation, value));
  }
}

HolmValueList outliner_isolate(Outliner *outliner, HolmOp *op) {
  Isolation isolation = {
      .outliner = outliner, .op = op, .rank = *rank_of(outliner, op)};
  size_t num_regions = holm_op_num_regions(op);
  size_t *num_own_args = HOLM_NEW(outliner->arena, size_t, num_regions);
  for (size_t i = 0; i < num_regions; i++) {
    outliner->num_regions++;
    isolation.block = holm_op_body(op, i);
    isolation.num_own_args = holm_block_num_args(isolation.block);
    num_own_args[i] = isolation.num_own_args;
    HOLM_FOR_OPS (child, isolation.block) {
      HOLM_WALK (user, child) isolate_operands(&isolation, user);
    }
  }
  for (size_t i = 0; i < num_regions; i++)
    add_args(&isolation, holm_op_body(op, i), num_own_args[i]);
  return isolation.captured;
}

static const HolmAttr *join(Outliner *outliner, HolmStr stem,
                            const char *suffix) {
  outliner->name.size = 0;
  HOLM_PUSH_ALL(outliner->arena, &outliner->name, stem);
  HOLM_PUSH_ALL(outliner->arena, &outliner->name, holm_str(suffix));
  return holm_attr_string(outliner->context,
                          (HolmStr){outliner->name.data, outliner->name.size});
}

// Unlike holm_symbols_fresh_name, this numbers the clashes of all names in one
// sequence, as TensorFlow does here.
static const HolmAttr *free_name(Outliner *outliner, const HolmAttr *wanted) {
  const HolmAttr *name = wanted;
  while (holm_map_get(outliner->symbols, name)) {
    char number[sizeof "_18446744073709551615"];
    (void)snprintf(number, sizeof number, "_%zu", outliner->num_clashes++);
    name = join(outliner, holm_attr_as_str(wanted), number);
  }
  return name;
}

// Ends `block` with a return instead of its yield, and gives the type of the
// function that it is then the body of.
static const HolmType *make_function_body(Outliner *outliner,
                                          HolmBlock *block) {
  HolmArena *arena = outliner->arena;
  HolmOp *yield = holm_block_last(block);
  HolmOpSpec spec = {.name = HOLM_FUNC_RETURN,
                     .loc = holm_op_loc(yield),
                     .operands = holm_op_operands(arena, yield)};
  holm_block_add_op(block, &spec);
  holm_op_erase(yield);
  return holm_func_type_of_body(arena, block);
}

const HolmAttr *outliner_outline(Outliner *outliner, HolmRegion *region,
                                 HolmStr stem, const char *suffix) {
  const HolmAttr *name = free_name(outliner, join(outliner, stem, suffix));
  const HolmAttr *edges = holm_op_attr(
      holm_block_last(holm_region_first(region)), HOLM_TF_EDGES_ATTR);
  const HolmType *type =
      make_function_body(outliner, holm_region_first(region));
  HolmOp *func = holm_func_add(outliner->module_body,
                               holm_op_loc(holm_region_parent(region)), name,
                               type, "private");
  holm_op_set_attr(func, HOLM_TF_EDGES_ATTR, edges);
  holm_op_move_before(func, holm_block_first(outliner->module_body));
  holm_region_take_blocks(holm_op_region(func, 0), region);
  holm_map_set(outliner->symbols, name, func);
  return holm_attr_symbol(name);
}
