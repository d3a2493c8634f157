// One way to go through the types of operands, results, arguments and lists.
// All of it is inline, so a check through a view costs as much as a plain loop.

#ifndef HOLM_PLUGINS_LIB_IR_TYPE_VIEWS_H_
#define HOLM_PLUGINS_LIB_IR_TYPE_VIEWS_H_

#include "holm/plugin.h"

// A view of the types of some operands, results or arguments, or of a list.
typedef struct Types {
  const char *label;  // What a message calls them, in the plural.
  size_t size;
  size_t first;
  const void *owner;
  const HolmType *(*at)(const void *owner, size_t index);
} Types;

static inline const HolmType *types_operand_at(const void *op, size_t index) {
  return holm_op_operand_type(op, index);
}

static inline const HolmType *types_result_at(const void *op, size_t index) {
  return holm_op_result_type(op, index);
}

static inline const HolmType *types_arg_at(const void *block, size_t index) {
  return holm_value_type(holm_block_arg(block, index));
}

static inline const HolmType *types_item_at(const void *items, size_t index) {
  return ((const HolmType *const *)items)[index];
}

static inline Types types_of_operands(const char *label, const HolmOp *op) {
  return (Types){label, holm_op_num_operands(op), 0, op, types_operand_at};
}

static inline Types types_of_results(const char *label, const HolmOp *op) {
  return (Types){label, holm_op_num_results(op), 0, op, types_result_at};
}

static inline Types types_of_args(const char *label, const HolmBlock *block) {
  return (Types){label, holm_block_num_args(block), 0, block, types_arg_at};
}

static inline Types types_of_list(const char *label, HolmTypeList list) {
  return (Types){label, list.size, 0, list.data, types_item_at};
}

// The operands of the op that ends `block`.
static inline Types types_yielded(const char *label, const HolmBlock *block) {
  return types_of_operands(label, holm_block_last(block));
}

static inline Types types_slice(Types types, size_t first, size_t size) {
  types.first += first;
  types.size = size;
  return types;
}

static inline const HolmType *types_at(Types types, size_t index) {
  return types.at(types.owner, types.first + index);
}

#endif  // HOLM_PLUGINS_LIB_IR_TYPE_VIEWS_H_
