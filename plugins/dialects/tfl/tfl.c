// The tfl dialect, whose attributes are in attrs.c, and the one op of quantfork
// that models have.
//
//   %y, %d = tfl.control_node(%c) controls "tfl.read_variable"(%v) : (R) -> T
//   %z = tfl.add %x, %y {fused_activation_function = "NONE"} : T
//   %p = tfl.less(%x, %y) : (T, T) -> U

#include "holm/dialects/tfl.h"
#include "holm/interfaces/control_flow.h"
#include "plugins/dialects/tfl/attrs.h"
#include "plugins/lib/ir/syntax.h"
#include "plugins/lib/ir/type_checks.h"

static bool parse_control_node(HolmParser *parser) {
  return syntax_parse_node(parser, "controls", HOLM_TFL_CONTROL);
}

static void print_control_node(HolmPrinter *printer, const HolmOp *op) {
  syntax_print_node(printer, op, "controls");
}

static bool verify_control_node(const HolmOp *op) {
  Types results = types_of_results("results", op);
  return check_all_are_tensors(op, types_slice(results, 0, results.size - 1)) &&
         check_node(op, HOLM_TFL_YIELD, HOLM_TFL_CONTROL);
}

static bool parse_binary(HolmParser *parser) {
  if (holm_parser_peek(parser) == '(') return holm_parse_generic_form(parser);
  return holm_parse_operands(parser) && syntax_parse_uniform_type(parser);
}

static void print_binary(HolmPrinter *printer, const HolmOp *op) {
  if (!syntax_has_uniform_type(op)) {
    holm_print_generic_form(printer, op);
    return;
  }
  holm_print(printer, " ");
  holm_print_operands(printer, op, 0, 2);
  syntax_print_uniform_type(printer, op, NULL);
}

static bool shapes_agree(const HolmType *a, const HolmType *b) {
  return holm_shape_is_compatible(holm_type_shape(a), holm_type_shape(b));
}

static bool verify_while(const HolmOp *op) {
  if (holm_op_num_operands(op) != holm_op_num_results(op)) {
    return holm_op_error(op, "needs as many operands (%zu) as results (%zu)",
                         holm_op_num_operands(op), holm_op_num_results(op));
  }
  return check_all_are_tensors(op, types_of_operands("operands", op)) &&
         check_all_are_tensors(op, types_of_results("results", op)) &&
         check_types(op, types_of_args("condition inputs", holm_op_body(op, 0)),
                     types_of_args("body inputs", holm_op_body(op, 1)),
                     shapes_agree);
}

static bool verify_if(const HolmOp *op) {
  if (!check_integer_tensor(op, "predicate", holm_op_operand_type(op, 0), 1))
    return false;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *branch = holm_op_body(op, i);
    if (!branch && holm_op_num_results(op))
      return holm_op_error(op, "has results, so it needs an else region");
    if (branch && !check_types(op, types_yielded("branch results", branch),
                               types_of_results("results", op), types_equal))
      return false;
  }
  return true;
}

static const HolmType *parse_type(HolmParser *parser, HolmStr mnemonic) {
  return holm_str_is(mnemonic, "control")
             ? syntax_plain_type(parser, HOLM_TFL_CONTROL)
             : syntax_unknown(parser, "tfl", "type", mnemonic);
}

static const HolmOpDef OPS[] = {
#include "plugins/dialects/tfl/ops.inc"
    {.name = HOLM_TFL_BUILTIN,
     .operands = "inputs*",
     .results = "outputs*",
     .attributes = "code:string"},
};

#define BINARY(op_name) \
  { .name = (op_name), .parse = parse_binary, .print = print_binary }

