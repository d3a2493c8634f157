#include "plugins/passes/lite/to_tf/operators.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"
#include "plugins/passes/lite/to_tf/quantized.h"

static int64_t int_of(const HolmBuilder *b, const char *name) {
  return holm_attr_as_int(holm_op_attr(b->anchor, name));
}

static HolmValue *number_like(HolmBuilder *b, const HolmValue *x, double n) {
  return holm_build_splat(b, holm_value_element(x), HOLM_SCALAR, n);
}

static HolmValue *ints(HolmBuilder *b, HolmShape values) {
  return holm_build_ints(b, 32, HOLM_SHAPE((int64_t)values.rank), values.dims);
}

static HolmValue *clamp(HolmBuilder *b, HolmValue *x, double low, double high) {
  x = HOLM_TF(b, "Maximum", x, number_like(b, x, low));
  return HOLM_TF(b, "Minimum", x, number_like(b, x, high));
}

// ## Operators that are one op

// Each is "operator=Op". The operands are the same, and so are the names of the
// attributes.
static const char RENAMED[] =
    "abs=Abs add=AddV2 add_n=AddN arg_max=ArgMax arg_min=ArgMin "
    "assign_variable=AssignVariableOp atan2=Atan2 batch_matmul=BatchMatMulV2 "
    "batch_to_space_nd=BatchToSpaceND bitcast=Bitcast bitwise_xor=BitwiseXor "
    "broadcast_args=BroadcastArgs broadcast_to=BroadcastTo cast=Cast ceil=Ceil "
    "complex_abs=ComplexAbs cos=Cos cumsum=Cumsum depth_to_space=DepthToSpace "
    "dequantize=Identity div=Div elu=Elu equal=Equal exp=Exp "
    "expand_dims=ExpandDims fill=Fill floor=Floor floor_div=FloorDiv "
    "floor_mod=FloorMod gather_nd=GatherNd greater=Greater "
    "greater_equal=GreaterEqual imag=Imag leaky_relu=LeakyRelu less=Less "
    "less_equal=LessEqual log=Log log_softmax=LogSoftmax "
    "logical_and=LogicalAnd logical_not=LogicalNot logical_or=LogicalOr "
    "logistic=Sigmoid matrix_diag=MatrixDiag matrix_set_diag=MatrixSetDiag "
    "maximum=Maximum mean=Mean minimum=Minimum mul=Mul neg=Neg "
    "not_equal=NotEqual one_hot=OneHot pack=Pack pad=Pad padv2=PadV2 pow=Pow "
    "quantize=Identity range=Range rank=Rank read_variable=ReadVariableOp "
    "real=Real reduce_all=All reduce_any=Any reduce_max=Max reduce_min=Min "
    "reduce_prod=Prod relu=Relu relu6=Relu6 reshape=Reshape "
    "resize_bilinear=ResizeBilinear "
    "resize_nearest_neighbor=ResizeNearestNeighbor "
    "reverse_sequence=ReverseSequence reverse_v2=ReverseV2 "
    "right_shift=RightShift round=Round rsqrt=Rsqrt scatter_nd=ScatterNd "
    "segment_sum=SegmentSum select=SelectV2 select_v2=SelectV2 shape=Shape "
    "sign=Sign sin=Sin slice=Slice space_to_batch_nd=SpaceToBatchND "
    "space_to_depth=SpaceToDepth split=Split split_v=SplitV sqrt=Sqrt "
    "square=Square squared_difference=SquaredDifference squeeze=Squeeze "
    "strided_slice=StridedSlice sub=Sub sum=Sum tanh=Tanh tile=Tile "
    "topk_v2=TopKV2 transpose=Transpose unique=Unique unpack=Unpack "
    "unsorted_segment_sum=UnsortedSegmentSum where=Where zeros_like=ZerosLike";

