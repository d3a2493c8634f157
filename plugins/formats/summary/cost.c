#include "holm/interfaces/control_flow.h"
#include "holm/sdk/shape.h"
#include "holm/strings.h"
#include "plugins/formats/summary/summary.h"

typedef struct Known {
  uint64_t cost;
  bool is_started;
} Known;

struct Costs {
  HolmSymbols *symbols;
  HolmTable *functions;  // Of Known.
};

// Each element of one tensor takes a product with each of some weights. Those
// are operand 1, less the dimension of the channels that the tensor has.
static const struct {
  const char *ops;
  int tensor;        // An operand, or -1 for the result.
  int64_t channels;  // Counted from the end if it is negative.
} PRODUCTS[] = {
    {"tf.Conv tf.Conv2D tf.Conv3D tf._FusedConv2D tfl.conv_3d", -1, -1},
    {"tf.Conv2DBackpropInput tf.Conv3DBackpropInputV2 tfl.conv_3d_transpose", 2,
     -1},
    {"tfl.conv_2d tfl.fully_connected", -1, 0},
    {"tfl.depthwise_conv_2d", -1, -1},
    {"tfl.transpose_conv", 2, -1},
};

uint64_t costs_add(uint64_t a, uint64_t b) {
  return a + b < a ? UINT64_MAX : a + b;
}

static uint64_t times(uint64_t a, int64_t size) {
  uint64_t product;
  return __builtin_mul_overflow(a, holm_is_known(size) ? (uint64_t)size : 1,
                                &product)
             ? UINT64_MAX
             : product;
}

// `count` times the sizes of `shape`, but for the one at `skipped`.
static uint64_t times_shape(uint64_t count, HolmShape shape, int64_t skipped) {
  for (int64_t i = 0; i < (int64_t)shape.rank; i++) {
    if (i != skipped && i != skipped + (int64_t)shape.rank)
      count = times(count, shape.dims[i]);
  }
  return count;
}

static uint64_t size_of(const HolmValue *value) {
  return times_shape(1, holm_value_shape(value), INT32_MAX);
}

// Each letter of the equation is a loop.
static uint64_t cost_of_einsum(const HolmOp *op) {
  HolmStr equation = holm_attr_as_str(holm_op_attr(op, "equation"));
  HolmStr inputs = holm_str_take_until(&equation, '-'),
          term = holm_str_take_until(&inputs, ',');
  HolmShape shape = holm_value_shape(holm_op_operand(op, 0));
  uint64_t cost = size_of(holm_op_result(op, 0));
  const char *dots = term.size ? memchr(term.data, '.', term.size) : NULL;
  for (size_t i = 0; i < term.size; i++) {
    if (term.data[i] == '.' ||
        memchr(equation.data, term.data[i], equation.size))
      continue;
    cost = times(
        cost, holm_shape_dim(shape, (int64_t)i - (dots && dots < term.data + i
                                                      ? (int64_t)term.size
                                                      : 0)));
  }
  return cost;
}

static uint64_t own_cost(const HolmOp *op) {
  if (holm_op_num_operands(op) < 2 || holm_op_num_results(op) < 1) return 0;
  HolmStr name = holm_op_name(op);
  const HolmValue *result = holm_op_result(op, 0);
  if (holm_op_is(op, "tf.Einsum") && holm_op_attr(op, "equation"))
    return cost_of_einsum(op);
  HolmShape second = holm_value_shape(holm_op_operand(op, 1));
  if (holm_op_is(op, "tf.DepthwiseConv2dNative"))
    return times_shape(size_of(result), holm_shape_slice(second, 0, 2),
                       INT32_MAX);
  if (holm_words_contain(
          holm_str("tf.MatMul tf._FusedMatMul tf.BatchMatMul tf.BatchMatMulV2 "
                   "tf.BatchMatMulV3 tfl.batch_matmul"),
          name)) {
    bool is_flipped = holm_attr_is_true(holm_op_attr(op, "transpose_b")) ||
                      holm_attr_is_true(holm_op_attr(op, "adj_y"));
    return times(size_of(result), holm_shape_dim(second, is_flipped ? -1 : -2));
  }
  for (size_t i = 0; i < HOLM_COUNT(PRODUCTS); i++) {
    if (!holm_words_contain(holm_str(PRODUCTS[i].ops), name) ||
        PRODUCTS[i].tensor >= (int)holm_op_num_operands(op))
      continue;
    const HolmValue *tensor =
        PRODUCTS[i].tensor < 0
            ? result
            : holm_op_operand(op, (size_t)PRODUCTS[i].tensor);
    return times_shape(size_of(tensor), second, PRODUCTS[i].channels);
  }
  return 0;
}

uint64_t costs_of(const Costs *costs, HolmOp *op) {
  uint64_t total = 0;
  HOLM_WALK (inner, op) {
    uint64_t called = 0;
    for (size_t i = 0;
         holm_flow_has_callees(inner) && i < holm_flow_num_bodies(inner); i++) {
      const HolmOp *callee = holm_flow_function(costs->symbols, inner, i);
      uint64_t cost =
          callee ? ((Known *)holm_table_op(costs->functions, callee))->cost : 0;
      if (holm_flow_kind(inner) != HOLM_FLOW_BRANCH)
        cost = costs_add(called, cost);
      if (cost > called) called = cost;
    }
    total = costs_add(total, costs_add(called, own_cost(inner)));
  }
  return total;
}

// A function is on the stack twice: to push its callees, and to be summed up.
Costs *costs_create(HolmArena *arena, HolmOp *module) {
  Costs *costs = HOLM_NEW(arena, Costs, 1);
  *costs = (Costs){holm_symbols_create(arena),
                   holm_table_create(arena, sizeof(Known))};
  HolmOpList stack = {0};
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) HOLM_PUSH(arena, &stack, func);
  while (stack.size) {
    HolmOp *func = HOLM_POP(&stack);
    if (!func) {
      func = HOLM_POP(&stack);
      ((Known *)holm_table_op(costs->functions, func))->cost =
          costs_of(costs, func);
    }
    Known *known = holm_table_op(costs->functions, func);
    if (known->is_started) continue;
    known->is_started = true;
    HOLM_PUSH(arena, &stack, func);
    HOLM_PUSH(arena, &stack, NULL);
    HOLM_WALK (op, func) {
      for (size_t i = 0;
           holm_flow_has_callees(op) && i < holm_flow_num_bodies(op); i++) {
        HolmOp *callee = holm_flow_function(costs->symbols, op, i);
        if (callee) HOLM_PUSH(arena, &stack, callee);
      }
    }
  }
  return costs;
}
