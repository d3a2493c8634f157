// One walk checks everything. It keeps a frame for each op that it is inside,
// and notes for each value the region that defines it, so that checking a use
// takes constant time at any depth.

#include "holm/verify.h"

#include "core/ir/prefetch.h"
#include "core/support/hash.h"
#include "core/verify/definition.h"
#include "core/verify/dominance.h"
#include "holm/symbol.h"

enum { NUM_CHECKED_SHAPES = 256, CLOSED = 0 };

// An op whose regions are being checked.
typedef struct Frame {
  const HolmOp *op;
  size_t next_region;
  const HolmBlock *block;
  const HolmOp *next_op;
  uint32_t region;                 // The number of the current region.
  const HolmDominance *dominance;  // NULL if it has one block.
  size_t isolation;  // The depth of the innermost isolated op, or 0.
  size_t num_errors_before;
} Frame;

// What is known about a value. A zeroed one has not been met.
typedef struct Definition {
  uint32_t region : 31;
  uint32_t is_passed : 1;
} Definition;

// All that holm_verify_shape looks at.
typedef struct Shape {
  const HolmOpInfo *info;
  const HolmAttr *attrs;
  uint32_t num_operands;
  uint32_t num_results;
  size_t num_regions;
} Shape;

typedef struct Verifier {
  HolmArena *arena;
  const HolmOp *root;
  HOLM_LIST(Frame) frames;
  HOLM_LIST(uint32_t) depths;  // For each region so far, or CLOSED.
  HolmTable *definitions;
  HolmSymbols *symbols;
  HolmOpList symbol_users;
  size_t num_errors;
  Shape checked[NUM_CHECKED_SHAPES];  // Most ops repeat a recent one.
} Verifier;

static Frame *top(const Verifier *verifier) {
  return &verifier->frames.data[verifier->frames.size - 1];
}

static inline Definition *definition_of(Verifier *verifier,
                                        const HolmValue *value) {
  return holm_table_at_sized(verifier->definitions, HOLM_ID_VALUE, value->id,
                             sizeof(Definition));
}

static inline void define_results(Verifier *verifier, const HolmOp *op,
                                  bool is_passed) {
  Definition definition = {top(verifier)->region, is_passed};
  for (size_t i = 0; i < op->num_results; i++)
    *definition_of(verifier, holm_op_result_at(op, i)) = definition;
}

static bool is_inside(const HolmValue *value, const HolmOp *root) {
  const HolmBlock *block = holm_value_block(value);
  while (block && block->region->op != root) block = block->region->op->block;
  return block != NULL;
}

static bool note_definition(const HolmOp *op, const HolmValue *value) {
  const HolmOp *producer = holm_value_op(value);
  holm_report(op->info->context, HOLM_SEVERITY_NOTE,
              producer ? holm_op_report_loc(producer) : holm_value_loc(value),
              "the value is defined here");
  return false;
}

static bool is_available(Verifier *verifier, const HolmValue *value,
                         size_t depth) {
  const Frame *frame = &verifier->frames.data[depth - 1];
  if (!frame->dominance || holm_value_block(value) == frame->block)
    return definition_of(verifier, value)->is_passed;
  return holm_dominates(frame->dominance, holm_value_block(value),
                        frame->block);
}

__attribute__((noinline)) static bool verify_use(Verifier *verifier,
                                                 const HolmOp *op,
                                                 size_t index) {
  const HolmValue *value = op->operands[index].value;
  if (!value) return holm_op_error(op, "has lost its operand #%zu", index);
  if (op == verifier->root) return true;

  size_t depth = verifier->depths.data[definition_of(verifier, value)->region];
  bool is_outside = depth == CLOSED && verifier->root->block &&
                    !is_inside(value, verifier->root);
  if (!is_outside &&
      (depth == CLOSED || !is_available(verifier, value, depth))) {
    holm_op_error(op,
                  "uses operand #%zu where its definition is not sure to "
                  "have run",
                  index);
    return note_definition(op, value);
  }
  size_t isolation = top(verifier)->isolation;
  if (depth < isolation) {
    holm_op_error(op, "takes operand #%zu from outside an isolated '%s'", index,
                  verifier->frames.data[isolation - 1].op->info->name.data);
    return note_definition(op, value);
  }
  return true;
}