static const void *counterpart_of(HolmContext *context, HolmArena *arena,
                                  HolmStr name) {
  (void)context;
  HolmStr rest = holm_str(RENAMED);
  for (HolmStr pair; holm_str_take_word(&rest, &pair);) {
    if (holm_str_equal(holm_str_take_until(&pair, '='),
                       holm_str_skip(name, strlen("tfl."))))
      return holm_arena_format(arena, "tf.%.*s", HOLM_STR_ARG(pair));
  }
  return NULL;
}

// The op's own attributes that the signature has, with integers of 64 bits.
// Returns false if a Flex operator has any, since those are in its options.
static bool carry_attrs(HolmBuilder *b, const HolmTfSignature *signature,
                        const HolmAttr **attrs) {
  for (size_t i = 0; i < signature->attrs.size; i++) {
    const HolmTfAttrDef *def = &signature->attrs.data[i];
    if (def->describes_values) continue;
    if (holm_op_is(b->anchor, HOLM_TFL_CUSTOM)) return false;
    const HolmAttr *value = holm_op_attr(b->anchor, def->name);
    if (!value || def->derivation) continue;
    if (def->kind == HOLM_TF_ATTR_INT && !def->is_list)
      value = holm_attr_i64(b->context, holm_attr_as_int(value));
    *attrs = holm_attrs_with(b, *attrs, def->name, value);
  }
  return true;
}

static HolmOp *build_renamed(HolmBuilder *b, HolmValueList operands) {
  const HolmOp *op = b->anchor;
  HolmStr flex = holm_tfl_flex_op_name(op);
  const char *name =
      flex.size ? holm_arena_format(b->arena, "tf.%.*s", HOLM_STR_ARG(flex))
                : holm_op_memoized(op, counterpart_of);
  const HolmTfSignature *signature =
      name ? holm_tf_signature_named(b->context, holm_str(name)) : NULL;
  const HolmAttr *attrs = NULL;
  if (!signature || !carry_attrs(b, signature, &attrs) ||
      holm_attr_is_true(holm_op_attr(op, "offset")))
    return NULL;
  HolmTypeList types =
      holm_value_types(b->arena, holm_op_results(b->arena, op));
  for (size_t i = 0; i < types.size; i++)
    types.data[i] = expressed_type(types.data[i]);
  return holm_build_typed(
      b, name, operands,
      holm_tf_with_defaults(b->context, holm_str(name), attrs), types);
}

// ## Operators on windows

static const HolmAttr *with_window(HolmBuilder *b, const HolmAttr *attrs,
                                   const char *name, const char *height,
                                   const char *width) {
  const HolmAttr *sizes[] = {holm_attr_i64(b->context, 1),
                             holm_attr_i64(b->context, int_of(b, height)),
                             holm_attr_i64(b->context, int_of(b, width)),
                             holm_attr_i64(b->context, 1)};
  return holm_attrs_with(
      b, attrs, name,
      holm_attr_array(b->context, (HolmAttrList){sizes, HOLM_COUNT(sizes), 0}));
}

static const HolmAttr *window_attrs(HolmBuilder *b) {
  const HolmAttr *attrs =
      with_window(b, holm_attrs_from(NULL, b->anchor, "padding"), "strides",
                  "stride_h", "stride_w");
  return holm_op_attr(b->anchor, "filter_height")
             ? with_window(b, attrs, "ksize", "filter_height", "filter_width")
             : with_window(b, attrs, "dilations", "dilation_h_factor",
                           "dilation_w_factor");
}

static HolmValue *add_bias(HolmBuilder *b, HolmValue *x, HolmValue *bias) {
  return holm_type_kind(holm_value_type(bias)) == HOLM_TYPE_NONE
             ? x
             : HOLM_TF(b, "AddV2", x, bias);
}

static HolmValue *conv(HolmBuilder *b, HolmValue **in) {
  HolmValue *filter =
      HOLM_TF(b, "Transpose", in[1], ints(b, HOLM_SHAPE(1, 2, 3, 0)));
  return add_bias(b, HOLM_TF_WITH(b, "Conv2D", window_attrs(b), in[0], filter),
                  in[2]);
}

