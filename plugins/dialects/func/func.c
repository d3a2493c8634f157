// The func dialect. Functions themselves are in function.c.
//
//   %r = func.call @f(%x) : (T) -> U
//   %f = func.constant @f : (T) -> U
//   %r = func.call_indirect %f(%x) : (T) -> U
//   func.return %r : U

#include "holm/interfaces/control_flow.h"
#include "plugins/dialects/func/function.h"
#include "plugins/lib/ir/syntax.h"
#include "plugins/lib/ir/type_checks.h"

// Where an ill-typed op gives a value of the wrong type, that op is at fault.
static bool check_producer(const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  return !op || holm_op_num_regions(op) ||
         holm_check_types(op, HOLM_CHECK_STRICTLY);
}

static bool verify_return(const HolmOp *op) {
  HolmTypeList results = holm_type_results(holm_func_type(holm_op_parent(op)));
  for (size_t i = 0; i < results.size && i < holm_op_num_operands(op); i++) {
    if (holm_op_operand_type(op, i) != results.data[i] &&
        !check_producer(holm_op_operand(op, i)))
      return false;
  }
  return check_types(op, types_of_operands("operands", op),
                     types_of_list("function results", results), types_equal);
}

static bool parse_symbol(HolmParser *parser, const char *attr_name) {
  const HolmAttr *name = holm_parse_symbol_name(parser);
  return name &&
         holm_parser_add_attr(parser, attr_name, holm_attr_symbol(name));
}

static bool parse_call(HolmParser *parser) {
  return parse_symbol(parser, "callee") && syntax_parse_call(parser, 0);
}

static void print_call(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_attr(printer, holm_op_attr(op, "callee"));
  syntax_print_call(printer, op, 0, "callee");
}

static bool verify_signature(const HolmOp *op, size_t first,
                             const HolmType *type) {
  Types operands = types_of_operands("arguments", op);
  return check_types(op, types_slice(operands, first, operands.size - first),
                     types_of_list("callee inputs", holm_type_inputs(type)),
                     types_equal) &&
         check_types(op, types_of_results("results", op),
                     types_of_list("callee results", holm_type_results(type)),
                     types_equal);
}

static bool verify_call(const HolmOp *op, HolmSymbols *symbols) {
  const HolmOp *callee = check_callee(op, symbols, holm_op_attr(op, "callee"));
  return callee && verify_signature(op, 0, holm_func_type(callee));
}

static bool parse_call_indirect(HolmParser *parser) {
  if (!holm_parse_operand(parser) || !holm_parser_expect(parser, "(") ||
      !holm_parse_operands(parser) || !holm_parser_expect(parser, ")") ||
      !holm_parse_op_attrs(parser) || !holm_parser_expect(parser, ":"))
    return false;
  const HolmType *type = holm_parse_type(parser);
  holm_parser_type_operand(parser, 0, type);
  return holm_parser_apply_signature(parser, 1, type);
}

static void print_call_indirect(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_value(printer, holm_op_operand(op, 0));
  syntax_print_call(printer, op, 1, NULL);
}

static bool verify_call_indirect(const HolmOp *op) {
  const HolmType *type = holm_op_operand_type(op, 0);
  return holm_type_kind(type) == HOLM_TYPE_FUNCTION
             ? verify_signature(op, 1, type)
             : holm_op_error(op, "needs a function as its first operand");
}

static bool parse_constant(HolmParser *parser) {
  if (!holm_parse_op_attrs(parser) || !parse_symbol(parser, "value") ||
      !holm_parser_expect(parser, ":"))
    return false;
  const HolmType *type = holm_parse_type(parser);
  return type && holm_parser_add_results(parser, type, 1);
}

static void print_constant(HolmPrinter *printer, const HolmOp *op) {
  holm_print_op_attrs(printer, op, " ", "value");
  holm_print(printer, " ");
  holm_print_attr(printer, holm_op_attr(op, "value"));
  holm_print(printer, " : ");
  holm_print_type(printer, holm_op_result_type(op, 0));
}

static bool verify_constant(const HolmOp *op, HolmSymbols *symbols) {
  const HolmOp *func = check_callee(op, symbols, holm_op_attr(op, "value"));
  return func && (holm_func_type(func) == holm_op_result_type(op, 0) ||
                  holm_op_error(op, "needs the type of its function, %s",
                                holm_type_text(holm_func_type(func))));
}

#define ITEM_ATTRS "arg_attrs?:array<dictionary> res_attrs?:array<dictionary>"

static const HolmOpDef OPS[] = {
    {.name = HOLM_FUNC,
     .attributes = "sym_name:string function_type:type sym_visibility?:string "
                   "no_inline?:unit " ITEM_ATTRS,
     .regions = "body?",
     .traits = HOLM_TRAIT_ISOLATED | HOLM_TRAIT_SYMBOL},
    {.name = HOLM_FUNC_RETURN,
     .operands = "operands*",
     .effects = "none",
     .parents = HOLM_FUNC,
     .traits = HOLM_TRAIT_TERMINATOR},
    {.name = HOLM_FUNC_CALL,
     .operands = "operands*",
     .results = "results*",
     .attributes = "callee:flat_symbol no_inline?:unit " ITEM_ATTRS,
     .traits = HOLM_TRAIT_TRANSPARENT},
    {.name = HOLM_FUNC_CALL_INDIRECT,
     .operands = "callee operands*",
     .results = "results*",
     .attributes = ITEM_ATTRS},
    {.name = HOLM_FUNC_CONSTANT,
     .results = "function",
     .attributes = "value:flat_symbol",
     .effects = "none",
     .result_names = "f",
     .traits = HOLM_TRAIT_CONSTANT},
};

static const HolmOpHooks HOOKS[] = {
    {.name = HOLM_FUNC,
     .parse = function_parse,
     .print = function_print,
     .verify = function_verify,
     .default_dialect = "func"},
    {.name = HOLM_FUNC_RETURN,
     .parse = holm_parse_return_form,
     .print = holm_print_return_form,
     .verify = verify_return},
    {.name = HOLM_FUNC_CALL,
     .parse = parse_call,
     .print = print_call,
     .verify_symbol_uses = verify_call},
    {.name = HOLM_FUNC_CALL_INDIRECT,
     .parse = parse_call_indirect,
     .print = print_call_indirect,
     .verify = verify_call_indirect},
    {.name = HOLM_FUNC_CONSTANT,
     .parse = parse_constant,
     .print = print_constant,
     .verify_symbol_uses = verify_constant},
};

static const HolmControlFlow CONTROL_FLOW[] = {
    {.ops = "call",
     .kind = HOLM_FLOW_CALL,
     .callees = {"callee"},
     .per_input = HOLM_FUNC_ARG_ATTRS,
     .per_result = HOLM_FUNC_RESULT_ATTRS},
};

static const HolmInterfaceDef INTERFACES[] = {
    HOLM_CONTROL_FLOW_DEF("func", CONTROL_FLOW)};

static const HolmDialectDef DIALECTS[] = {{.name = "func",
                                           .parses_in_parallel = true,
                                           .ops = HOLM_ROWS(OPS),
                                           .hooks = HOLM_ROWS(HOOKS)}};

HOLM_PLUGIN(.summary = "Functions, calls and returns",
            .dialects = HOLM_ROWS(DIALECTS),
            .interfaces = HOLM_ROWS(INTERFACES));
