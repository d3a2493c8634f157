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

// An operator that no other op fits. Its attribute `code` names it, as in
// "RNN".
#define HOLM_TFL_BUILTIN "tfl.builtin"

// Operators that a model does not list under their own names.
#define HOLM_TFL_BASIC_LSTM "tfl.basic_lstm"
#define HOLM_TFL_NUMERIC_VERIFY "tfl.NumericVerify"

// The ops for tensors that no operator computes, and for an input left out.
#define HOLM_TFL_CONST "tfl.pseudo_const"
#define HOLM_TFL_EXTERNAL_CONST "tfl.external_const"
#define HOLM_TFL_NO_VALUE "tfl.no_value"
#define HOLM_TFL_QCONST "tfl.pseudo_qconst"
#define HOLM_TFL_SPARSE_CONST "tfl.pseudo_sparse_const"
#define HOLM_TFL_SPARSE_QCONST "tfl.pseudo_sparse_qconst"

// Marks a constant as a variable tensor, which its users may update in place.
#define HOLM_TFL_IS_VARIABLE_ATTR "tfl.is_variable"

// Holds a dictionary for each result of an op, with what a model said of its
// tensor. That has the key below if the model refers to the tensor by its index
// elsewhere, so that it must stay even if no op uses it.
#define HOLM_TFL_TENSORS_ATTR "tfl.tensors"
#define HOLM_TFL_IS_REFERENCED_KEY "is_referenced"

// What a file said of a model and of a subgraph, on the module and the function
// that were read from it.
#define HOLM_TFL_MODEL_ATTR "tfl.model"
#define HOLM_TFL_SUBGRAPH_ATTR "tfl.subgraph"

// The name of the metadata that holds a model's control edges.
#define HOLM_TFL_CONTROL_EDGES_METADATA "model_control_dependencies"

// The attributes of a module.
#define HOLM_TFL_DESCRIPTION_ATTR "tfl.description"
#define HOLM_TFL_METADATA_ATTR "tfl.metadata"
#define HOLM_TFL_SCHEMA_VERSION_ATTR "tfl.schema_version"

// The names of its attributes.
#define HOLM_TFL_CONST_BYTES "tfl.const_bytes"
#define HOLM_TFL_DIMENSION "tfl.dimension_metadata"
#define HOLM_TFL_DIMENSION_TYPE "tfl.dimension_type_attr"
#define HOLM_TFL_KERNEL_TYPE "tfl.lstm_kernel_type_attr"
#define HOLM_TFL_MIRROR_PAD "tfl.mirror_pad_attr"
#define HOLM_TFL_SPARSITY "tfl.sparsity_parameter"

// The op that only records the range of its operand, and gives that back.
#define HOLM_TFL_STATISTICS "quantfork.stats"

// The name of the type of control tokens.
#define HOLM_TFL_CONTROL "tfl.control"

// Whether `op`, of any dialect, is only a tensor in a model, and no operator.
static inline bool holm_tfl_is_constant(const HolmOp *op) {
  return holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) ||
         holm_op_is(op, HOLM_TFL_QCONST) ||
         holm_op_is(op, HOLM_TFL_EXTERNAL_CONST) ||
         holm_op_is(op, HOLM_TFL_SPARSE_CONST) ||
         holm_op_is(op, HOLM_TFL_SPARSE_QCONST);
}

// Whether a tensor of `op` has HOLM_TFL_IS_REFERENCED_KEY.
static inline bool holm_tfl_is_referenced(const HolmOp *op) {
  HolmAttrList tensors =
      holm_attr_items(holm_op_attr(op, HOLM_TFL_TENSORS_ATTR));
  for (size_t i = 0; i < tensors.size; i++) {
    if (holm_dict_get(tensors.data[i], holm_str(HOLM_TFL_IS_REFERENCED_KEY)))
      return true;
  }
  return false;
}

// Whether `module` was read from a file that had metadata called `name`.
static inline bool holm_tfl_has_metadata(const HolmOp *module,
                                         const char *name) {
  HolmAttrList entries = holm_attr_items(holm_dict_get(
      holm_op_attr(module, HOLM_TFL_MODEL_ATTR), holm_str("metadata")));
  for (size_t i = 0; i < entries.size; i++) {
    if (holm_str_is(
            holm_attr_as_str(holm_dict_get(entries.data[i], holm_str("name"))),
            name))
      return true;
  }
  return false;
}

// If `op` is a custom op that the Flex delegate runs, the name of the
// TensorFlow op behind it, without a dialect. Otherwise an empty string.
static inline HolmStr holm_tfl_flex_op_name(const HolmOp *op) {
  if (!holm_op_is(op, HOLM_TFL_CUSTOM)) return holm_str("");
  HolmStr code = holm_attr_as_str(holm_op_attr(op, "custom_code"));
  if (!holm_str_starts_with(code, "Flex")) return holm_str("");
  code.data += strlen("Flex");
  code.size -= strlen("Flex");
  return code;
}

#endif  // HOLM_DIALECTS_TFL_H_
