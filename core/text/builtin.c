//   module @name attributes {dialect.name = value} { ... }
//   %y = unrealized_conversion_cast %x : T to U {attrs}

#include "core/text/builtin.h"

#include "holm/diagnostic.h"
#include "holm/ir.h"
#include "holm/parser.h"
#include "holm/printer.h"
#include "holm/symbol.h"

#define CAST "builtin.unrealized_conversion_cast"

static bool parse_module(HolmParser *parser) {
  if (holm_parser_peek(parser) == '@' &&
      !holm_parser_add_attr(parser, HOLM_SYMBOL_NAME,
                            holm_parse_symbol_name(parser)))
    return false;
  if (holm_parser_accept(parser, "attributes") && !holm_parse_op_attrs(parser))
    return false;
  HolmRegion *body = holm_parse_region(parser, (HolmArgDeclList){0});
  if (body && !holm_region_first(body)) holm_region_add_block(body);
  return body != NULL;
}

static void print_module(HolmPrinter *printer, const HolmOp *module) {
  const HolmAttr *name = holm_symbol_name(module);
  if (name) {
    holm_print(printer, " ");
    holm_print_symbol_name(printer, holm_attr_as_str(name));
  }
  holm_print_op_attrs(printer, module, " attributes ", HOLM_SYMBOL_NAME);
  holm_print(printer, " ");
  holm_print_region(printer, holm_op_region(module, 0));
}

static bool verify_module(const HolmOp *module) {
  const HolmAttr *attrs = holm_op_attrs(module);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmStr name = holm_attr_as_str(holm_dict_entry(attrs, i).name);
    if (!memchr(name.data, '.', name.size) &&
        !holm_str_is(name, HOLM_SYMBOL_NAME) &&
        !holm_str_is(name, HOLM_SYMBOL_VISIBILITY)) {
      return holm_op_error(
          module, "needs a dialect prefix on its attribute '%s'", name.data);
    }
  }
  return true;
}

static bool parse_cast(HolmParser *parser) {
  if (!holm_parse_typed_operands(parser) || !holm_parser_expect(parser, "to"))
    return false;
  do {
    const HolmType *type = holm_parse_type(parser);
    if (!type) return false;
    holm_parser_add_result(parser, type);
  } while (holm_parser_accept(parser, ","));
  return holm_parse_op_attrs(parser);
}

static void print_cast(HolmPrinter *printer, const HolmOp *cast) {
  holm_print_typed_operands(printer, cast);
  for (size_t i = 0; i < holm_op_num_results(cast); i++) {
    holm_print(printer, i ? ", " : " to ");
    holm_print_type(printer, holm_op_result_type(cast, i));
  }
  holm_print_op_attrs(printer, cast, " ", NULL);
}

static const HolmOpDef OPS[] = {
    {.name = HOLM_MODULE,
     .attributes =
         HOLM_SYMBOL_NAME "?:string " HOLM_SYMBOL_VISIBILITY "?:string",
     .regions = "body",
     .traits = HOLM_TRAIT_ISOLATED | HOLM_TRAIT_NO_REGION_ARGS |
               HOLM_TRAIT_NO_TERMINATOR | HOLM_TRAIT_SINGLE_BLOCK |
               HOLM_TRAIT_SYMBOL | HOLM_TRAIT_SYMBOL_TABLE |
               HOLM_TRAIT_UNORDERED},
    {.name = CAST,
     .operands = "inputs*",
     .results = "first others*",
     .effects = "none"},
};

static const HolmOpHooks HOOKS[] = {
    {.name = HOLM_MODULE,
     .parse = parse_module,
     .print = print_module,
     .verify = verify_module,
     .default_dialect = "builtin"},
    {.name = CAST, .parse = parse_cast, .print = print_cast},
};

const HolmDialectDef HOLM_BUILTIN_DIALECT = {
    .name = "builtin",
    .ops = HOLM_ROWS(OPS),
    .hooks = HOLM_ROWS(HOOKS),
    .parses_in_parallel = true,
};