static HolmValue *depthwise_conv(HolmBuilder *b, HolmValue **in) {
  HolmShape shape = holm_value_shape(in[1]);
  int64_t depth = holm_shape_dim(holm_value_shape(in[0]), -1);
  if (!holm_shape_is_static(shape) || !holm_is_known(depth)) return NULL;
  HolmShape sizes =
      HOLM_SHAPE(holm_shape_dim(shape, 1), holm_shape_dim(shape, 2), depth, -1);
  HolmValue *filter = HOLM_TF(b, "Reshape", in[1], ints(b, sizes));
  return add_bias(
      b,
      HOLM_TF_WITH(b, "DepthwiseConv2dNative", window_attrs(b), in[0], filter),
      in[2]);
}

static HolmValue *max_pool(HolmBuilder *b, HolmValue **in) {
  return HOLM_TF_WITH(b, "MaxPool", window_attrs(b), in[0]);
}

static HolmValue *average_pool(HolmBuilder *b, HolmValue **in) {
  return HOLM_TF_WITH(b, "AvgPool", window_attrs(b), in[0]);
}

// ## Other operators that take several ops

static HolmValue *fully_connected(HolmBuilder *b, HolmValue **in) {
  int64_t depth = holm_shape_dim(holm_value_shape(in[1]), -1);
  if (!holm_is_known(depth) ||
      !holm_str_is(holm_attr_as_str(holm_op_attr(b->anchor, "weights_format")),
                   "DEFAULT"))
    return NULL;
  HolmValue *rows =
      holm_attr_is_true(holm_op_attr(b->anchor, "keep_num_dims"))
          ? in[0]
          : HOLM_TF(b, "Reshape", in[0], ints(b, HOLM_SHAPE(-1, depth)));
  const HolmAttr *attrs =
      holm_attrs_with(b, NULL, "adj_y", holm_attr_bool(b->context, true));
  return add_bias(b, HOLM_TF_WITH(b, "BatchMatMulV2", attrs, rows, in[1]),
                  in[2]);
}

static HolmValue *axis_of(HolmBuilder *b) {
  return holm_build_ints(b, 32, HOLM_SCALAR, (int64_t[]){int_of(b, "axis")});
}

static HolmValue *concatenation(HolmBuilder *b, HolmValue **in) {
  size_t count = holm_op_num_operands(b->anchor);
  if (count < 2) return count ? HOLM_TF(b, "Identity", in[0]) : NULL;
  HolmValueList operands = {0};
  HOLM_PUSH_ALL(b->arena, &operands, (HolmValueList){in, count, 0});
  HOLM_PUSH(b->arena, &operands, axis_of(b));
  return holm_build_value(b, "tf.ConcatV2", operands, NULL);
}

static HolmValue *gather(HolmBuilder *b, HolmValue **in) {
  const HolmAttr *attrs =
      holm_attrs_with(b, NULL, "batch_dims",
                      holm_attr_i64(b->context, int_of(b, "batch_dims")));
  return HOLM_TF_WITH(b, "GatherV2", attrs, in[0], in[1], axis_of(b));
}

static HolmValue *softmax(HolmBuilder *b, HolmValue **in) {
  double beta = holm_attr_as_double(holm_op_attr(b->anchor, "beta"));
  return HOLM_TF(b, "Softmax",
                 HOLM_TF(b, "Mul", in[0], number_like(b, in[0], beta)));
}

static HolmValue *hard_swish(HolmBuilder *b, HolmValue **in) {
  HolmValue *gate =
      HOLM_TF(b, "Relu6", HOLM_TF(b, "AddV2", in[0], number_like(b, in[0], 3)));
  HolmValue *product = HOLM_TF(b, "Mul", in[0], gate);
  return HOLM_TF(b, "RealDiv", product, number_like(b, product, 6));
}

