// One walk checks everything.

#include "holm/verify.h"

#include "core/ir/handles.h"
#include "core/ir/parallel.h"
#include "core/ir/prefetch.h"
#include "core/verify/uses.h"
#include "holm/symbol.h"

static bool verify_successors(const HolmOp *op) {
  if (HOLM_AT(op->next))
    return holm_op_error(op, "branches, so it must end its block");
  const HolmBlock *home = HOLM_AT(op->block);
  for (size_t i = 0; i < holm_op_num_successors(op); i++) {
    const HolmBlock *block = holm_op_successor(op, i);
    if (!home || HOLM_AT(block->region) != HOLM_AT(home->region))
      return holm_op_error(op, "branches to a block of another region");
    if (holm_block_is_entry(block))
      return holm_op_error(op, "branches to the entry block of its region");
  }
  return true;
}

static inline bool verify_shape_once(HolmVerifier *verifier, const HolmOp *op) {
  HolmOpShape shape = {HOLM_AT(op->info), HOLM_AT(op->attrs), op->num_operands,
                       op->num_results, op->num_regions};
  const char *variant = (const char *)shape.info + op->num_operands;
  HolmOpShape *checked = &verifier->checked[holm_hash_slot(
      variant, shape.attrs, HOLM_NUM_CHECKED_SHAPES)];
  if (checked->info == shape.info && checked->attrs == shape.attrs &&
      checked->num_operands == shape.num_operands &&
      checked->num_results == shape.num_results &&
      checked->num_regions == shape.num_regions)
    return true;
  holm_op_prefetch_later_attrs(op);
  if (!holm_verify_shape(op)) return false;
  *checked = shape;
  return true;
}

static bool fits_parent(const HolmVerifier *verifier, const HolmOp *op) {
  if (!verifier->frames.size) return true;
  const HolmOpHooks *hooks =
      &HOLM_AT(holm_verifier_top(verifier)->op->info)->hooks;
  return !hooks->verify_child || hooks->verify_child(op);
}

static bool verify_on_entry(HolmVerifier *verifier, const HolmOp *op) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  if (!fits_parent(verifier, op) || !holm_verify_uses(verifier, op))
    return false;
  if (op->has_successors && !verify_successors(op)) return false;
  if (!info->is_defined) return true;
  if (info->hooks.verify_symbol_uses)
    HOLM_PUSH(verifier->arena, &verifier->symbol_users, (HolmOp *)op);
  return verify_shape_once(verifier, op) &&
         (!holm_has_structure(op) ||
          holm_verify_structure(op, &verifier->known_pairs)) &&
         (!info->hooks.verify || info->hooks.verify(op));
}

static bool verify_unique_symbols(HolmVerifier *verifier, const HolmOp *table) {
  const HolmBlock *body = table->num_regions ? holm_op_body(table, 0) : NULL;
  for (const HolmOp *op = body ? HOLM_AT(body->first) : NULL; op;
       op = HOLM_AT(op->next)) {
    holm_op_prefetch_in_block(op);
    const HolmAttr *name = holm_symbol_name(op);
    const HolmOp *first =
        name ? holm_symbols_lookup(verifier->symbols, table, name) : op;
    if (first == op) continue;
    holm_op_error(op, "redefines the symbol @%s", holm_attr_as_str(name).data);
    holm_report(holm_heap_owner(op), HOLM_SEVERITY_NOTE,
                holm_op_report_loc(first), "it is first defined here");
    return false;
  }
  return true;
}

static bool verify_on_exit(HolmVerifier *verifier, const HolmOp *op) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  return holm_verify_terminators(op, &verifier->known_pairs) &&
         (!info->hooks.verify_regions || info->hooks.verify_regions(op)) &&
         (!(info->traits & HOLM_TRAIT_SYMBOL_TABLE) ||
          verify_unique_symbols(verifier, op));
}

static inline void enter_block(HolmVerifier *verifier, HolmFrame *frame,
                               const HolmBlock *block) {
  frame->block = block;
  frame->next_op = block ? HOLM_AT(block->first) : NULL;
  if (!block || verifier->role == HOLM_VERIFIER_IS_ALONE ||
      !holm_block_is_long(block))
    return;
  frame->next_op = NULL;
  if (verifier->role == HOLM_VERIFIER_LEADS) {
    holm_verify_long_block(verifier, block);
  } else {
    verifier->has_met_long_block = true;
    verifier->num_errors++;
  }
}

static void open_region(HolmVerifier *verifier, HolmFrame *frame,
                        const HolmRegion *region) {
  uint32_t *bucket = holm_verifier_bucket(verifier, region);
  frame->region = region;
  frame->next_in_bucket = *bucket;
  *bucket = (uint32_t)verifier->frames.size;
  frame->dominance = holm_region_has_many_blocks(region)
                         ? holm_dominance_compute(verifier->arena, region)
                         : NULL;
  enter_block(verifier, frame, HOLM_AT(region->first));
}

static void close_region(HolmVerifier *verifier, const HolmFrame *frame) {
  *holm_verifier_bucket(verifier, frame->region) = frame->next_in_bucket;
}

// Gives up on the isolated op around an error, since more errors there would
// only follow from the first.
static void abandon(HolmVerifier *verifier, const HolmOp *op) {
  verifier->num_errors++;
  while (!(holm_op_traits(op) & HOLM_TRAIT_ISOLATED) && verifier->frames.size) {
    close_region(verifier, holm_verifier_top(verifier));
    op = HOLM_POP(&verifier->frames).op;
  }
}

