// The edits that cleaning up and lifting are made of.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_EDITS_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_EDITS_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Makes each user of `value` that accepts the type of `replacement` use that.
void replace_where_accepted(HolmValue *value, HolmValue *replacement);

// The same, and the other users get a tf.Cast, which goes before `anchor`.
void replace_with_cast(Program *program, HolmValue *value,
                       HolmValue *replacement, HolmOp *anchor);

// Replaces a read with a value, and erases it.
void replace_read(Program *program, HolmOp *read, HolmValue *value);

// These add a read or an assignment before `anchor`, at its location. They copy
// the attributes of `model`, if there is one, except for the device.
HolmValue *add_read(HolmOp *anchor, HolmValue *handle, const HolmType *type,
                    const HolmOp *model);
void add_assignment(HolmOp *anchor, HolmValue *handle, HolmValue *value,
                    const HolmOp *model);

// Adds an op like `op` before it, which takes over its regions and its site.
HolmOp *add_successor(Program *program, HolmOp *op, HolmValueList operands,
                      HolmTypeList result_types);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_EDITS_H_