static HolmValue *variable(HolmBuilder *b, HolmValue **in) {
  (void)in;
  return build_variable(b, holm_op_attr(b->anchor, "container"),
                        holm_op_attr(b->anchor, "shared_name"), NULL);
}

// Each returns NULL for an operator that it cannot stand for.
static const struct {
  const char *name;
  HolmValue *(*build)(HolmBuilder *b, HolmValue **in);
} COMPOSED[] = {
    {"tfl.average_pool_2d", average_pool},
    {"tfl.concatenation", concatenation},
    {"tfl.conv_2d", conv},
    {"tfl.depthwise_conv_2d", depthwise_conv},
    {"tfl.fully_connected", fully_connected},
    {"tfl.gather", gather},
    {"tfl.hard_swish", hard_swish},
    {"tfl.max_pool_2d", max_pool},
    {"tfl.softmax", softmax},
    {"tfl.var_handle", variable},
};

// ## Any operator

HolmValue *build_variable(HolmBuilder *builder, const HolmAttr *container,
                          const HolmAttr *name, const HolmType *held) {
  const HolmAttr *subtype = held ? holm_attr_of_type(held) : NULL;
  const HolmType *type = holm_type_tensor(
      holm_type_dialect(builder->context, holm_str(HOLM_TF_TYPE_RESOURCE),
                        (HolmAttrList){&subtype, held != NULL, 0}),
      HOLM_SCALAR);
  const HolmAttr *attrs = holm_attrs_with(
      builder, holm_attrs_with(builder, NULL, "container", container),
      "shared_name", name);
  return holm_op_result(
      holm_build_typed(builder, "tf.VarHandleOp", (HolmValueList){0}, attrs,
                       (HolmTypeList){&type, 1, 0}),
      0);
}

static HolmValue *activate(HolmBuilder *b, HolmValue *x) {
  HolmStr name =
      holm_attr_as_str(holm_op_attr(b->anchor, "fused_activation_function"));
  if (!x || !name.size || holm_str_is(name, "NONE")) return x;
  if (holm_str_is(name, "RELU")) return HOLM_TF(b, "Relu", x);
  if (holm_str_is(name, "RELU6")) return HOLM_TF(b, "Relu6", x);
  return holm_str_is(name, "RELU_N1_TO_1") ? clamp(b, x, -1, 1) : NULL;
}

static bool build_on_reals(HolmBuilder *b, HolmValueList *results) {
  HolmValueList operands = holm_op_operands(b->arena, b->anchor);
  for (size_t i = 0; i < operands.size; i++)
    operands.data[i] = dequantize(b, operands.data[i]);
  for (size_t i = 0; i < HOLM_COUNT(COMPOSED); i++) {
    if (!holm_op_is(b->anchor, COMPOSED[i].name)) continue;
    HOLM_PUSH(b->arena, results, COMPOSED[i].build(b, operands.data));
    return true;
  }
  const HolmOp *made = build_renamed(b, operands);
  if (made) *results = holm_op_results(b->arena, made);
  return made != NULL;
}

bool build_operator(HolmBuilder *builder, HolmValueList *results) {
  const HolmOp *op = builder->anchor;
  if (holm_op_is(op, HOLM_TFL_CONST) || holm_op_is(op, HOLM_TFL_QCONST)) {
    const HolmAttr *value = holm_op_attr(op, "value");
    HOLM_PUSH(builder->arena, results, holm_build_constant(builder, value));
    return holm_attr_type(value) == storage_type(holm_op_result_type(op, 0));
  }
  if (!build_on_reals(builder, results) ||
      results->size != holm_op_num_results(op))
    return false;
  for (size_t i = 0; i < results->size; i++) {
    const HolmType *type = holm_op_result_type(op, i);
    HolmValue *reals = activate(builder, results->data[i]);
    if (!reals) return false;
    results->data[i] = holm_build_cast(builder, quantize(builder, reals, type),
                                       storage_type(type));
  }
  return true;
}
