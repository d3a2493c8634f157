// Which operands belong to each input, and which results to each output.

#ifndef HOLM_PLUGINS_SDK_SIGNATURE_GROUPS_H_
#define HOLM_PLUGINS_SDK_SIGNATURE_GROUPS_H_

#include "holm/sdk/signature.h"

// Group i has the values from starts[i] up to starts[i + 1].
typedef struct HolmTfGroups {
  size_t starts[HOLM_TF_MAX_SIGNATURE_ITEMS + 1];
} HolmTfGroups;

// The number of values that a count or a list of types asks for, or -1.
int64_t holm_tf_size_in(const HolmTfAttrDef *def, const HolmAttr *value);

// Divides `total` values among `args`, by the sizes that `attrs` gives, in its
// entry `segments` or otherwise. Those without one get equal shares of the
// rest. Returns false if that does not work out.
bool holm_tf_divide(HolmTfArgs args, size_t total, const HolmAttr *attrs,
                    const char *segments, HolmTfGroups *groups);

// The same for the operands or the results of an op.
static inline bool holm_tf_divide_op(const HolmTfSignature *signature,
                                     const HolmOp *op, bool of_results,
                                     HolmTfGroups *groups) {
  const HolmAttr *attrs = holm_op_attrs(op);
  return of_results
             ? holm_tf_divide(signature->outputs, holm_op_num_results(op),
                              attrs, HOLM_RESULT_SEGMENTS, groups)
             : holm_tf_divide(signature->inputs, holm_op_num_operands(op),
                              attrs, HOLM_OPERAND_SEGMENTS, groups);
}

#endif  // HOLM_PLUGINS_SDK_SIGNATURE_GROUPS_H_
