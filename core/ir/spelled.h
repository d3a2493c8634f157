// A large constant that a source spells in the very digits that the printer
// would write is left there, and decoded only if somebody asks for its bytes.
// Most runs then never touch a model's weights but to check and copy them.
//
// Equal constants must still be one node. So each large one is noted under its
// type and its first bytes, and only the first under such a key may be spelled.

#ifndef HOLM_CORE_IR_SPELLED_H_
#define HOLM_CORE_IR_SPELLED_H_

#include "core/ir/node.h"

HOLM_BEGIN_DECLS

// The extra of a dense node whose elements lie outside it.
enum { HOLM_DENSE_BORROWED = 1, HOLM_DENSE_SPELLED };

// The bytes of the smallest constant that may be spelled.
enum { HOLM_LARGE_CONSTANT = 64 << 10 };

// The constant for upper-case digits that last as long as the context, and give
// every element of `type`. NULL if they have to be decoded now.
const HolmAttr *holm_attr_dense_spelled(const HolmType *type, HolmStr digits);

// The spelled constant with this content, or NULL. It allocates nothing.
const HolmAttr *holm_spelled_find(const HolmType *type, HolmStr bytes);

// Keeps a large constant that is not spelled from getting a spelled twin.
void holm_spelled_note_other(const HolmType *type, HolmStr bytes);

static inline bool holm_attr_is_spelled(const HolmAttr *attr) {
  return holm_node_kind(&attr->node) == HOLM_ATTR_DENSE &&
         holm_node_extra(&attr->node) == HOLM_DENSE_SPELLED;
}

// For a spelled constant, which is never a splat.
HolmStr holm_spelled_digits(const HolmAttr *attr);
HolmStr holm_spelled_bytes(const HolmAttr *attr);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_SPELLED_H_
