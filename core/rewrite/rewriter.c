// Takes ops from a worklist, and erases or rewrites each.

#include "core/ir/handles.h"
#include "core/rewrite/worklist.h"
#include "core/support/rows.h"
#include "holm/rewrite.h"

// Patterns are taken not to settle after this many rewrites, and this many more
// for each op, operand and result of the input.
enum { BASE_BUDGET = 100000, BUDGET_PER_PART = 16 };

typedef void (*Rewrite)(HolmRewriter *rewriter, HolmOp *op);
typedef HOLM_LIST(Rewrite) RewriteList;

struct HolmRewriter {
  HolmArena *arena;
  void *user;
  HOLM_LIST(HolmPattern) patterns;
  bool uses_canonical_forms;
  bool (*may_erase)(void *user, const HolmOp *op);
  HolmArena *scratch;  // Made when first asked for.
  bool is_scratch_used;
  size_t num_rewrites;
  size_t num_erased;
};

// What is tried on the ops of one name.
typedef struct Plan {
  const HolmOpInfo *info;
  RewriteList rewrites;
} Plan;

enum { NUM_RECENT_PLANS = 64 };

typedef struct Run {
  HolmRewriter *rewriter;
  HolmArena *arena;
  HolmWorklist *worklist;
  HolmMap *plans;  // For each HolmOpInfo.
  size_t budget;
  const Plan *recent[NUM_RECENT_PLANS];
} Run;

HolmRewriter *holm_rewriter_create(HolmArena *arena, void *user) {
  HolmRewriter *rewriter = HOLM_NEW(arena, HolmRewriter, 1);
  *rewriter = (HolmRewriter){.arena = arena, .user = user};
  return rewriter;
}

void holm_rewriter_add_patterns(HolmRewriter *rewriter, HolmRows patterns) {
  for (size_t i = 0; i < patterns.count; i++) {
    HolmPattern pattern;
    holm_descriptor_read(&pattern, sizeof pattern, holm_rows_at(patterns, i),
                         patterns.row_size);
    HOLM_CHECK(pattern.rewrite, "each pattern needs a function to rewrite");
    HOLM_PUSH(rewriter->arena, &rewriter->patterns, pattern);
  }
}

void holm_rewriter_add_canonical_forms(HolmRewriter *rewriter) {
  rewriter->uses_canonical_forms = true;
}

void holm_rewriter_set_dead_op_test(HolmRewriter *rewriter,
                                    bool (*may_erase)(void *user,
                                                      const HolmOp *op)) {
  rewriter->may_erase = may_erase;
}

size_t holm_rewriter_num_rewrites(const HolmRewriter *rewriter) {
  return rewriter->num_rewrites;
}

size_t holm_rewriter_num_erased(const HolmRewriter *rewriter) {
  return rewriter->num_erased;
}

void *holm_rewriter_user(const HolmRewriter *rewriter) {
  return rewriter->user;
}

static void destroy_arena(void *arena) { holm_arena_destroy(arena); }

HolmArena *holm_rewriter_arena(HolmRewriter *rewriter) {
  if (!rewriter->scratch) {
    rewriter->scratch = holm_arena_create();
    holm_arena_defer(rewriter->arena, destroy_arena, rewriter->scratch);
  }
  rewriter->is_scratch_used = true;
  return rewriter->scratch;
}

static bool is_dead(const HolmRewriter *rewriter, const HolmOp *op) {
  if (!rewriter->may_erase || op->has_successors ||
      holm_op_traits(op) & (HOLM_TRAIT_TERMINATOR | HOLM_TRAIT_SYMBOL))
    return false;
  for (size_t i = 0; i < op->num_results; i++) {
    if (HOLM_AT(holm_op_result_at(op, i)->first_use)) return false;
  }
  return rewriter->may_erase(rewriter->user, op);
}

