#include "plugins/passes/bridge/sharding/identification/hints.h"

#include "holm/sdk/device_name.h"
#include "plugins/passes/bridge/lib/ops.h"
#include "plugins/passes/bridge/lib/sharding.h"

// The ops whose result has an element for each of their operands'.
static const char ELEMENTWISE[] =
    "Abs Acos Acosh Add AddV2 Angle Asin Asinh Atan Atan2 Atanh BesselI0e "
    "BesselI1e BitwiseAnd BitwiseOr BitwiseXor Bucketize Cast Ceil "
    "CheckNumerics Complex ComplexAbs Conj Cos Cosh Digamma Div DivNoNan Elu "
    "EluGrad Erf Erfc Exp Expm1 Floor FloorDiv FloorMod Greater GreaterEqual "
    "Identity Igamma Igammac Imag Inv Invert IsFinite IsInf IsNan LeakyRelu "
    "LeakyReluGrad LeftShift Less LessEqual Lgamma Log Log1p LogSoftmax "
    "LogicalAnd LogicalNot LogicalOr Maximum Minimum Mod Mul MulNoNan Neg "
    "OnesLike Polygamma PopulationCount Pow PreventGradient ReadVariableOp "
    "Real RealDiv Reciprocal ReciprocalGrad Relu Relu6 Relu6Grad ReluGrad "
    "RightShift Rint Round Rsqrt RsqrtGrad Selu SeluGrad Sigmoid SigmoidGrad "
    "Sign Sin Sinh Snapshot Softmax Softplus SoftplusGrad Softsign "
    "SoftsignGrad Sqrt SqrtGrad Square SquaredDifference Sub Tan Tanh TanhGrad "
    "TruncateDiv TruncateMod XlaAllReduce Xdivy Xlogy ZerosLike Zeta";

static bool is_elementwise(const HolmOp *op) {
  return holm_op_num_results(op) == 1 &&
         holm_str_is(holm_op_dialect(op), "tf") &&
         holm_words_contain(holm_str(ELEMENTWISE),
                            holm_str_skip(holm_op_name(op), strlen("tf.")));
}

// The sharding for the core that `op` is placed on, or NULL.
static const HolmAttr *core_of(HolmArena *arena, const HolmOp *op) {
  HolmDeviceName device;
  if (!holm_device_name_parse(holm_tf_device_of(op), &device) ||
      !holm_str_is(device.type, CORE_ALIAS) || device.id < 0)
    return NULL;
  return holm_attr_string(holm_op_context(op),
                          sharding_on_core(arena, device.id));
}

static void seed(Hints *hints, const HolmOp *op) {
  const HolmAttr *core = core_of(hints->from_users.arena, op);
  const HolmAttr *given = holm_tf_string_attr(op, SHARDING_ATTR);
  bool is_annotation = holm_op_is(op, "tf.XlaSharding");
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    spread_seed(&hints->from_users, holm_op_operand(op, i),
                is_annotation ? given : core);
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    spread_seed(&hints->from_producers, holm_op_result(op, i),
                given ? given : core);
}

// An operand that is broadcast is not laid out as the result is.
static void link_elementwise(Hints *hints, const HolmOp *op) {
  HolmValue *result = holm_op_result(op, 0);
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    HolmValue *operand = holm_op_operand(op, i);
    if (holm_op_num_operands(op) > 1 &&
        !holm_shape_is_compatible(holm_value_shape(operand),
                                  holm_value_shape(result)))
      continue;
    spread_add_edge(&hints->from_users, result, operand);
    spread_add_edge(&hints->from_producers, operand, result);
  }
}

// Arguments are followed into bodies, and results to what the bodies yield.
static void link_bodies(Hints *hints, HolmSymbols *symbols, HolmOp *op) {
  HolmFlowEdgeList edges = {0};
  holm_flow_collect_edges(hints->from_users.arena, symbols, op, &edges);
  for (size_t i = 0; i < edges.size; i++) {
    HolmFlowEdge edge = edges.data[i];
    HolmValue *source = holm_op_operand(edge.user, edge.operand);
    bool is_to_result = holm_value_op(edge.target) != NULL;
    if (edge.user == op && !is_to_result)
      spread_add_edge(&hints->from_users, edge.target, source);
    if (edge.user != op && is_to_result)
      spread_add_edge(&hints->from_producers, source, edge.target);
  }
}

Hints hints_find(HolmArena *arena, HolmSymbols *symbols, HolmOp *module) {
  Hints hints = {spread_create(arena), spread_create(arena)};
  HOLM_WALK (op, module) seed(&hints, op);
  if (!hints.from_users.queue.size && !hints.from_producers.queue.size)
    return hints;
  HOLM_WALK (op, module) {
    HolmFlowKind kind = holm_flow_kind(op);
    if (is_elementwise(op)) {
      link_elementwise(&hints, op);
    } else if ((kind == HOLM_FLOW_CALL || kind == HOLM_FLOW_LOOP) &&
               holm_flow_is_regular(symbols, op)) {
      link_bodies(&hints, symbols, op);
    }
  }
  spread_run(&hints.from_users);
  spread_run(&hints.from_producers);
  return hints;
}
