// Edits that many passes make, each built from the steps in holm/ir.h.

#ifndef HOLM_EDIT_H_
#define HOLM_EDIT_H_

#include "holm/ir.h"

HOLM_BEGIN_DECLS

// Creates an op just before `anchor`, as holm_op_create does.
HOLM_API HolmOp *holm_op_create_before(HolmOp *anchor, const HolmOpSpec *spec);

// The same for an op with one region, whatever `spec` says of regions. The one
// block there holds only `terminator`. After a diagnostic nothing has changed.
HOLM_API HolmOp *holm_op_create_with_body(HolmOp *anchor,
                                          const HolmOpSpec *spec,
                                          const HolmOpSpec *terminator);

// Creates an op just before `op` that is like it but for its operands and
// results, and moves the blocks of its regions there. The caller then hands
// over the uses of `op`, and erases it. It must have no successors.
HOLM_API HolmOp *holm_op_recreate(HolmOp *op, HolmValueList operands,
                                  HolmTypeList result_types);

// Makes the uses of each of the first results of `op` use the value at its
// position in `values`, and erases the op. Its other results must be unused.
HOLM_API void holm_op_replace(HolmOp *op, HolmValueList values);

// Makes the uses of each result of `op` use the result of `other` at its
// position, and erases `op`. `other` may have more results, but not fewer.
HOLM_API void holm_op_replace_with(HolmOp *op, const HolmOp *other);

// Puts all ops of `block` but the one that ends it just before `anchor`, which
// is in another block.
HOLM_API void holm_block_move_ops_before(HolmBlock *block, HolmOp *anchor);

// Replaces `op` with the ops in one of its regions, and its first results with
// the operands of that region's terminator. The region must be one block whose
// arguments are unused, and the other results must be unused.
HOLM_API void holm_op_dissolve(HolmOp *op, size_t region);

// The op that holm_ops_wrap makes.
typedef struct HolmWrapper {
  const char *name;
  const char *terminator;
  HolmLoc loc;  // Of both.
  HolmValueList operands;
  const HolmAttr *attrs;       // A dictionary, or NULL.
  const HolmType *token_type;  // Of one more result after the others, or NULL.
  bool returns_all;            // Also the results that nothing outside uses.
  void *reserved[2];           // Zero. A later release may give them a meaning.
} HolmWrapper;

// Creates an op just before `anchor`, which may be one of `members`, and moves
// the members in order into its one block. It returns those of their results
// that are used outside it, and takes over those uses. Returns NULL after a
// diagnostic.
HOLM_API HolmOp *holm_ops_wrap(HolmOpList members, HolmOp *anchor,
                               const HolmWrapper *wrapper);

// Whether anything uses a result of `op`.
HOLM_GETTER bool holm_op_is_used(const HolmOp *op);

// The op in `block` that is `op` or holds it at any depth, or NULL.
HOLM_GETTER HolmOp *holm_op_ancestor_in(const HolmOp *op,
                                        const HolmBlock *block);

// Appends to `producers`, for each operand of `op` and of the ops in it, the
// other op in the block of `op` whose result it is, if there is one. An op can
// appear several times.
HOLM_API void holm_op_collect_producers(HolmArena *arena, HolmOp *op,
                                        HolmOpList *producers);

HOLM_END_DECLS

#endif  // HOLM_EDIT_H_