static void push_frame(HolmVerifier *verifier, const HolmOp *op) {
  uint32_t depth = (uint32_t)verifier->frames.size + 1;
  uint32_t outer = depth > 1 ? holm_verifier_top(verifier)->isolation : 0;
  HolmFrame frame = {
      .op = op,
      .isolation = holm_op_traits(op) & HOLM_TRAIT_ISOLATED ? depth : outer,
      .num_errors_before = verifier->num_errors,
  };
  HOLM_PUSH(verifier->arena, &verifier->frames, frame);
  open_region(verifier, holm_verifier_top(verifier), holm_op_regions(op)[0]);
}

static void enter_op(HolmVerifier *verifier, const HolmOp *op) {
  bool (*verify_regions)(const HolmOp *) =
      HOLM_AT(op->info)->hooks.verify_regions;
  if (!verify_on_entry(verifier, op) ||
      (!op->num_regions && verify_regions && !verify_regions(op))) {
    abandon(verifier, op);
  } else if (op->num_regions) {
    push_frame(verifier, op);
  }
}

static void leave_op(HolmVerifier *verifier) {
  HolmFrame frame = HOLM_POP(&verifier->frames);
  bool inside_is_valid = verifier->num_errors == frame.num_errors_before;
  if (inside_is_valid && !verify_on_exit(verifier, frame.op))
    abandon(verifier, frame.op);
}

// Moves on to the next op to enter, and leaves those that end before it. There
// is none once only `num_outer` frames are left.
static inline const HolmOp *next_op(HolmVerifier *verifier, size_t num_outer) {
  while (verifier->frames.size > num_outer &&
         !(verifier->num_errors && verifier->role != HOLM_VERIFIER_IS_ALONE)) {
    HolmFrame *frame = holm_verifier_top(verifier);
    const HolmOp *op = frame->next_op;
    if (op) {
      frame->next_op = HOLM_AT(op->next);
      holm_op_prefetch_in_walk(op);
      return op;
    }
    if (frame->block && HOLM_AT(frame->block->next)) {
      enter_block(verifier, frame, HOLM_AT(frame->block->next));
      continue;
    }
    close_region(verifier, frame);
    size_t next_region = frame->region->index + 1;
    if (next_region < frame->op->num_regions) {
      open_region(verifier, frame, holm_op_regions(frame->op)[next_region]);
    } else {
      leave_op(verifier);
    }
  }
  return NULL;
}

bool holm_verify_tree(HolmVerifier *verifier, const HolmOp *op) {
  size_t num_outer = verifier->frames.size;
  size_t num_errors = verifier->num_errors;
  for (; op; op = next_op(verifier, num_outer)) enter_op(verifier, op);
  return verifier->num_errors == num_errors;
}

static bool verify_symbol_uses(HolmVerifier *verifier) {
  bool ok = true;
  HolmOpList users = verifier->symbol_users;
  for (size_t i = 0; i < users.size; i++) {
    holm_op_prefetch_in_list(users, i);
    const HolmOp *user = users.data[i];
    ok &=
        HOLM_AT(user->info)->hooks.verify_symbol_uses(user, verifier->symbols);
  }
  return ok;
}

HolmVerifier *holm_verifier_create(const HolmOp *root, HolmVerifierRole role) {
  HolmArena *arena = holm_arena_create();
  HolmVerifier *verifier = HOLM_NEW(arena, HolmVerifier, 1);
  verifier->arena = arena;
  verifier->root = root;
  verifier->role = role;
  verifier->symbols = holm_symbols_create(arena);
  return verifier;
}

static bool verify_module_attrs(const HolmOp *module) {
  const HolmAttr *attrs = holm_op_attrs(module);
  const HolmDialectDef *previous = NULL;
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    const HolmDialectDef *def = holm_dialect_of_attr(
        holm_heap_owner(module), holm_dict_entry(attrs, i).name);
    if (def && def != previous && def->verify_module &&
        !def->verify_module(module))
      return false;
    previous = def;
  }
  return true;
}

static bool verify_as(const HolmOp *op, HolmVerifierRole role) {
  HolmVerifier *verifier = holm_verifier_create(op, role);
  bool ok = holm_verify_tree(verifier, op) && verify_symbol_uses(verifier);
  for (size_t i = 0; i < verifier->num_helpers; i++)
    holm_arena_destroy(verifier->helpers[i]->arena);
  holm_arena_destroy(verifier->arena);
  return ok;
}

// Threads meet ops in no fixed order, so they can only tell that there is
// nothing to report.
static bool is_flawless(const HolmOp *op) {
  HolmWorker *worker = holm_worker(holm_heap_owner(op));
  HolmMuting muting = holm_worker_mute(worker);
  bool ok = verify_as(op, HOLM_VERIFIER_LEADS);
  return !holm_worker_unmute(worker, muting) && ok;
}

bool holm_verify(const HolmOp *op) {
  if (holm_op_is(op, HOLM_MODULE) && !verify_module_attrs(op)) return false;
  HOLM_CHECK_HANDLE(op);
  return (holm_num_threads_for_ops(holm_heap_owner(op)) > 1 &&
          is_flawless(op)) ||
         verify_as(op, HOLM_VERIFIER_IS_ALONE);
}
