// Old ops become the ones that took their place.

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/nodes.h"
#include "plugins/rules/tf_patterns/rules.h"

// The attributes of `op` that the op called `name` has too.
static const HolmAttr *shared_attrs(HolmBuilder *b, const HolmOp *op,
                                    const char *name) {
  const HolmTfSignature *signature =
      holm_tf_signature_named(b->context, holm_str(name));
  const HolmAttr *attrs = NULL;
  for (size_t i = 0; signature && i < signature->attrs.size; i++) {
    if (!signature->attrs.data[i].derivation)
      attrs = holm_attrs_from(attrs, op, signature->attrs.data[i].name);
  }
  return attrs;
}

// The new op may have more results than the anchor.
static void succeed(HolmBuilder *b, const char *name, HolmValueList operands,
                    const HolmAttr *attrs) {
  size_t count = holm_op_num_results(b->anchor);
  const HolmOp *next = holm_build(b, name, operands, attrs);
  if (!next) return;
  HolmValueList results = holm_op_results(b->arena, next);
  results.size = count;
  for (size_t i = 0; i < count; i++)
    holm_value_set_type(results.data[i], holm_op_result_type(b->anchor, i));
  holm_replace_all(b, results);
}

static void rename_to(HolmBuilder *b, HolmOp *op, const char *name) {
  succeed(b, name, holm_op_operands(b->arena, op), shared_attrs(b, op, name));
}

// The last ones would change a model: its gradient, the shape that an old
// variable leaves open, or the number of outputs of a node.
static const struct {
  const char *name;
  const char *successor;
  bool is_for_models;
} SUCCESSORS[] = {
    {"tf.BiasAddV1", "tf.BiasAdd", true},
    {"tf.XlaConv", "tf.XlaConvV2", true},
    {"tf.FusedBatchNorm", "tf.FusedBatchNormV3", false},
    {"tf.NonMaxSuppressionV3", "tf.NonMaxSuppressionV4", false},
    {"tf.QuantizeAndDequantizeV2", "tf.QuantizeAndDequantizeV4", false},
    {"tf.Variable", "tf.VariableV2", false}};

void to_successor(HolmBuilder *b, HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(SUCCESSORS) && b->anchor; i++) {
    if (holm_op_is(op, SUCCESSORS[i].name) &&
        (SUCCESSORS[i].is_for_models || !holm_node_is_named(op)))
      rename_to(b, op, SUCCESSORS[i].successor);
  }
}

void add_to_v2(HolmBuilder *b, HolmOp *op) {
  if (takes(b, "tf.AddV2", holm_op_operand(op, 0)))
    rename_to(b, op, "tf.AddV2");
}

// The first version fails where the second would broadcast.
void batch_mat_mul_to_v2(HolmBuilder *b, HolmOp *op) {
  if (holm_shape_is_static(operand_shape(op, 0)) &&
      holm_shape_is_static(operand_shape(op, 1)) &&
      holm_shape_equal(holm_shape_slice(operand_shape(op, 0), 0, -2),
                       holm_shape_slice(operand_shape(op, 1), 0, -2)))
    rename_to(b, op, "tf.BatchMatMulV2");
}

// The adjoint of complex numbers is more than a transpose.
void unbatched_mat_mul(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = holm_op_operand(op, 0);
  if (operand_shape(op, 0).rank != 2 || operand_shape(op, 1).rank != 2 ||
      kind_of(x) == HOLM_ELEMENT_COMPLEX || !takes(b, "tf.MatMul", x))
    return;
  const HolmAttr *attrs =
      holm_attrs_with(b, NULL, "transpose_a", holm_tf_attr(op, "adj_x"));
  attrs = holm_attrs_with(b, attrs, "transpose_b", holm_tf_attr(op, "adj_y"));
  succeed(b, "tf.MatMul", holm_op_operands(b->arena, op), attrs);
}

