// Gives the callees of an op new signatures, without disturbing other callers.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_SIGNATURES_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_SIGNATURES_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// What becomes of a parameter. A zeroed one stays as it is.
typedef struct ParameterChange {
  bool is_dropped;
  // If set, it is given the variable's value, not a handle.
  const HolmType *value_type;
} ParameterChange;

// Where a new result comes from: an old result, or the value that the variable
// of a parameter has in the end.
typedef struct ResultSource {
  bool is_variable;
  size_t index;
} ResultSource;

typedef struct Signature {
  ParameterChange *parameters;
  size_t num_parameters;
  HOLM_LIST(ResultSource) results;
} Signature;

// Returns a signature that keeps the arguments of `op` and has no results yet.
Signature signature_create(Program *program, const HolmOp *op);

// Makes `op` name callees with that signature. A loop's condition keeps its
// result. The op's operands and results are left for the caller to change.
//
// A branch or a loop function that nothing else names is changed in place.
// Other functions are copied, once for each signature.
void signature_apply(Program *program, HolmOp *op, const Signature *signature);

// Makes the type of a function that of its arguments and of what it returns.
void signature_refresh(Program *program, const Function *function);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_SIGNATURES_H_
