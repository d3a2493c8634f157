// Ops that work on each element by itself.

#include "plugins/rules/tf_shapes/families.h"

static void identity(HolmInference *in) {
  for (size_t i = 0; i < in->num_results; i++) holm_infer_forward(in, i, i);
}

// The result has the operand's type, with any subtypes, but other elements.
static void same_type(HolmInference *in) {
  identity(in);
  if (in->num_results) in->results[0] = (HolmFact){.type = in->results[0].type};
}

static void cast(HolmInference *in) {
  holm_infer_forward(in, 0, 0);
  if (holm_element_kind(holm_infer_element(in, 0)) == HOLM_ELEMENT_SIGNED)
    holm_infer_result_ints(in, 0, holm_infer_ints(in, 0));
}

typedef enum Arithmetic { ADD, SUBTRACT, MULTIPLY, DIVIDE } Arithmetic;

// Sizes are computed with these, so the elements that are known stay known.
static void arithmetic(HolmInference *in) {
  static int64_t (*const OPERATIONS[])(int64_t, int64_t) = {
      holm_size_add, holm_size_sub, holm_size_mul, holm_size_div};
  holm_infer_pattern(in, "B,B->B");
  if (in->problem || holm_infer_shape(in, 0).rank > 1 ||
      holm_infer_shape(in, 1).rank > 1 ||
      !(in->operands[0].ints.data || in->operands[1].ints.data))
    return;
  HolmInts a = holm_infer_ints(in, 0);
  HolmInts b = holm_infer_ints(in, 1);
  if (!a.size || !b.size) return;
  size_t count = a.size > b.size ? a.size : b.size;
  int64_t *values = HOLM_NEW(in->arena, int64_t, count);
  for (size_t i = 0; i < count; i++)
    values[i] = OPERATIONS[in->variant](a.data[i % a.size], b.data[i % b.size]);
  holm_infer_result_ints(in, 0, (HolmInts){values, count});
}

// Without the error, shapes that do not broadcast give one boolean.
static void equal(HolmInference *in) {
  const HolmAttr *is_strict = holm_infer_attr(in, "incompatible_shape_error");
  HolmShape a = holm_infer_shape(in, 0);
  HolmShape b = holm_infer_shape(in, 1);
  HolmInference trial = *in;
  HolmShape both = holm_infer_broadcast(&trial, a, b);
  if (!is_strict || holm_attr_is_true(is_strict)) {
    holm_infer_pattern(in, "B,B->B");
  } else if (trial.problem) {
    holm_infer_result(in, 0, HOLM_SCALAR);
  } else if ((holm_shape_is_static(a) && holm_shape_is_static(b)) ||
             holm_shape_has_rank(a, 0) || holm_shape_has_rank(b, 0)) {
    holm_infer_result(in, 0, both);
  }
}

// The condition is a scalar, a vector that picks rows, or one for each element.
static void select_rows(HolmInference *in) {
  HolmShape condition = holm_infer_shape(in, 0);
  const char *pattern = "*,S,S->S";
  if (condition.rank > 1) pattern = "S,S,S->S";
  if (condition.rank == 1) pattern = "n,nS,nS->nS";
  holm_infer_pattern(in, pattern);
}

// Each operand is a scalar, or has the shape of the result.
static void scalars_or_alike(HolmInference *in) {
  HolmShape shape = HOLM_UNRANKED;
  size_t num_scalars = 0;
  for (size_t i = 0; i < in->num_operands; i++) {
    HolmShape own = holm_infer_shape(in, i);
    num_scalars += holm_shape_has_rank(own, 0);
    if (own.rank) shape = holm_infer_same_shape(in, shape, own);
  }
  holm_infer_result(in, 0,
                    num_scalars == in->num_operands ? HOLM_SCALAR : shape);
}

// The operands need only have as many elements, and either may give the shape.
static void same_count(HolmInference *in) {
  HolmShape a = holm_infer_shape(in, 0);
  HolmShape b = holm_infer_shape(in, 1);
  holm_infer_same_size(in, holm_shape_size(a), holm_shape_size(b));
  if (holm_shape_is_compatible(a, b))
    holm_infer_result(in, 0, holm_shape_meet(in->arena, a, b));
}

static void add_n(HolmInference *in) {
  holm_infer_pattern(in, "S+->S");
  // A sum of lists has the elements that they all have.
  const HolmType *subtype = holm_infer_subtype(in, 0);
  for (size_t i = 1; subtype && i < in->num_operands; i++) {
    if (holm_infer_subtype(in, i) != subtype) subtype = NULL;
  }
  if (subtype && holm_shape_has_rank(holm_infer_shape(in, 0), 0))
    holm_infer_result_holding(in, 0, subtype);
}

static int64_t bytes_of(const HolmType *element) {
  HolmTensor tensor;
  return holm_tensor_describe(element, HOLM_SCALAR, &tensor)
             ? tensor.element_size
             : 0;
}

