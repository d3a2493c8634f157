// The simpler forms of TensorFlow's ops, for --canonicalize. Each holds for
// NaN, infinities and -0.0 too, so these are not among them:
//
//   x + 0.0 => x                           -0.0 + 0.0 is 0.0
//   log(1 + x) => log1p(x)                 log1p(-0.0) is -0.0
//   log(softmax(x)) => log_softmax(x)      the first can be -infinity
//   !(x < y) => x >= y, of floats          both comparisons are false for NaN
//   1 / (1 / x) => x                       it rounds, and can overflow
//   trunc(x / sqrt(y)) => x * rsqrt(y)     the second does not truncate

#include "plugins/rules/tf_patterns/rules.h"

static const HolmPatternSet SETS[] = {
    {"Abs Ceil Floor OnesLike Relu6 Rint Round Sign ZerosLike", {idempotent}},
    {"Conj Invert Neg", {involution}},
    {"LogicalNot", {involution, not_of_comparison}},
    {"Relu", {idempotent, relu_of_minimum}},
    {"LeakyRelu", {unit_slope}},
    {"Square", {square_of_difference}},

    {"Add", {neutral_operand, negated_operand, add_to_v2}},
    {"AddV2 Sub", {neutral_operand, negated_operand, needless_tile}},
    {"AddN", {sum_of_one}},
    {"Mul", {neutral_operand, needless_tile}},
    {"Div RealDiv",
     {neutral_operand, divide_by_root, exact_reciprocal, needless_tile}},
    {"Xdivy", {divide_by_root, needless_tile}},
    {"DivNoNan MulNoNan", {constant_guard, needless_tile}},
    {"Pow", {neutral_operand, zeroth_power, needless_tile}},
    {"Maximum", {same_operands, maximum_with_zero, needless_tile}},
    {"Minimum", {same_operands, needless_tile}},
    {"LogicalAnd", {and_false, needless_tile}},
    {"Equal NotEqual", {known_to_broadcast}},
    {"Atan2 BitwiseAnd BitwiseOr BitwiseXor FloorDiv FloorMod Greater "
     "GreaterEqual LeftShift Less LessEqual LogicalOr Mod RightShift SelectV2 "
     "SquaredDifference TruncateDiv TruncateMod Xlog1py Xlogy",
     {needless_tile}},
    {"ToBool", {known_truth}},
    {"Assert", {assert_true}},

    {"Rank Shape Size StridedSlice TensorListElementShape VariableShape",
     {known_sizes}},
    {"ShapeN", {split_shape_n}},
    {"Empty", {empty_to_zeros}},
    {"PlaceholderWithDefault", {nameless_default}},
    {"Cast", {same_type}},
    {"Bitcast", {same_type, bitcast_of_bitcast}},
    {"BroadcastTo", {same_static_type}},
    {"Reshape", {same_static_type, reshape_to_own_shape, reshape_of_reshape}},
    {"EnsureShape", {ensured_already}},
    {"Sum", {reduces_nothing}},
    {"Tile", {tiles_once}},
    {"Transpose", {transposes_nothing}},
    {"Pack", {pack_of_sizes, pack_of_one}},
    {"ConcatV2", {unary_after_concat, binary_after_concat}},
    {"Unpack", {unary_before_unpack}},
    {"ReadVariableOp", {read_through_cast}},
    {"TensorListGetItem", {item_of_tensor}},

    {"BatchMatMul", {unbatched_mat_mul, batch_mat_mul_to_v2}},
    {"BatchMatMulV2", {unbatched_mat_mul}},
    {"BatchToSpace", {batch_to_space_to_nd}},
    {"Concat", {concat_to_v2}},
    {"Gather", {gather_to_v2}},
    {"MatrixDiag", {matrix_diag_to_v3}},
    {"MatrixSetDiag MatrixSetDiagV2", {matrix_set_diag_to_v3}},
    {"InitializeTable LookupTableFind LookupTableSize", {table_to_v2}},
    {"XlaReduce XlaVariadicReduce", {xla_reduce_to_v2}},
    {"BiasAddV1 FusedBatchNorm NonMaxSuppressionV3 QuantizeAndDequantizeV2 "
     "Variable XlaConv",
     {to_successor}},
};

static const HolmInterfaceDef INTERFACES[] = {HOLM_PATTERN_SETS("tf", SETS)};

HOLM_PLUGIN(.name = "tf-patterns",
            .summary = "The simpler forms of TensorFlow's ops",
            .interfaces = HOLM_ROWS(INTERFACES));
