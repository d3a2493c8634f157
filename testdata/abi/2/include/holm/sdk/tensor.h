// Tensors in memory, for computing with. Unlike a constant of the IR, one is
// freed with its arena.

#ifndef HOLM_SDK_TENSOR_H_
#define HOLM_SDK_TENSOR_H_

#include "holm/sdk/shape.h"

HOLM_BEGIN_DECLS

// What the elements of a tensor are.
typedef enum HolmElementKind {
  HOLM_ELEMENT_OTHER,  // No tensor has these.
  HOLM_ELEMENT_BOOL,
  HOLM_ELEMENT_SIGNED,
  HOLM_ELEMENT_UNSIGNED,
  HOLM_ELEMENT_FLOAT,  // Of 32 or 64 bits.
  HOLM_ELEMENT_HALF,
  HOLM_ELEMENT_BFLOAT,
  HOLM_ELEMENT_COMPLEX,
  HOLM_ELEMENT_STRING,  // Each is a HolmStr.
} HolmElementKind;

// A tensor of a static shape. Its elements are in row-major order, and need not
// be aligned. Only the one who created it may write them.
typedef struct HolmTensor {
  const HolmType *element;
  HolmShape shape;
  size_t count;  // Of the elements that it stands for.
  char *data;
  HolmElementKind kind;
  uint8_t element_size;
  bool is_splat;  // It stores one element, which stands for all.
} HolmTensor;

// The kind of an element type.
HolmElementKind holm_element_kind(const HolmType *element);

// Gives a tensor of that type without its `data`. Returns false if the shape is
// not static, or no tensor has such elements.
bool holm_tensor_describe(const HolmType *element, HolmShape shape,
                          HolmTensor *tensor);

// Gives such a tensor zeroed data, and a shape of its own.
void holm_tensor_allocate(HolmArena *arena, HolmTensor *tensor);

// How many elements a tensor stores.
static inline size_t holm_tensor_num_stored(const HolmTensor *tensor) {
  return tensor->is_splat ? 1 : tensor->count;
}

// The bytes that a tensor stores, not counting those that strings point to.
static inline size_t holm_tensor_num_bytes(const HolmTensor *tensor) {
  return holm_tensor_num_stored(tensor) * tensor->element_size;
}

// Gives a view of a dense attribute, which may be NULL. Returns false for any
// other, and for elements that no tensor has.
bool holm_tensor_of_attr(HolmArena *arena, const HolmAttr *attr,
                         HolmTensor *tensor);

// Returns the dense attribute with the same elements.
const HolmAttr *holm_tensor_to_attr(const HolmTensor *tensor);

// Whether the elements are integers, and whether they are real floats.
static inline bool holm_tensor_is_integer(const HolmTensor *tensor) {
  return tensor->kind == HOLM_ELEMENT_SIGNED ||
         tensor->kind == HOLM_ELEMENT_UNSIGNED;
}
static inline bool holm_tensor_is_float(const HolmTensor *tensor) {
  return tensor->kind >= HOLM_ELEMENT_FLOAT &&
         tensor->kind <= HOLM_ELEMENT_BFLOAT;
}

// The address of an element.
static inline char *holm_tensor_at(const HolmTensor *tensor, size_t index) {
  return tensor->data + (tensor->is_splat ? 0 : index * tensor->element_size);
}

// An element of integers or booleans. One of ui64 keeps its bits.
int64_t holm_tensor_int(const HolmTensor *tensor, size_t index);

// Any element but a string, as a double. Of a complex one it is the real part.
double holm_tensor_real(const HolmTensor *tensor, size_t index);

// The imaginary part of an element, which is 0 unless that is complex.
double holm_tensor_imag(const HolmTensor *tensor, size_t index);

// An element of strings.
HolmStr holm_tensor_string(const HolmTensor *tensor, size_t index);

// Sets an element of integers to the low bits of `value`, or one of booleans.
void holm_tensor_set_int(HolmTensor *tensor, size_t index, int64_t value);

// Sets an element of floats to the nearest value, or the real part of a complex
// one. A 16-bit float is rounded by way of a 32-bit one, as in TensorFlow.
void holm_tensor_set_real(HolmTensor *tensor, size_t index, double value);

// Sets the imaginary part of a complex element.
void holm_tensor_set_imag(HolmTensor *tensor, size_t index, double value);

// Sets an element of strings, whose bytes must last as long as the tensor.
void holm_tensor_set_string(HolmTensor *tensor, size_t index, HolmStr value);

// Copies `count` elements between tensors of one element type.
void holm_tensor_copy(HolmTensor *to, size_t to_index, const HolmTensor *from,
                      size_t from_index, size_t count);

HOLM_END_DECLS

#endif  // HOLM_SDK_TENSOR_H_