void batch_to_space_to_nd(HolmBuilder *b, HolmOp *op) {
  int64_t size = holm_attr_as_int(holm_op_attr(op, "block_size"));
  if (operand_shape(op, 0).rank != 4 || operand_shape(op, 1).rank != 2) return;
  HolmValue *block =
      holm_build_ints(b, 64, HOLM_SHAPE(2), (int64_t[]){size, size});
  succeed(b, "tf.BatchToSpaceND",
          HOLM_VALUES(holm_op_operand(op, 0), block, holm_op_operand(op, 1)),
          NULL);
}

void concat_to_v2(HolmBuilder *b, HolmOp *op) {
  size_t count = holm_op_num_operands(op);
  HolmValueList operands = {0};
  for (size_t i = 1; i <= count; i++)
    HOLM_PUSH(b->arena, &operands, holm_op_operand(op, i % count));
  succeed(b, "tf.ConcatV2", operands, NULL);
}

void gather_to_v2(HolmBuilder *b, HolmOp *op) {
  succeed(b, "tf.GatherV2",
          HOLM_VALUES(holm_op_operand(op, 0), holm_op_operand(op, 1),
                      build_int(b, 0)),
          NULL);
}

void matrix_diag_to_v3(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = holm_op_operand(op, 0);
  if (!is_float(x) && !is_integer(x)) return;
  HolmValue *diagonal = build_int(b, 0);
  HolmValue *fewest = build_int(b, -1);
  HolmValue *zero = holm_build_splat(b, holm_value_element(x), HOLM_SCALAR, 0);
  succeed(b, "tf.MatrixDiagV3", HOLM_VALUES(x, diagonal, fewest, fewest, zero),
          NULL);
}

void matrix_set_diag_to_v3(HolmBuilder *b, HolmOp *op) {
  HolmValueList operands = holm_op_operands(b->arena, op);
  const HolmAttr *attrs = NULL;
  if (operands.size == 2) {
    HOLM_PUSH(b->arena, &operands, build_int(b, 0));
  } else {
    attrs = holm_attrs_with(
        b, NULL, "align", holm_attr_string(b->context, holm_str("LEFT_LEFT")));
  }
  succeed(b, "tf.MatrixSetDiagV3", operands, attrs);
}

// Handles of both kinds reach the same table if it has a shared name.
void table_to_v2(HolmBuilder *b, HolmOp *op) {
  const HolmOp *table = holm_value_producer(holm_op_operand(op, 0));
  if (!holm_op_is(table, "tf.HashTable") || holm_node_is_named(table) ||
      !holm_attr_as_str(holm_op_attr(table, "shared_name")).size)
    return;
  const HolmOp *handle = holm_build(b, "tf.HashTableV2", (HolmValueList){0},
                                    shared_attrs(b, table, "tf.HashTableV2"));
  if (!handle) return;
  HolmValueList operands = holm_op_operands(b->arena, op);
  operands.data[0] = holm_op_result(handle, 0);
  const char *name = holm_arena_format(b->arena, "%sV2", holm_op_name(op).data);
  succeed(b, name, operands, shared_attrs(b, op, name));
}

// Half of the operands are inputs, and half their initial values.
void xla_reduce_to_v2(HolmBuilder *b, HolmOp *op) {
  const char *name = "tf.XlaVariadicReduceV2";
  const int32_t half = (int32_t)holm_op_num_operands(op) / 2;
  const int32_t sizes[] = {half, half};
  const HolmAttr *attrs = holm_attrs_with(
      b, shared_attrs(b, op, name), HOLM_OPERAND_SEGMENTS,
      holm_attr_dense_array(holm_type_integer(b->context, 32, HOLM_SIGNLESS),
                            (HolmStr){(const char *)sizes, sizeof sizes}));
  holm_replace_with_op(
      b, holm_build_typed(
             b, name, holm_op_operands(b->arena, op), attrs,
             holm_value_types(b->arena, holm_op_results(b->arena, op))));
}
