// The attribute in which TensorFlow keeps complex constants: a TensorProto in
// protobuf's text format, with the elements as one escaped string.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_TENSOR_PROTO_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_TENSOR_PROTO_H_

#include "holm/plugin.h"

#define TENSOR_PROTO "tf_type.tensor_proto"

// `dtype` is the name of a DataType without its "DT_".
const HolmAttr *tensor_proto_of_bytes(HolmArena *arena, const HolmType *type,
                                      const char *dtype, HolmStr bytes);

// Gives its `tensor_content`, which is empty if it has none. Returns false if
// that is malformed.
bool tensor_proto_content(HolmArena *arena, const HolmAttr *attr,
                          HolmStr *content);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_TENSOR_PROTO_H_