static const HolmOpHooks HOOKS[] = {
    {.name = HOLM_TFL_CONTROL_NODE,
     .parse = parse_control_node,
     .print = print_control_node,
     .verify = verify_control_node},
    {.name = HOLM_TFL_IF, .verify_regions = verify_if},
    {.name = HOLM_TFL_WHILE, .verify = verify_while},
    BINARY("tfl.add"),
    BINARY("tfl.div"),
    BINARY("tfl.floor_div"),
    BINARY("tfl.greater"),
    BINARY("tfl.greater_equal"),
    BINARY("tfl.less"),
    BINARY("tfl.less_equal"),
    BINARY("tfl.logical_and"),
    BINARY("tfl.logical_or"),
    BINARY("tfl.mul"),
    BINARY("tfl.not_equal"),
    BINARY("tfl.pow"),
    BINARY("tfl.squared_difference"),
    BINARY("tfl.sub"),
};

// Each row of the statistics is a minimum and a maximum.
static bool holds_ranges(const HolmAttr *attr) {
  const HolmType *type = holm_attr_type(attr);
  HolmShape shape = holm_type_shape(type);
  return holm_attr_kind(attr) == HOLM_ATTR_DENSE && shape.rank &&
         shape.dims[shape.rank - 1] == 2 &&
         holm_type_kind(holm_type_element(type)) == HOLM_TYPE_FLOAT;
}

static bool verify_statistics(const HolmOp *op) {
  const HolmAttr *layer = holm_op_attr(op, "layerStats");
  const HolmAttr *axes = holm_op_attr(op, "axisStats");
  if (!holds_ranges(layer) || holm_attr_num_elements(layer) != 2)
    return holm_op_error(op, "needs 'layerStats' to be two floats");
  if (axes && (!holds_ranges(axes) || !holm_op_attr(op, "axis")))
    return holm_op_error(
        op, "needs 'axisStats' to be pairs of floats, with an 'axis'");
  return holm_op_operand_type(op, 0) == holm_op_result_type(op, 0) ||
         holm_op_error(op, "needs its result to have the type of its operand");
}

static const HolmOpDef STATISTICS[] = {
    {.name = HOLM_TFL_STATISTICS,
     .operands = "arg",
     .results = "result",
     .attributes = "layerStats:elements axisStats?:elements axis?:i64",
     .effects = "none"},
};

static const HolmOpHooks STATISTICS_HOOKS[] = {
    {.name = HOLM_TFL_STATISTICS, .verify = verify_statistics},
};

static const HolmDialectDef DIALECTS[] = {
    {.name = "tfl",
     .parses_in_parallel = true,
     .ops = HOLM_ROWS(OPS),
     .hooks = HOLM_ROWS(HOOKS),
     .parse_type = parse_type,
     .parse_attr = tfl_parse_attr,
     .print_attr = tfl_print_attr},
    {.name = "quantfork",
     .ops = HOLM_ROWS(STATISTICS),
     .hooks = HOLM_ROWS(STATISTICS_HOOKS)},
};

static const HolmControlFlow CONTROL_FLOW[] = {
    {.ops = "call_once",
     .kind = HOLM_FLOW_CALL,
     .flags = HOLM_FLOW_PLACES | HOLM_FLOW_FIXED,
     .callees = {"session_init_function"}},
    {.ops = "control_node",
     .kind = HOLM_FLOW_WRAPPER,
     .flags = HOLM_FLOW_NODE | HOLM_FLOW_FIXED},
    {.ops = "custom_tf",
     .kind = HOLM_FLOW_WRAPPER,
     .flags = HOLM_FLOW_PLACES | HOLM_FLOW_FIXED},
    {.ops = "if",
     .kind = HOLM_FLOW_BRANCH,
     .per_result = HOLM_TFL_TENSORS_ATTR},
    {.ops = "while",
     .kind = HOLM_FLOW_LOOP,
     .flags = HOLM_FLOW_ISOLATED,
     .per_result = HOLM_TFL_TENSORS_ATTR},
};

static const HolmInterfaceDef INTERFACES[] = {
    HOLM_CONTROL_FLOW_DEF("tfl", CONTROL_FLOW)};

HOLM_PLUGIN(.summary = "The ops of TensorFlow Lite",
            .dialects = HOLM_ROWS(DIALECTS),
            .interfaces = HOLM_ROWS(INTERFACES));
