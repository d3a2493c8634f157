// Replaces each op with an equal one that always runs before it:
//
//   %a = add %x, %y                      %a = add %x, %y
//   if %p { %b = add %y, %x; use %b }    if %p { use %a }
//
// Blocks are visited down their dominator tree, and an op after its regions.
// Each value has a hash of how it is computed, from which that of an op with
// regions follows without another look inside. The island of a model's node
// stands for the op in it, so that a graph needs no other form.

#include "holm/analyses/calls.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/dead_ops.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/equivalence.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/significant_attrs.h"
#include "plugins/passes/cleanup/cse/merges.h"
#include "plugins/passes/cleanup/cse/rules.h"
#include "plugins/passes/cleanup/cse/weights.h"

// An op that later ones may be replaced by.
typedef struct Candidate {
  HolmOp *op;
  const HolmRegion *enclosure;
  uint64_t moment;  // 0 if it reads nothing.
  uint64_t key;
  struct Candidate *next;  // An earlier one with the same key.
} Candidate;

// An op whose regions are being visited.
typedef struct Frame {
  HolmOp *op;
  size_t next_region;
  HolmDominatorTree blocks;  // Of the current region.
  size_t next_block;
  size_t outer_scopes;  // The number of scopes outside the op.
  HolmOp *next_op;
  const HolmRegion *enclosure;  // No op in it is replaced by one outside.
  uint64_t moment;              // Changes with each block and each write.
  uint64_t contents;            // A hash of the ops so far.
  bool is_in_session_graph;
} Frame;

typedef struct Cse {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmTable *hashes;  // Of values.
  HolmSignificance *significance;
  HolmEquivalence equivalence;
  HolmMap *latest;  // From a key to the latest Candidate in scope.
  HOLM_LIST(Candidate *) candidates;
  HOLM_LIST(size_t) scopes;  // Where each open block's candidates start.
  HOLM_LIST(Frame) frames;
  uint64_t num_fresh;
  HolmWaiting waiting;
  Merges merges;
} Cse;

// Returns a number that stands for something unlike all else.
static uint64_t fresh(Cse *cse) { return holm_hash_add(0, ++cse->num_fresh); }

static uint64_t *hash_slot(Cse *cse, const HolmValue *value) {
  return holm_table_value(cse->hashes, value);
}

static uint64_t hash_value(Cse *cse, const HolmValue *value) {
  uint64_t *hash = hash_slot(cse, value);
  if (!*hash) *hash = fresh(cse);
  return *hash;
}

