// The bytes of a buffer, and the constant that stands for them.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_CONSTANTS_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_CONSTANTS_H_

#include "plugins/formats/tflite/record.h"

// The attribute that holds the bytes of a tfl.external_const.
#define CONSTANT_DATA "tfl.data"

// A few bytes of text can stand for any number of equal elements. A model may
// spell out this many bytes of them.
#define CONSTANT_MAX_REPEATED (INT64_C(3) << 30)

// Whether `bytes` start with `count` elements of a TYPE_. Of handles and
// variants, any bytes do.
bool constant_fits(HolmStr bytes, int64_t code, int64_t count);

// Returns the constant of `type` for bytes that fit it and that last as long as
// the context, or NULL for handles and variants. Complex numbers are spelled as
// TensorFlow spells them only `for_tensorflow`.
const HolmAttr *constant_of_bytes(HolmArena *arena, const HolmType *type,
                                  int64_t code, HolmStr bytes,
                                  bool for_tensorflow);

// The rest return false after an error at `op`, as for an elided constant.

// Equal strings and packed numbers must be spelled out in memory. This adds
// what that takes for `value` to `*spent`, within a limit.
bool constant_spend(const HolmOp *op, const HolmAttr *value, int64_t code,
                    uint64_t *spent);

// Gives the bytes of a buffer for a constant of any kind, whose elements must
// be as wide as those of a TYPE_.
bool constant_bytes(HolmArena *arena, const HolmOp *op, const HolmAttr *value,
                    int64_t code, Cell *bytes);

// Gives the bytes of a constant with numbers of `element_size` bytes.
bool constant_stored_bytes(const HolmOp *op, const HolmAttr *value,
                           size_t element_size, Cell *bytes);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_CONSTANTS_H_
