// Decides which variables can leave an op: those whose reads can go before it,
// and whose assignments after it, without passing an access that conflicts.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_VARIABLES_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_VARIABLES_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// The plain reads and assignments through one handle, directly in an op.
typedef struct Variable {
  HolmValue *handle;  // NULL if there is none of those.
  bool stays;
  const HolmOp *last_read;
  const HolmOp *first_assignment;
  size_t num_assignments;  // At most one in each region, unless it stays.
  uint32_t last_assigning_region;
  const HolmType *first_type;
  const HolmType *refined_type;

  // For the rewrite: the value on entry, and at the end of one region.
  HolmValue *initial;
  HolmValue *final;
} Variable;

typedef HOLM_LIST(Variable *) VariableList;

// Returns a variable for each handle, by first use, and links the accesses to
// them. A variable stays if an op takes its handle other than to read or
// assign, or if its values cannot be of one type.
VariableList variables_find(Program *program, AccessList accesses);

// Adds the type of a value to what is known. A conflict makes it stay.
void variable_refine(Variable *variable, const HolmType *type);

// Makes each variable stay that could not move safely. Two that may alias are
// both assigned after the op only with HOLM_FLOW_WRAPPER, and then in their old
// order.
void variables_hold_back(Program *program, AccessList accesses,
                         HolmFlowKind flow);

// Whether an access is to be lifted.
static inline bool access_moves(const Access *access) {
  return access->variable && !access->variable->stays;
}

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_VARIABLES_H_