static inline bool verify_uses(Verifier *verifier, const HolmOp *op) {
  for (size_t i = 0; i < op->num_operands; i++) {
    // Most values were passed earlier in the one block of an open region.
    const HolmValue *value = op->operands[i].value;
    Definition definition =
        value ? *definition_of(verifier, value) : (Definition){0};
    size_t depth = verifier->depths.data[definition.region];
    if (definition.is_passed && depth != CLOSED &&
        depth >= top(verifier)->isolation &&
        !verifier->frames.data[depth - 1].dominance)
      continue;
    if (!verify_use(verifier, op, i)) return false;
  }
  return true;
}

static bool verify_successors(const HolmOp *op) {
  if (op->next) return holm_op_error(op, "branches, so it must end its block");
  for (size_t i = 0; i < holm_op_num_successors(op); i++) {
    const HolmBlock *block = holm_op_successor(op, i);
    if (!op->block || block->region != op->block->region)
      return holm_op_error(op, "branches to a block of another region");
    if (block == block->region->first)
      return holm_op_error(op, "branches to the entry block of its region");
  }
  return true;
}

static inline bool verify_shape_once(Verifier *verifier, const HolmOp *op) {
  Shape shape = {op->info, op->attrs, op->num_operands, op->num_results,
                 op->num_regions};
  const char *variant = (const char *)op->info + op->num_operands;
  Shape *checked =
      &verifier
           ->checked[holm_hash_slot(variant, op->attrs, NUM_CHECKED_SHAPES)];
  if (checked->info == shape.info && checked->attrs == shape.attrs &&
      checked->num_operands == shape.num_operands &&
      checked->num_results == shape.num_results &&
      checked->num_regions == shape.num_regions)
    return true;
  if (!holm_verify_shape(op)) return false;
  *checked = shape;
  return true;
}

static bool verify_on_entry(Verifier *verifier, const HolmOp *op) {
  const HolmOpInfo *info = op->info;
  if (!verify_uses(verifier, op)) return false;
  if (op->has_successors && !verify_successors(op)) return false;
  if (!info->is_defined) return true;
  if (info->hooks.verify_symbol_uses)
    HOLM_PUSH(verifier->arena, &verifier->symbol_users, (HolmOp *)op);
  return verify_shape_once(verifier, op) &&
         (!holm_has_structure(op) || holm_verify_structure(op)) &&
         (!info->hooks.verify || info->hooks.verify(op));
}

static bool verify_unique_symbols(Verifier *verifier, const HolmOp *table) {
  const HolmBlock *body = table->num_regions ? holm_op_body(table, 0) : NULL;
  for (const HolmOp *op = body ? body->first : NULL; op; op = op->next) {
    const HolmAttr *name = holm_symbol_name(op);
    const HolmOp *first =
        name ? holm_symbols_lookup(verifier->symbols, table, name) : op;
    if (first == op) continue;
    holm_op_error(op, "redefines the symbol @%s", holm_attr_as_str(name).data);
    holm_report(op->info->context, HOLM_SEVERITY_NOTE,
                holm_op_report_loc(first), "it is first defined here");
    return false;
  }
  return true;
}

static bool verify_on_exit(Verifier *verifier, const HolmOp *op) {
  const HolmOpInfo *info = op->info;
  return holm_verify_terminators(op) &&
         (!info->hooks.verify_regions || info->hooks.verify_regions(op)) &&
         (!(info->traits & HOLM_TRAIT_SYMBOL_TABLE) ||
          verify_unique_symbols(verifier, op));
}

static void close_region(Verifier *verifier) {
  verifier->depths.data[top(verifier)->region] = CLOSED;
}

