// Tensor constants whose bytes are *computed* when they are needed, and ways to
// read any constant that do not make it store them, as holm_attr_bytes does.

#ifndef HOLM_COMPUTED_H_
#define HOLM_COMPUTED_H_

#include "holm/attr.h"
#include "holm/text.h"

HOLM_BEGIN_DECLS

// Writes to `out` the `size` bytes that a constant has at `offset`, which are
// whole elements. It must give the same each time, on any thread, and may make
// no type or attribute. `out` is aligned to 8 bytes.
typedef void HolmCompute(const void *recipe, size_t offset, size_t size,
                         char *out);

// Returns the very constant that holm_attr_dense gives for all those bytes, but
// a large one keeps only a copy of `recipe`. What that points to must last as
// long as the context. Returns NULL if `type` can have no such constant.
HOLM_API const HolmAttr *holm_attr_dense_computed(const HolmType *type,
                                                  HolmCompute *compute,
                                                  HolmStr recipe);

// The size of holm_attr_bytes.
HOLM_GETTER size_t holm_attr_num_bytes(const HolmAttr *attr);

// The start of holm_attr_bytes: all of them, or at least 1024.
HOLM_GETTER HolmStr holm_attr_first_bytes(const HolmAttr *attr);

// Gives holm_attr_bytes to `sink` in pieces. Returns false once the sink does.
HOLM_API bool holm_attr_write_bytes(const HolmAttr *attr, HolmSink sink);

HOLM_END_DECLS

#endif  // HOLM_COMPUTED_H_
