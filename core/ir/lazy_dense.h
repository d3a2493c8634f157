// A large constant that can be computed is *lazy*: its bytes are stored only if
// somebody asks for them all at once. So is one that a source spells in the
// very digits that the printer would write. Most runs then never touch a
// model's weights but to check and copy them.
//
// Equal constants must still be one node. So each large one is noted under its
// type and its first bytes, and only the first under such a key may be lazy.

#ifndef HOLM_CORE_IR_LAZY_DENSE_H_
#define HOLM_CORE_IR_LAZY_DENSE_H_

#include "core/ir/node.h"

HOLM_BEGIN_DECLS

// The extra of a dense node whose elements lie outside it.
enum { HOLM_DENSE_BORROWED = 1, HOLM_DENSE_LAZY };

// The bytes of the smallest constant that may be lazy.
enum { HOLM_LARGE_CONSTANT = 64 << 10 };

// The constant for upper-case digits that last as long as the context, and give
// every element of `type`. NULL if they have to be decoded now.
const HolmAttr *holm_attr_dense_lazy(const HolmType *type, HolmStr digits);

// The lazy constant with this content, or NULL. It allocates nothing.
const HolmAttr *holm_lazy_dense_find(const HolmType *type, HolmStr bytes);

// Keeps a large constant that is not lazy from getting a lazy twin.
void holm_lazy_dense_note_other(const HolmType *type, HolmStr bytes);

static inline bool holm_attr_is_lazy(const HolmAttr *attr) {
  return holm_node_kind(&attr->node) == HOLM_ATTR_DENSE &&
         holm_node_extra(&attr->node) == HOLM_DENSE_LAZY;
}

// For a lazy constant, which is never a splat. It has no digits unless a source
// spells it.
HolmStr holm_lazy_dense_digits(const HolmAttr *attr);
HolmStr holm_lazy_dense_bytes(const HolmAttr *attr);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_LAZY_DENSE_H_
