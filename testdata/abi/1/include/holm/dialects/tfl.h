// The tfl dialect: the ops of TensorFlow Lite.

#ifndef HOLM_DIALECTS_TFL_H_
#define HOLM_DIALECTS_TFL_H_

#include "holm/plugin.h"

// The names of the ops that give a model its structure.
#define HOLM_TFL_CALL_ONCE "tfl.call_once"
#define HOLM_TFL_CONTROL_NODE "tfl.control_node"
#define HOLM_TFL_CUSTOM "tfl.custom"
#define HOLM_TFL_CUSTOM_TF "tfl.custom_tf"
#define HOLM_TFL_IF "tfl.if"
#define HOLM_TFL_WHILE "tfl.while"
#define HOLM_TFL_YIELD "tfl.yield"

// The name of the type of control tokens.
#define HOLM_TFL_CONTROL "tfl.control"

// If `op` is a custom op that the Flex delegate runs, the name of the
// TensorFlow op behind it, without a dialect. Otherwise an empty string.
static inline HolmStr holm_tfl_flex_op_name(const HolmOp *op) {
  if (!holm_op_is(op, HOLM_TFL_CUSTOM)) return holm_str("");
  HolmStr code = holm_attr_str(holm_op_attr(op, "custom_code"));
  if (!holm_str_starts_with(code, "Flex")) return holm_str("");
  code.data += strlen("Flex");
  code.size -= strlen("Flex");
  return code;
}

#endif  // HOLM_DIALECTS_TFL_H_