static const Plan *find_plan(Run *run, const HolmOpInfo *info) {
  Plan *plan = holm_map_get(run->plans, info);
  if (plan) return plan;
  plan = HOLM_NEW(run->arena, Plan, 1);
  plan->info = info;
  holm_map_set(run->plans, info, plan);

  RewriteList *list = &plan->rewrites;
  const HolmRewriter *rewriter = run->rewriter;
  if (rewriter->uses_canonical_forms && info->hooks.canonicalize)
    HOLM_PUSH(run->arena, list, info->hooks.canonicalize);
  for (size_t i = 0; i < rewriter->patterns.size; i++) {
    const HolmPattern *pattern = &rewriter->patterns.data[i];
    if (!pattern->root || holm_str_is(info->name, pattern->root))
      HOLM_PUSH(run->arena, list, pattern->rewrite);
  }
  return plan;
}

static const RewriteList *rewrites_for(Run *run, const HolmOpInfo *info) {
  const Plan **recent = &run->recent[info->key.hash % NUM_RECENT_PLANS];
  if (!*recent || (*recent)->info != info) *recent = find_plan(run, info);
  return &(*recent)->rewrites;
}

// Counts a rewrite of the op that was taken last, which was called `name`.
static bool spend(Run *run, HolmContext *context, HolmStr name, HolmLoc loc) {
  run->rewriter->num_rewrites++;
  const HolmOp *op = holm_worklist_put_back(run->worklist);
  return --run->budget ||
         holm_error(context, op ? holm_op_report_loc(op) : loc,
                    "'%.*s' is still being rewritten, long after the patterns "
                    "should have settled; look for one that always applies, or "
                    "for two that undo each other",
                    HOLM_STR_ARG(name));
}

// Tries an op's rewrites until one changes the IR.
static bool rewrite(Run *run, HolmOp *op) {
  HolmRewriter *rewriter = run->rewriter;
  const HolmOpInfo *info = HOLM_AT(op->info);
  HolmContext *context = info->context;
  HolmLoc loc = op->loc;
  uint64_t epoch = holm_worker(context)->epoch;
  uint64_t num_errors = holm_worker(context)->num_errors;
  const RewriteList *list = rewrites_for(run, info);
  for (size_t i = 0; i < list->size; i++) {
    list->data[i](rewriter, op);
    if (rewriter->is_scratch_used) holm_arena_reset(rewriter->scratch);
    rewriter->is_scratch_used = false;
    if (holm_worker(context)->num_errors != num_errors) return false;
    if (holm_worker(context)->epoch != epoch)
      return spend(run, context, info->name, loc);
  }
  return true;
}

static bool drain(Run *run) {
  for (HolmOp *op; (op = holm_worklist_take(run->worklist));) {
    if (is_dead(run->rewriter, op)) {
      holm_op_erase(op);
      run->rewriter->num_erased++;
    } else if (!rewrite(run, op)) {
      return false;
    }
  }
  return true;
}

// Each is checked once, when its dialect is in use or is not to be had.
static bool check_roots(const HolmRewriter *rewriter, HolmContext *context) {
  HOLM_LOCK_CONTEXT(context);
  for (size_t i = 0; i < rewriter->patterns.size; i++) {
    const char *root = rewriter->patterns.data[i].root;
    if (!root || holm_map_get(context->checked_roots, root)) continue;
    if (!holm_dialect_is_dormant(context, holm_str(root)) &&
        !holm_context_check_op_name(context, root, "a pattern is for"))
      return false;
    holm_map_set(context->checked_roots, root, context);
  }
  return true;
}

bool holm_rewriter_run(HolmRewriter *rewriter, HolmOp *root) {
  HOLM_CHECK_HANDLE(root);
  if (!check_roots(rewriter, holm_heap_owner(root))) return false;
  HolmArena *arena = holm_arena_create();
  HolmWorklist *worklist = holm_worklist_open(arena, root);
  Run run = {.rewriter = rewriter,
             .arena = arena,
             .worklist = worklist,
             .plans = holm_map_create(arena),
             .budget = BASE_BUDGET +
                       BUDGET_PER_PART * holm_worklist_initial_size(worklist)};
  bool ok = drain(&run);
  holm_worklist_close(worklist);
  holm_arena_destroy(arena);
  return ok;
}
