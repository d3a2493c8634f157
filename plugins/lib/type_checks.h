// Checks that the verifiers of several dialects make. Each reports at `op`.

#ifndef HOLM_PLUGINS_LIB_TYPE_CHECKS_H_
#define HOLM_PLUGINS_LIB_TYPE_CHECKS_H_

#include "holm/plugin.h"

// A view of the types of some operands, results or arguments, or of a list.
typedef struct Types {
  const char *label;  // What a message calls them, in the plural.
  size_t size;
  size_t first;
  const void *owner;
  const HolmType *(*at)(const void *owner, size_t index);
} Types;

Types types_of_operands(const char *label, const HolmOp *op);
Types types_of_results(const char *label, const HolmOp *op);
Types types_of_args(const char *label, const HolmBlock *block);
Types types_of_list(const char *label, HolmTypeList list);

// The operands of the op that ends `block`.
Types types_yielded(const char *label, const HolmBlock *block);

static inline Types types_slice(Types types, size_t first, size_t size) {
  types.first += first;
  types.size = size;
  return types;
}

static inline const HolmType *types_at(Types types, size_t index) {
  return types.at(types.owner, types.first + index);
}

typedef bool (*TypeRelation)(const HolmType *a, const HolmType *b);

bool types_equal(const HolmType *a, const HolmType *b);

// That there are as many of `a` as of `b`, and that each pair is related.
bool check_types(const HolmOp *op, Types a, Types b, TypeRelation relation);

// That all are of the dialect type `name`.
bool check_all_are(const HolmOp *op, Types types, const char *name);

bool check_all_are_tensors(const HolmOp *op, Types types);

// That `type`, which a message calls `what`, is a tensor of signless integers
// of `width` bits.
bool check_integer_tensor(const HolmOp *op, const char *what,
                          const HolmType *type, uint32_t width);

// The function that `ref`, an attribute of `op`, names. Returns NULL after
// reporting that there is none.
HolmOp *check_callee(const HolmOp *op, HolmSymbols *symbols,
                     const HolmAttr *ref);

#endif  // HOLM_PLUGINS_LIB_TYPE_CHECKS_H_
