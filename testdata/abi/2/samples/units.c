// A dialect with a type, an attribute and an op, each with syntax of its own:
//
//   %km = units.convert %m by #units<ratio 1/1000>
//           from !units.of<"m"> into !units.of<"km">

#include "holm/plugin.h"

#define CONVERT "units.convert"

static const HolmType *parse_type(HolmParser *parser, HolmStr mnemonic) {
  if (!holm_str_is(mnemonic, "of")) {
    holm_parser_error(parser, "expected !units.of");
    return NULL;
  }
  const HolmAttr *unit =
      holm_parser_expect(parser, "<") ? holm_parse_string(parser) : NULL;
  if (!unit || !holm_parser_expect(parser, ">")) return NULL;
  return holm_type_dialect(holm_parser_context(parser), holm_str("units.of"),
                           (HolmAttrList){&unit, 1, 0});
}

static void print_type(HolmPrinter *printer, const HolmType *type) {
  holm_print(printer, "<");
  holm_print_attr(printer, holm_type_params(type).data[0]);
  holm_print(printer, ">");
}

static const HolmAttr *parse_attr(HolmParser *parser, HolmStr mnemonic) {
  int64_t terms[2];
  if (!holm_str_is(mnemonic, "ratio")) {
    holm_parser_error(parser, "expected #units<ratio A/B>");
    return NULL;
  }
  if (!holm_parse_int(parser, &terms[0]) || !holm_parser_expect(parser, "/") ||
      !holm_parse_int(parser, &terms[1]))
    return NULL;
  HolmContext *context = holm_parser_context(parser);
  const HolmAttr *pair = holm_attr_i64_array(context, terms, 2);
  return holm_attr_dialect(context, holm_str("units.ratio"),
                           (HolmAttrList){&pair, 1, 0}, NULL);
}

static int64_t term(const HolmAttr *ratio, size_t index) {
  return holm_attr_int_at(holm_attr_items(ratio).data[0], index);
}

static void print_attr(HolmPrinter *printer, const HolmAttr *ratio) {
  holm_print(printer, " ");
  holm_print_int(printer, term(ratio, 0));
  holm_print(printer, "/");
  holm_print_int(printer, term(ratio, 1));
}

static bool parse_convert(HolmParser *parser) {
  if (!holm_parse_operand(parser) || !holm_parser_expect(parser, "by") ||
      !holm_parser_add_attr(parser, "ratio", holm_parse_attr(parser)) ||
      !holm_parse_op_attrs(parser) || !holm_parser_expect(parser, "from") ||
      !holm_parse_operand_types(parser, 0) ||
      !holm_parser_expect(parser, "into"))
    return false;
  const HolmType *type = holm_parse_type(parser);
  return type && holm_parser_add_results(parser, type, 1);
}

static void print_convert(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_value(printer, holm_op_operand(op, 0));
  holm_print(printer, " by ");
  holm_print_attr(printer, holm_op_attr(op, "ratio"));
  holm_print_op_attrs(printer, op, " ", "ratio");
  holm_print(printer, " from ");
  holm_print_type(printer, holm_op_operand_type(op, 0));
  holm_print(printer, " into ");
  holm_print_type(printer, holm_op_result_type(op, 0));
}

static bool verify_convert(const HolmOp *op) {
  return term(holm_op_attr(op, "ratio"), 1) != 0 ||
         holm_op_error(op, "divides by zero");
}

static const HolmOpDef OPS[] = {{
    .name = CONVERT,
    .operands = "input",
    .results = "output",
    .attributes = "ratio:#units.ratio",
    .effects = "none",
    .result_names = "converted",
}};

static const HolmOpHooks HOOKS[] = {
    {.name = CONVERT,
     .parse = parse_convert,
     .print = print_convert,
     .verify = verify_convert},
};

HOLM_DIALECT_PLUGIN("Units of measure", .name = "units", .ops = HOLM_ROWS(OPS),
                    .hooks = HOLM_ROWS(HOOKS), .parse_type = parse_type,
                    .print_type = print_type, .parse_attr = parse_attr,
                    .print_attr = print_attr);
