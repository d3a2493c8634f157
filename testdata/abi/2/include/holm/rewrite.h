// Rewriting: applying patterns, and erasing dead ops, until nothing changes.
//
// A pattern edits the IR with the ordinary functions of holm/ir.h and
// holm/edit.h. The rewriter sees each edit, and looks again at the ops near it.

#ifndef HOLM_REWRITE_H_
#define HOLM_REWRITE_H_

#include "holm/arena.h"
#include "holm/base.h"

HOLM_BEGIN_DECLS

// ## Patterns

// One way to improve an op.
typedef struct HolmPattern {
  // The full name of the ops that it is for. With NULL, all.
  const char *root;
  // Changes nothing if it does not apply to `op`. Otherwise it may make any
  // edit inside the op that the rewriter runs on, and leaves valid IR. An error
  // that it reports ends the run.
  void (*rewrite)(HolmRewriter *rewriter, HolmOp *op);
} HolmPattern;

// Returns a rewriter that does nothing yet. `user` is for its callbacks.
HOLM_API HolmRewriter *holm_rewriter_create(HolmArena *arena, void *user);

// Adds HolmPattern rows. An op's patterns are tried in the order of adding.
HOLM_API void holm_rewriter_add_patterns(HolmRewriter *rewriter,
                                         HolmRows patterns);

// Makes the rewriter try each op's `canonicalize` hook before its patterns.
HOLM_API void holm_rewriter_add_canonical_forms(HolmRewriter *rewriter);

// Makes the rewriter erase each op with no used result for which `may_erase`
// holds. It does not ask about terminators and symbols.
HOLM_API void holm_rewriter_set_dead_op_test(
    HolmRewriter *rewriter, bool (*may_erase)(void *user, const HolmOp *op));

// Rewrites the ops inside `root`, in the order of the text, and then those near
// each edit. Returns false after a diagnostic if a pattern reports an error or
// the patterns never settle. A pattern may not start another run.
HOLM_API bool holm_rewriter_run(HolmRewriter *rewriter, HolmOp *root);

// How often, in all its runs, a pattern or a hook has changed the IR.
HOLM_API size_t holm_rewriter_num_rewrites(const HolmRewriter *rewriter);

// How many dead ops it has erased in all its runs.
HOLM_API size_t holm_rewriter_num_erased(const HolmRewriter *rewriter);

// The `user` that a rewriter was created with.
HOLM_API void *holm_rewriter_user(const HolmRewriter *rewriter);

// Scratch memory for a pattern, which is freed when the pattern returns.
HOLM_API HolmArena *holm_rewriter_arena(HolmRewriter *rewriter);

// ## Regions of several blocks

// A block, and how many others lie on every path from the entry to it.
typedef struct HolmDominatedBlock {
  HolmBlock *block;
  size_t depth;
} HolmDominatedBlock;

// A list of those.
typedef HOLM_LIST(HolmDominatedBlock) HolmDominatorTree;

// Returns the blocks that the entry of `region` reaches, in pre-order of their
// dominator tree. The region must have a block.
HOLM_API HolmDominatorTree holm_region_dominator_tree(HolmArena *arena,
                                                      const HolmRegion *region);

// Erases the blocks that the entry of `region` does not reach, and returns
// their number.
HOLM_API size_t holm_region_erase_unreachable_blocks(HolmRegion *region);

HOLM_END_DECLS

#endif  // HOLM_REWRITE_H_