static void open_region(Verifier *verifier, const HolmRegion *region) {
  Frame *frame = top(verifier);
  frame->region = (uint32_t)verifier->depths.size;
  HOLM_PUSH(verifier->arena, &verifier->depths,
            (uint32_t)verifier->frames.size);
  frame->block = region->first;
  frame->next_op = region->first ? region->first->first : NULL;
  frame->dominance = region->first != region->last
                         ? holm_dominance_compute(verifier->arena, region)
                         : NULL;

  // An op without a definition might allow uses before definitions.
  const HolmOpInfo *info = frame->op->info;
  bool is_unordered = info->traits & HOLM_TRAIT_UNORDERED ||
                      (!info->is_defined && !frame->dominance);
  for (const HolmBlock *block = region->first; block; block = block->next) {
    for (size_t i = 0; i < block->args.size; i++) {
      *definition_of(verifier, block->args.data[i]) =
          (Definition){frame->region, true};
    }
    if (!is_unordered && !frame->dominance) continue;
    for (const HolmOp *op = block->first; op; op = op->next)
      define_results(verifier, op, is_unordered);
  }
}

static inline void finish_op(Verifier *verifier, const HolmOp *op) {
  if (verifier->frames.size) define_results(verifier, op, true);
}

// Gives up on the isolated op around an error, since more errors there would
// only follow from the first.
static void abandon(Verifier *verifier, const HolmOp *op) {
  verifier->num_errors++;
  while (!(op->info->traits & HOLM_TRAIT_ISOLATED) && verifier->frames.size) {
    close_region(verifier);
    op = HOLM_POP(&verifier->frames).op;
  }
  finish_op(verifier, op);
}

static void enter_op(Verifier *verifier, const HolmOp *op) {
  if (!verify_on_entry(verifier, op)) {
    abandon(verifier, op);
  } else if (!op->num_regions && !op->info->hooks.verify_regions) {
    finish_op(verifier, op);
  } else {
    size_t depth = verifier->frames.size + 1;
    size_t outer = depth > 1 ? top(verifier)->isolation : 0;
    Frame frame = {
        .op = op,
        .isolation = op->info->traits & HOLM_TRAIT_ISOLATED ? depth : outer,
        .num_errors_before = verifier->num_errors,
    };
    HOLM_PUSH(verifier->arena, &verifier->frames, frame);
  }
}

static void leave_op(Verifier *verifier) {
  Frame frame = HOLM_POP(&verifier->frames);
  bool inside_is_valid = verifier->num_errors == frame.num_errors_before;
  if (inside_is_valid && !verify_on_exit(verifier, frame.op)) {
    abandon(verifier, frame.op);
  } else {
    finish_op(verifier, frame.op);
  }
}

// Moves on to the next op to enter, and leaves those that end before it.
static inline const HolmOp *next_op(Verifier *verifier) {
  while (verifier->frames.size) {
    Frame *frame = top(verifier);
    const HolmOp *op = frame->next_op;
    if (op) {
      frame->next_op = op->next;
      holm_op_prefetch_in_walk(op);
      return op;
    }
    if (frame->block && frame->block->next) {
      frame->block = frame->block->next;
      frame->next_op = frame->block->first;
      continue;
    }
    close_region(verifier);
    if (frame->next_region < frame->op->num_regions) {
      open_region(verifier, holm_op_regions(frame->op)[frame->next_region++]);
    } else {
      leave_op(verifier);
    }
  }
  return NULL;
}

static bool verify_symbol_uses(Verifier *verifier) {
  bool ok = true;
  HolmOpList users = verifier->symbol_users;
  for (size_t i = 0; i < users.size; i++) {
    holm_op_prefetch_in_list(users, i);
    const HolmOp *user = users.data[i];
    ok &= user->info->hooks.verify_symbol_uses(user, verifier->symbols);
  }
  return ok;
}

bool holm_verify(const HolmOp *op) {
  HolmArena *arena = holm_arena_create();
  Verifier *verifier = HOLM_NEW(arena, Verifier, 1);
  verifier->arena = arena;
  verifier->root = op;
  verifier->definitions = holm_table_create(arena, sizeof(Definition));
  verifier->symbols = holm_symbols_create(arena);
  // Region 0 is that of the values which have not been met.
  HOLM_PUSH(arena, &verifier->depths, CLOSED);

  for (; op; op = next_op(verifier)) enter_op(verifier, op);
  bool ok = !verifier->num_errors && verify_symbol_uses(verifier);
  holm_arena_destroy(arena);
  return ok;
}
