// One op on a whole tensor, in place of one on each of its parts.

#include "holm/sdk/nodes.h"
#include "plugins/rules/tf_patterns/rules.h"

static const char UNARY[] = "tf.Log1p tf.Neg";

// With the scalar that leaves a value as it is.
static const struct {
  const char *name;
  double neutral;
} BINARY[] = {
    {"tf.AddV2", -0.0}, {"tf.Mul", 1}, {"tf.RealDiv", 1}, {"tf.Sub", 0}};

// concat(f(x), f(y)) => f(concat(x, y))
void unary_after_concat(HolmBuilder *b, HolmOp *op) {
  HolmOp *first;
  if (!holm_match_value(holm_op_operand(op, 0),
                        HOLM_BIND(&first, HOLM_OP(UNARY, HOLM_ANY(NULL)))))
    return;
  const char *name = holm_op_name(first).data;
  HolmValueList operands = holm_op_operands(b->arena, op);
  for (size_t i = 0; i + 1 < operands.size; i++) {
    if (!holm_match_value(
            operands.data[i],
            HOLM_ONCE(HOLM_OP(name, HOLM_ANY(&operands.data[i])))))
      return;
  }
  HolmValue *whole = holm_build_value(b, "tf.ConcatV2", operands, NULL);
  holm_replace(b, holm_build_value(b, name, HOLM_VALUES(whole), NULL));
}

// Whether `axis` is the last one of `value`, and has the size 1.
static bool is_column(const HolmValue *value, size_t axis) {
  HolmShape shape = holm_value_shape(value);
  return shape.rank == axis + 1 && shape.dims[axis] == 1;
}

// The operands of each part: a column, and a scalar that is NULL if the part is
// just a column. Returns how many have a scalar, or 0 if one is no column.
static size_t take_apart(HolmValueList columns, HolmValueList scalars,
                         const char *name, size_t side, size_t axis) {
  size_t count = 0;
  for (size_t i = 0; i < scalars.size; i++) {
    HolmOp *part;
    if (holm_match_value(
            columns.data[i],
            HOLM_ONCE(HOLM_BIND(
                &part, HOLM_OP(name, HOLM_ANY(NULL), HOLM_ANY(NULL))))) &&
        holm_shape_has_rank(operand_shape(part, side), 0)) {
      scalars.data[i] = holm_op_operand(part, side);
      columns.data[i] = holm_op_operand(part, 1 - side);
      count++;
    }
    if (!is_column(columns.data[i], axis)) return 0;
  }
  return count;
}

// concat(x * a, y * b, z) => concat(x, y, z) * [a, b, 1]
void binary_after_concat(HolmBuilder *b, HolmOp *op) {
  size_t count = holm_op_num_operands(op) - 1;
  const HolmOp *first = holm_value_producer(holm_op_operand(op, 0));
  size_t row = 0;
  while (row < HOLM_COUNT(BINARY) && !holm_op_is(first, BINARY[row].name))
    row++;
  HolmTensor axis;
  if (row == HOLM_COUNT(BINARY) || !is_float(holm_op_operand(op, 0)) ||
      !holm_value_tensor(b->arena, holm_op_operand(op, count), &axis) ||
      axis.count != 1 || holm_tensor_int(&axis, 0) < 0)
    return;
  size_t side = holm_shape_has_rank(operand_shape(first, 1), 0);
  HolmValueList columns = holm_op_operands(b->arena, op);
  HolmValueList scalars = {HOLM_NEW(b->arena, HolmValue *, count), count, 0};
  size_t found = take_apart(columns, scalars, BINARY[row].name, side,
                            (size_t)holm_tensor_int(&axis, 0));
  if (found <= (side ? count / 2 : count - 1)) return;
  for (size_t i = 0; i < count; i++) {
    if (!scalars.data[i])
      scalars.data[i] = holm_build_splat(b, holm_value_element(columns.data[i]),
                                         HOLM_SCALAR, BINARY[row].neutral);
  }
  HolmValue *sides[2];
  for (size_t i = 0; i < 2; i++)
    sides[i] = i == side ? holm_build_value(b, "tf.Pack", scalars, NULL)
                         : holm_build_value(b, "tf.ConcatV2", columns, NULL);
  holm_replace(b, holm_build_value(b, BINARY[row].name,
                                   HOLM_VALUES(sides[0], sides[1]), NULL));
}

// f(unpack(x)[0]), f(unpack(x)[1]) => unpack(f(x))
void unary_before_unpack(HolmBuilder *b, HolmOp *op) {
  if (holm_node_is_named(op) || b->node) return;
  HolmOpList users = {0};
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmUse *use = holm_value_first_use(holm_op_result(op, i));
    const char *names = i ? holm_op_name(users.data[0]).data : UNARY;
    if (!use || holm_use_next(use) ||
        !holm_match(holm_use_op(use), HOLM_OP(names, HOLM_ANY(NULL))))
      return;
    HOLM_PUSH(b->arena, &users, holm_use_op(use));
  }
  if (!users.size) return;
  HolmValue *whole =
      holm_build_value(b, holm_op_name(users.data[0]).data,
                       HOLM_VALUES(holm_op_operand(op, 0)), NULL);
  holm_op_set_operand(op, 0, whole);
  for (size_t i = 0; i < users.size; i++) {
    HolmBuilder at_user = holm_builder_at(b->arena, users.data[i]);
    holm_replace(&at_user, holm_op_result(op, i));
  }
}
