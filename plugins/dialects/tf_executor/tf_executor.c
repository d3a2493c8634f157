// The tf_executor dialect, and the forms of its graphs and islands:
//
//   %r = tf_executor.graph {
//     %x, %c = tf_executor.island wraps "tf.Foo"() : () -> T
//     %y, %d = tf_executor.island(%c) {
//       ...
//       tf_executor.yield %z : T
//     }
//     tf_executor.fetch %y, %d : T, !tf_executor.control
//   }

#include "holm/interfaces/control_flow.h"
#include "plugins/dialects/tf_executor/canonical.h"
#include "plugins/dialects/tf_executor/flow_syntax.h"
#include "plugins/dialects/tf_executor/verify.h"
#include "plugins/lib/ir/syntax.h"

static bool parse_graph(HolmParser *parser) {
  const HolmBlock *body = holm_parse_body(parser, (HolmArgDeclList){0});
  if (!body) return false;
  const HolmOp *fetch = holm_block_terminator(body);
  size_t num_results = holm_tf_executor_num_data_operands(fetch);
  for (size_t i = 0; i < num_results; i++)
    holm_parser_add_result(parser, holm_op_operand_type(fetch, i));
  return holm_parse_op_attrs(parser);
}

static void print_graph(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_region(printer, holm_op_region(op, 0));
  holm_print_op_attrs(printer, op, " ", NULL);
}

static bool parse_island(HolmParser *parser) {
  return syntax_parse_node(parser, "wraps", HOLM_TF_EXECUTOR_CONTROL);
}

static void print_island(HolmPrinter *printer, const HolmOp *op) {
  syntax_print_node(printer, op, "wraps");
}

// Unlike other terminators, these have their attributes last.
static bool parse_terminator(HolmParser *parser) {
  return holm_parse_typed_operands(parser) && holm_parse_op_attrs(parser);
}

static void print_terminator(HolmPrinter *printer, const HolmOp *op) {
  holm_print_typed_operands(printer, op);
  holm_print_op_attrs(printer, op, " ", NULL);
}

static const HolmType *parse_type(HolmParser *parser, HolmStr mnemonic) {
  if (holm_str_is(mnemonic, "control"))
    return syntax_plain_type(parser, HOLM_TF_EXECUTOR_CONTROL);
  if (holm_str_is(mnemonic, "token"))
    return syntax_plain_type(parser, HOLM_TF_EXECUTOR_TOKEN);
  return syntax_unknown(parser, "tf_executor", "type", mnemonic);
}

static const HolmOpDef OPS[] = {
#include "plugins/dialects/tf_executor/ops.inc"
};

static const HolmOpHooks HOOKS[] = {
    {.name = HOLM_TF_EXECUTOR_GRAPH,
     .parse = parse_graph,
     .print = print_graph,
     .verify = executor_verify_graph,
     .verify_child = executor_verify_node,
     .canonicalize = executor_canonicalize_graph},
    {.name = HOLM_TF_EXECUTOR_ISLAND,
     .parse = parse_island,
     .print = print_island,
     .verify = executor_verify_island,
     .canonicalize = executor_canonicalize_island},
    {.name = HOLM_TF_EXECUTOR_FETCH,
     .parse = parse_terminator,
     .print = print_terminator,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_YIELD,
     .parse = parse_terminator,
     .print = print_terminator},
    {.name = HOLM_TF_EXECUTOR_SWITCH,
     .parse = executor_parse_switch,
     .print = executor_print_switch,
     .verify = executor_verify_switch,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_SWITCH_N,
     .parse = executor_parse_switch_n,
     .print = executor_print_switch_n,
     .verify = executor_verify_switch_n,
     .fits_custom_form = executor_switch_n_fits,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_MERGE,
     .parse = executor_parse_merge,
     .print = executor_print_merge,
     .verify = executor_verify_merge,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_ENTER,
     .parse = executor_parse_enter,
     .print = executor_print_enter,
     .verify = executor_verify_enter_or_exit,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_EXIT,
     .parse = executor_parse_unary,
     .print = executor_print_unary,
     .verify = executor_verify_enter_or_exit,
     .fits_custom_form = executor_keeps_type,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_LOOP_COND,
     .parse = executor_parse_unary,
     .print = executor_print_unary,
     .verify = executor_verify_loop_cond,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_SOURCE,
     .parse = executor_parse_source,
     .print = executor_print_source,
     .verify = executor_verify_source},
    {.name = HOLM_TF_EXECUTOR_SINK,
     .parse = executor_parse_sink,
     .print = executor_print_sink,
     .verify = executor_verify_sink,
     .canonicalize = executor_canonicalize_node},
    {.name = HOLM_TF_EXECUTOR_CONTROL_TRIGGER,
     .parse = executor_parse_trigger,
     .print = executor_print_trigger,
     .verify = executor_verify_trigger,
     .canonicalize = executor_canonicalize_trigger},
};

static const HolmControlFlow CONTROL_FLOW[] = {
    {.ops = "graph", .kind = HOLM_FLOW_WRAPPER, .flags = HOLM_FLOW_GRAPH},
    {.ops = "island", .kind = HOLM_FLOW_WRAPPER, .flags = HOLM_FLOW_NODE},
};

static const HolmInterfaceDef INTERFACES[] = {
    HOLM_CONTROL_FLOW_DEF("tf_executor", CONTROL_FLOW)};

static const HolmDialectDef DIALECTS[] = {{.name = "tf_executor",
                                           .parses_in_parallel = true,
                                           .ops = HOLM_ROWS(OPS),
                                           .hooks = HOLM_ROWS(HOOKS),
                                           .parse_type = parse_type}};

HOLM_PLUGIN(.summary = "Graphs of islands", .dialects = HOLM_ROWS(DIALECTS),
            .interfaces = HOLM_ROWS(INTERFACES));
