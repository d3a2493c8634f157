// Tensor records, and the types and attributes that stand for them.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_TENSORS_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_TENSORS_H_

#include "plugins/formats/tflite/kept.h"

// The element type for a TYPE_ value, and the reverse, which gives -1 for a
// type that no tensor of a model can have.
const HolmType *tensor_element_of_code(HolmContext *context, int64_t code);
int tensor_code_of_element(const HolmType *element);

// The bytes in one element. It is 0 for strings, handles and variants, and for
// numbers of which several share a byte. The next gives the bits in one of
// those, and 0 for any other.
size_t tensor_element_size(int64_t code);
size_t tensor_packed_bits(int64_t code);

// The details of a tensor's quantization if they name other tensors, which is
// in the slots BLOCKWISE_QUANTIZATION_SCALES and _ZERO_POINTS. Otherwise NULL.
Record *tensor_scale_indices(const Record *tensor);

// How to read the type of a tensor.
typedef struct Reading {
  bool is_constant;
  bool is_narrow;        // If quantized to 8 bits, it lacks the lowest value.
  bool is_intermediate;  // Its range is part of its type.
  // If quantized, the bits of each element in place of its type's, or 0.
  uint32_t storage_width;
} Reading;

// A quantization that no type can express is left out.
const HolmType *tensor_type(const Scope *scope, const Record *tensor,
                            Reading reading);

// Whether the file gives the tensor zero points.
bool tensor_is_quantized(const Record *tensor);

// These return a record without a name or a buffer, or NULL after an error at
// `op`. For a value, that op defines it or is its function.
Record *tensor_of_type(const Scope *scope, const HolmOp *op,
                       const HolmType *type);
Record *tensor_of_value(const Scope *scope, const HolmOp *op,
                        const HolmValue *value);

// The attributes of the statistics op for a tensor with a range, or else NULL;
// and the reverse.
const HolmAttr *tensor_statistics(const Scope *scope, const Record *tensor);
void tensor_set_range(const Scope *scope, Record *tensor,
                      const HolmOp *statistics);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_TENSORS_H_
