// How the elements of tensor constants are stored.

#ifndef HOLM_CORE_IR_DENSE_H_
#define HOLM_CORE_IR_DENSE_H_

#include "core/ir/node.h"

HOLM_BEGIN_DECLS

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Constants are stored, and written as hex, in little-endian order."
#endif

// The data of a dense resource, which follows the ops in a text.
typedef struct HolmBlob {
  const HolmAttr *name;
  const HolmAttr *content;  // NULL if there is none, as for an elided constant.
} HolmBlob;

// A blob's content starts with its alignment.
enum { HOLM_BLOB_HEADER_SIZE = 4 };

// The bytes in one element of this type, or 0 if Holm has no such constants.
size_t holm_element_size(const HolmType *type);

// Reads one number of `size` bytes, at most 8.
static inline uint64_t holm_load_bits(const char *bytes, size_t size) {
  uint64_t bits = 0;
  // The usual sizes are spelled out so that each becomes one load.
  if (size == 4) {
    memcpy(&bits, bytes, 4);
  } else if (size == 8) {
    memcpy(&bits, bytes, 8);
  } else {
    memcpy(&bits, bytes, size);
  }
  return bits;
}

// The value of the low bits of `bits` as an integer of `type`.
int64_t holm_extend_integer(const HolmType *type, uint64_t bits);

// Whether the elements of a constant of `type` fill whole bytes, so that any
// bytes can stand as they are.
bool holm_dense_keeps_bytes(const HolmType *type);

// Whether `bytes` are their first `period` over and over, which makes them
// equal to themselves when shifted by as many.
static inline bool holm_repeats(HolmStr bytes, size_t period) {
  return bytes.size >= period &&
         memcmp(bytes.data, bytes.data + period, bytes.size - period) == 0;
}

// Interns the dense attribute whose `size` bytes were written to the room from
// holm_node_begin.
const HolmAttr *holm_dense_finish(const HolmType *type, char *data,
                                  size_t size);

// Whether a dense attribute has elements, all of them equal. This reads them up
// to the first that differs.
bool holm_dense_is_splat(const HolmAttr *attr);

const HolmAttr *holm_attr_dense_resource(const HolmType *type,
                                         const HolmBlob *blob);
const HolmBlob *holm_attr_blob(const HolmAttr *attr);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_DENSE_H_
