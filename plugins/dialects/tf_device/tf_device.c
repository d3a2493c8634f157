// The tf_device dialect. Replication is in replicate.c.
//
//   %r = tf_device.remote_run "host" @f(%x) : (T) -> U
//   tf_device.send %x "key" "host" : T
//   %x = tf_device.receive "key" "host" : T

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "plugins/dialects/tf_device/canonical.h"
#include "plugins/dialects/tf_device/replicate.h"
#include "plugins/lib/ir/syntax.h"
#include "plugins/lib/ir/type_checks.h"

static bool parse_string(HolmParser *parser, const char *name) {
  return holm_parser_add_attr(parser, name, holm_parse_string(parser));
}

static void print_string(HolmPrinter *printer, const HolmOp *op,
                         const char *name) {
  holm_print(printer, " ");
  holm_print_quoted(printer, holm_attr_as_str(holm_op_attr(op, name)));
}

static bool parse_remote_run(HolmParser *parser) {
  const HolmAttr *callee =
      parse_string(parser, "host") ? holm_parse_symbol_name(parser) : NULL;
  return callee &&
         holm_parser_add_attr(parser, "callee", holm_attr_symbol(callee)) &&
         syntax_parse_call(parser, 0);
}

static void print_remote_run(HolmPrinter *printer, const HolmOp *op) {
  print_string(printer, op, "host");
  holm_print(printer, " ");
  holm_print_attr(printer, holm_op_attr(op, "callee"));
  syntax_print_call(printer, op, 0, "callee host");
}

static bool parse_send(HolmParser *parser) {
  return holm_parse_operand(parser) && parse_string(parser, "key") &&
         parse_string(parser, "dst_host") && holm_parse_op_attrs(parser) &&
         holm_parser_expect(parser, ":") && holm_parse_operand_types(parser, 0);
}

static void print_send(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_operands(printer, op, 0, 1);
  print_string(printer, op, "key");
  print_string(printer, op, "dst_host");
  holm_print_op_attrs(printer, op, " ", "dst_host key");
  holm_print(printer, " : ");
  holm_print_operand_types(printer, op, 0, 1);
}

static bool parse_receive(HolmParser *parser) {
  if (!parse_string(parser, "key") || !parse_string(parser, "src_host") ||
      !holm_parse_op_attrs(parser) || !holm_parser_expect(parser, ":"))
    return false;
  const HolmType *type = holm_parse_type(parser);
  return type && holm_parser_add_results(parser, type, 1);
}

static void print_receive(HolmPrinter *printer, const HolmOp *op) {
  print_string(printer, op, "key");
  print_string(printer, op, "src_host");
  holm_print_op_attrs(printer, op, " ", "key src_host");
  holm_print(printer, " : ");
  holm_print_type(printer, holm_op_result_type(op, 0));
}

static bool verify_cluster_func(const HolmOp *op, HolmSymbols *symbols) {
  return check_callee(op, symbols, holm_op_attr(op, "func")) != NULL;
}

// The results are what the regions return, one region after the other.
static bool verify_parallel_execute(const HolmOp *op) {
  if (!holm_op_num_regions(op))
    return holm_op_error(op, "needs at least one region");
  Types results = types_of_results("results", op);
  size_t total = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    Types returned =
        types_yielded("values from one region", holm_op_body(op, i));
    if (total + returned.size <= results.size &&
        !check_types(op, returned, types_slice(results, total, returned.size),
                     types_equal))
      return false;
    total += returned.size;
  }
  return total == results.size ||
         holm_op_error(op, "has %zu results, but its regions return %zu values",
                       results.size, total);
}

static const HolmOpDef OPS[] = {
#include "plugins/dialects/tf_device/ops.inc"
};

static const HolmOpHooks HOOKS[] = {
    {.name = HOLM_TF_DEVICE_RETURN,
     .parse = holm_parse_return_form,
     .print = holm_print_return_form},
    {.name = HOLM_TF_DEVICE_REPLICATE,
     .parse = replicate_parse,
     .print = replicate_print,
     .verify = replicate_verify,
     .verify_regions = replicate_verify_results,
     .fits_custom_form = replicate_fits},
    {.name = HOLM_TF_DEVICE_REMOTE_RUN,
     .parse = parse_remote_run,
     .print = print_remote_run},
    {.name = HOLM_TF_DEVICE_SEND, .parse = parse_send, .print = print_send},
    {.name = HOLM_TF_DEVICE_RECEIVE,
     .parse = parse_receive,
     .print = print_receive},
    {.name = HOLM_TF_DEVICE_LAUNCH, .canonicalize = device_canonicalize_launch},
    {.name = HOLM_TF_DEVICE_CLUSTER,
     .canonicalize = device_canonicalize_cluster},
    {.name = HOLM_TF_DEVICE_CLUSTER_FUNC,
     .verify_symbol_uses = verify_cluster_func},
    {.name = HOLM_TF_DEVICE_PARALLEL_EXECUTE,
     .verify_regions = verify_parallel_execute},
};

static const HolmControlFlow CONTROL_FLOW[] = {
    {.ops = "cluster launch",
     .kind = HOLM_FLOW_WRAPPER,
     .flags = HOLM_FLOW_PLACES,
     .per_result = "_output_shapes",
     .cast = holm_tf_cast_before},
    {.ops = "cluster_func launch_func",
     .kind = HOLM_FLOW_CALL,
     .flags = HOLM_FLOW_PLACES,
     .callees = {"func"},
     .per_input = "input_sharding_configuration",
     .per_result = "output_sharding_configuration _output_shapes",
     .cast = holm_tf_cast_before},
    {.ops = "parallel_execute",
     .kind = HOLM_FLOW_PARALLEL,
     .flags = HOLM_FLOW_PLACES | HOLM_FLOW_FIXED},
    {.ops = "replicate",
     .kind = HOLM_FLOW_REPLICATE,
     .flags = HOLM_FLOW_PLACES | HOLM_FLOW_FIXED},
};

static const HolmInterfaceDef INTERFACES[] = {
    HOLM_CONTROL_FLOW_DEF("tf_device", CONTROL_FLOW)};

static const HolmDialectDef DIALECTS[] = {{.name = "tf_device",
                                           .parses_in_parallel = true,
                                           .ops = HOLM_ROWS(OPS),
                                           .hooks = HOLM_ROWS(HOOKS)}};

HOLM_PLUGIN(.summary = "Placement and replication",
            .dialects = HOLM_ROWS(DIALECTS),
            .interfaces = HOLM_ROWS(INTERFACES));
