// Which functions each op runs, and which of them may change their signatures.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_FUNCTIONS_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_FUNCTIONS_H_

#include "holm/dialects/tf.h"

typedef struct Functions Functions;

// The position of a tf.While's functions among its callees.
enum { LOOP_COND, LOOP_BODY };

// Whether the gradient of `op` is code that takes its operands and results by
// position.
static inline bool has_custom_gradient(const HolmOp *op) {
  return holm_op_attr(op, "_gradient_op_type") != NULL;
}

Functions *functions_index(HolmArena *arena, HolmOp *module);

// The functions of a tf.While, a tf.If, a tf.Case or a call. Each is one block
// that returns, and takes what the op hands it. Empty for any other op, and for
// one that cannot be followed into its functions.
HolmOpList functions_run_by(Functions *functions, const HolmOp *op);

// Whether anything but such ops may run `func`, or relies on its signature.
bool functions_is_fixed(Functions *functions, const HolmOp *func);

// The op that the analyses know in place of `op`, which may be in a copy.
const HolmOp *functions_original(Functions *functions, const HolmOp *op);

// Gives each tf.While private copies of the functions that it shares, or that
// are fixed. Copying stops when the module has grown a few times over.
void functions_unshare(Functions *functions);

// Records which arguments and results a function is about to lose.
void functions_note_loss(Functions *functions, const HolmOp *func,
                         const bool *arguments, const bool *results);

// Erases each copy that lost the same as its original, or as an earlier copy.
// Returns the number of those that stay.
size_t functions_merge_copies(Functions *functions);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_FUNCTIONS_H_
