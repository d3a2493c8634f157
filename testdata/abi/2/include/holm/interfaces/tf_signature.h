// The interface that says what a TensorFlow op takes and gives. A plugin gives
// a row for a custom op, in the words of the op's REGISTER_OP:
//
//   {"Clip", .inputs = "x: T", .outputs = "y: T", .is_pure = true,
//    .attributes = "T: {float, half}; limit: float = 6"}
//
// To read a signature, use holm/sdk/signature.h.

#ifndef HOLM_INTERFACES_TF_SIGNATURE_H_
#define HOLM_INTERFACES_TF_SIGNATURE_H_

#include "holm/plugin.h"

// The name of the interface.
#define HOLM_TF_SIGNATURE "tf-signature.v1"

// A row. The items of each string are separated by `;`, and NULL has none.
typedef struct HolmTfSignatureDef {
  const char *ops;
  // Each is `name: TYPE`, `name: N * TYPE` or `name: Ref(TYPE)`. TYPE is a data
  // type such as `int32`, or an attribute that holds a type or a list of them.
  const char *inputs;
  const char *outputs;
  // Each is `name: KIND`, then perhaps `>= MINIMUM`, then perhaps `= DEFAULT`.
  // KIND is string, int, float, bool, type, shape, tensor, func, list(KIND), or
  // the allowed values: `{'SAME', 'VALID'}`, `{float, int32}`, numbertype,
  // realnumbertype or quantizedtype. An int32 is an int that ops hold as i32.
  // A default is as in `'text'`, `1.5`, `true`, `half`, `[1, 2]`, `*` for a
  // shape of unknown rank, or `uint8[0, 255]` for a vector of integers.
  const char *attributes;
  // The attributes that an op does not hold, since its types tell them. Each is
  // `name: HOW: operandN` or `name: HOW: resultN`, for the Nth input or output.
  // HOW is count, element_type, element_types, shape, shapes,
  // subtype_element_type or subtype_shape.
  const char *derived;
  // Whether TensorFlow registers the op as stateful.
  bool is_stateful;
  // Whether it does nothing but compute its results. That holds only for an op
  // that the tf dialect does not define: a definition declares its own effects.
  bool is_pure;
  // Whether TFLite's Flex delegate can run it.
  bool has_flex_kernel;
} HolmTfSignatureDef;

#endif  // HOLM_INTERFACES_TF_SIGNATURE_H_