static uint64_t hash_op(Cse *cse, const HolmOp *op, uint64_t contents) {
  uint64_t hash = holm_hash_add_pointer(contents, holm_op_name(op).data);
  hash = holm_hash_add_pointer(
      hash, holm_significant_attrs(cse->significance, holm_op_attrs(op)));
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    hash = holm_hash_add_pointer(hash, holm_op_result_type(op, i));
  if (holm_op_is_commutative(op)) {
    return holm_hash_add(hash, hash_value(cse, holm_op_operand(op, 0)) +
                                   hash_value(cse, holm_op_operand(op, 1)));
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    hash = holm_hash_add(hash, hash_value(cse, holm_op_operand(op, i)));
  return hash;
}

static bool differ_only_in_labels(void *significance, const HolmAttr *a,
                                  const HolmAttr *b) {
  return holm_significant_attrs(significance, a) ==
         holm_significant_attrs(significance, b);
}

// Returns an op in scope that can replace that of `probe`. If there is none,
// that becomes a candidate.
static HolmOp *find_or_add(Cse *cse, Candidate probe) {
  probe.next = holm_map_get(cse->latest, holm_hash_key(probe.key));
  for (const Candidate *other = probe.next; other; other = other->next) {
    if (other->enclosure == probe.enclosure && other->moment == probe.moment &&
        holm_ops_are_equivalent(&cse->equivalence, probe.op, other->op)) {
      if (holm_op_hand_over_labels(probe.op, other->op)) return other->op;
      break;
    }
  }
  Candidate *candidate = HOLM_NEW(cse->arena, Candidate, 1);
  *candidate = probe;
  holm_map_set(cse->latest, holm_hash_key(probe.key), candidate);
  HOLM_PUSH(cse->arena, &cse->candidates, candidate);
  return NULL;
}

static bool is_model_node(const HolmOp *op) {
  const HolmOp *wrapped = holm_tf_executor_wrapped_op(op);
  return wrapped && holm_node_is_named(wrapped) &&
         !holm_op_num_regions(wrapped);
}

// The order of a graph's text says nothing of when a node reads, and neither
// does that of any form of a graph for sessions.
static Repeatability judge(Cse *cse, const Frame *frame, const HolmOp *op) {
  if (holm_node_is_fed(op) || holm_node_waits(cse->waiting, op))
    return REPEATS_NEVER;
  Repeatability repeats = repeatability_of(cse->arena, cse->effects, op);
  bool is_in_order =
      !frame->is_in_session_graph && holm_op_parent(op) == frame->op;
  return repeats == REPEATS_UNTIL_WRITE && !is_in_order ? REPEATS_NEVER
                                                        : repeats;
}

// Visits an op of the frame's block. `contents` is the hash of its regions.
static void visit(Cse *cse, Frame *frame, HolmOp *node, uint64_t contents) {
  HolmOp *op = is_model_node(node) ? holm_node_op(node) : node;
  Repeatability repeats = judge(cse, frame, op);
  if (repeats == REPEATS_NEVER) {
    if (!holm_effects_is_removable(cse->effects, op))
      frame->moment = fresh(cse);
    frame->contents = fresh(cse);
    return;
  }
  uint64_t moment = repeats == REPEATS_UNTIL_WRITE ? frame->moment : 0;
  uint64_t hash = holm_hash_add(hash_op(cse, op, contents), moment);
  Candidate probe = {op, frame->enclosure, moment,
                     holm_hash_add_pointer(hash, frame->enclosure), NULL};
  const HolmOp *original =
      holm_op_num_results(op) ? find_or_add(cse, probe) : NULL;
  if (original) {
    merges_add(&cse->merges, node,
               op == node ? original : holm_op_parent(original));
    return;
  }
  frame->contents = holm_hash_add(frame->contents, hash);
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    *hash_slot(cse, holm_op_result(node, i)) = holm_hash_add(hash, i);
}

static void close_scopes(Cse *cse, size_t num_kept) {
  while (cse->scopes.size > num_kept) {
    size_t start = HOLM_POP(&cse->scopes);
    while (cse->candidates.size > start) {
      const Candidate *candidate = HOLM_POP(&cse->candidates);
      holm_map_set(cse->latest, holm_hash_key(candidate->key), candidate->next);
    }
  }
}

static void enter_block(Cse *cse, Frame *frame, HolmDominatedBlock next) {
  close_scopes(cse, frame->outer_scopes + next.depth);
  HOLM_PUSH(cse->arena, &cse->scopes, cse->candidates.size);
  frame->next_op = holm_block_first(next.block);
  frame->moment = fresh(cse);
  // The arguments of equal regions must hash alike, unlike those of nested
  // ones.
  uint64_t hash = holm_hash_add(0, cse->scopes.size);
  for (size_t i = 0; i < holm_block_num_args(next.block); i++)
    *hash_slot(cse, holm_block_arg(next.block, i)) = holm_hash_add(hash, i);
}

static void enter_region(Cse *cse, Frame *frame, const HolmRegion *region) {
  if (!is_porous(frame->op)) frame->enclosure = region;
  HolmBlock *entry = holm_region_first(region);
  if (!entry) return;
  if (holm_block_next(entry)) {
    frame->blocks = holm_region_dominator_tree(cse->arena, region);
    frame->next_block = 0;
    frame->contents = fresh(cse);  // Such an op is like no other.
  } else {
    enter_block(cse, frame, (HolmDominatedBlock){entry, 0});
  }
}

// `outer` is the frame around `op`, or else a zeroed one.
static void enter_op(Cse *cse, HolmOp *op, Frame outer) {
  HOLM_PUSH(cse->arena, &cse->frames,
            (Frame){.op = op,
                    .outer_scopes = cse->scopes.size,
                    .enclosure = outer.enclosure,
                    .is_in_session_graph = outer.is_in_session_graph ||
                                           holm_func_is_session_graph(op)});
}

static void leave_op(Cse *cse) {
  Frame done = HOLM_POP(&cse->frames);
  close_scopes(cse, done.outer_scopes);
  if (!cse->frames.size || holm_op_has_trait(done.op, HOLM_TRAIT_ISOLATED))
    merges_finish(&cse->merges);
  if (cse->frames.size)
    visit(cse, &cse->frames.data[cse->frames.size - 1], done.op, done.contents);
}

static void step(Cse *cse) {
  Frame *frame = &cse->frames.data[cse->frames.size - 1];
  HolmOp *op = frame->next_op;
  if (op) {
    frame->next_op = holm_op_next(op);
    if (holm_op_num_regions(op) && !is_model_node(op)) {
      enter_op(cse, op, *frame);
    } else {
      visit(cse, frame, op, 0);
    }
  } else if (frame->next_block < frame->blocks.size) {
    enter_block(cse, frame, frame->blocks.data[frame->next_block++]);
  } else if (frame->next_region < holm_op_num_regions(frame->op)) {
    enter_region(cse, frame, holm_op_region(frame->op, frame->next_region++));
  } else {
    leave_op(cse);
  }
}

static bool has_recursion(const HolmCalls *calls) {
  for (size_t i = 0; i < calls->num_groups; i++) {
    if (calls->groups[i].is_recursive) return true;
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *root) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!effects || !calls) return false;
  // Dead ops go first, since they could make equal regions look different.
  HolmRewriter *rewriter = holm_dead_ops_rewriter(arena, effects, NULL);
  if (!holm_rewriter_run(rewriter, root)) return false;

  Cse cse = {
      .arena = arena,
      .effects = effects,
      .hashes = holm_table_create(arena, sizeof(uint64_t)),
      .significance = holm_significance_create(holm_op_context(root), arena),
      .equivalence = holm_equivalence_create(arena),
      .latest = holm_map_create(arena),
      .waiting = holm_waiting_create(arena),
      .merges = {.arena = arena}};
  cse.equivalence.allows_swaps = true;
  cse.equivalence.attrs_agree = differ_only_in_labels;
  cse.equivalence.user = cse.significance;
  enter_op(&cse, root, (Frame){0});
  while (cse.frames.size) step(&cse);
  share_buffers(arena, cse.significance, root);
  // The functions of a cycle that is now broken no longer share their effects.
  if (holm_rewriter_num_erased(rewriter) && has_recursion(calls))
    holm_pass_repeat(pass);
  holm_pass_add_statistic(pass, "ops-merged", cse.merges.count);
  holm_pass_add_statistic(pass, "ops-erased",
                          holm_rewriter_num_erased(rewriter));
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"ops-merged", "Ops that were replaced by an equal one"},
    {"ops-erased", "Dead ops that were erased"},
};

HOLM_PASS_PLUGIN(.name = "cse", .summary = "Merge ops that compute the same",
                 .needs = "analysis:" HOLM_CALLS " analysis:" HOLM_EFFECTS,
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