static void bitcast(HolmInference *in) {
  if (!in->num_results) return;
  int64_t from = bytes_of(holm_infer_element(in, 0));
  int64_t to = bytes_of(holm_value_element(holm_op_result(in->op, 0)));
  if (!from || !to) return;
  HolmShape shape = holm_infer_at_least(in, 0, from < to);
  if (from > to)
    shape = holm_shape_insert(in->arena, shape, shape.rank, from / to);
  if (from < to) {
    holm_infer_same_size(in, holm_shape_dim(shape, -1), to / from);
    shape = holm_shape_slice(shape, 0, -1);
  }
  holm_infer_result(in, 0, shape);
}

static const HolmInferRule RULES[] = {
    {"DebugGradientIdentity DeepCopy GuaranteeConst Identity IdentityN "
     "PreventGradient RefIdentity Snapshot StopGradient _EagerConst",
     .infer = identity},
    {"OnesLike ZerosLike", .infer = same_type},
    {"Cast", .infer = cast},
    {"Bitcast", .infer = bitcast},
    {"Abs Acos Acosh Angle AsString Asin Asinh Atan Atanh BesselI0 BesselI0e "
     "BesselI1 BesselI1e BesselJ0 BesselJ1 BesselK0 BesselK0e BesselK1 "
     "BesselK1e BesselY0 BesselY1 Bucketize Ceil CheckNumerics CheckNumericsV2 "
     "ComplexAbs Conj Cos Cosh Dawsn DebugIdentity DebugIdentityV2 Digamma Elu "
     "Erf Erfc Erfinv Exp Expint Expm1 Floor FresnelCos FresnelSin Imag Inv "
     "Invert IsFinite IsInf IsNan LeakyRelu Lgamma Log Log1p LogicalNot Ndtri "
     "Neg PopulationCount Print Real Reciprocal Relu Relu6 Rint Round Rsqrt "
     "Selu Sigmoid Sign Sin Sinh Softplus Softsign Spence Sqrt Square Tan Tanh",
     .pattern = "S->S"},
    {"ApproximateEqual EluGrad LeakyReluGrad Relu6Grad ReluGrad SeluGrad "
     "SoftplusGrad SoftsignGrad",
     .pattern = "S,S->S"},
    {"InvGrad ReciprocalGrad RsqrtGrad SigmoidGrad SqrtGrad TanhGrad",
     .infer = same_count},
    {"Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex Div DivNoNan FloorMod "
     "Greater GreaterEqual Igamma IgammaGradA Igammac LeftShift Less LessEqual "
     "LogicalAnd LogicalOr Maximum Minimum Mod MulNoNan NextAfter Polygamma "
     "Pow RandomGammaGrad RealDiv RightShift SquaredDifference TruncateDiv "
     "TruncateMod Xdivy Xlog1py Xlogy Zeta",
     .pattern = "B,B->B"},
    {"Add AddV2", .infer = arithmetic, .variant = ADD},
    {"Sub", .infer = arithmetic, .variant = SUBTRACT},
    {"Mul", .infer = arithmetic, .variant = MULTIPLY},
    {"FloorDiv", .infer = arithmetic, .variant = DIVIDE},
    {"Equal NotEqual", .infer = equal},
    {"Select", .infer = select_rows},
    {"SelectV2", .pattern = "B,B,B->B"},
    {"Betainc", .infer = scalars_or_alike},
    {"ClipByValue", .pattern = "S->S"},
    {"AddN", .infer = add_n},
    {"AccumulateNV2", .pattern = "S+->S"},
    {"Cross", .pattern = "S3,S3->S3"},
    {"ToBool", .pattern = "*->"},

    // Quantization.
    {"Dequantize FakeQuantWithMinMaxArgs QuantizeAndDequantize "
     "QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4 "
     "UniformDequantize UniformQuantize UniformQuantizedClipByValue "
     "UniformRequantize",
     .pattern = "S->S"},
    {"FakeQuantWithMinMaxArgsGradient", .pattern = "S,S->S"},
    {"FakeQuantWithMinMaxVars", .pattern = "S,,->S"},
    {"FakeQuantWithMinMaxVarsGradient", .pattern = "S,S,,->S,,"},
    {"FakeQuantWithMinMaxVarsPerChannel", .pattern = "Sc,c,c->Sc"},
    {"FakeQuantWithMinMaxVarsPerChannelGradient",
     .pattern = "Sc,Sc,c,c->Sc,c,c"},
    {"QuantizeV2", .pattern = "S,M,M->S,M,M"},
    {"QuantizeDownAndShrinkRange QuantizedRelu QuantizedRelu6 Requantize",
     .pattern = "S->S,,"},
};

const HolmRows ELEMENTWISE_RULES = HOLM_ROWS(RULES);
