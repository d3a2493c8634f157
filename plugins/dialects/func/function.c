//   func.func private @f(%x: T {attrs}) -> (U {attrs}) attributes {...} { ... }

#include "plugins/dialects/func/function.h"

#include "plugins/lib/ir/type_checks.h"

#define SIGNATURE_ATTRS                                 \
  "arg_attrs function_type res_attrs " HOLM_SYMBOL_NAME \
  " " HOLM_SYMBOL_VISIBILITY

// The arguments or the results of a signature.
typedef struct Side {
  HolmTypeList types;
  HolmAttrList attrs;
  bool has_attrs;
} Side;

static void add_item(HolmParser *parser, Side *side, const HolmType *type,
                     const HolmAttr *attrs) {
  if (!attrs) attrs = holm_attr_dict(holm_parser_context(parser), NULL, 0);
  HOLM_PUSH(holm_parser_arena(parser), &side->types, type);
  HOLM_PUSH(holm_parser_arena(parser), &side->attrs, attrs);
  side->has_attrs |= holm_dict_size(attrs) > 0;
}

static bool parse_unnamed_item(HolmParser *parser, Side *side) {
  const HolmType *type = holm_parse_type(parser);
  if (!type) return false;
  bool has_attrs = holm_parser_peek(parser) == '{';
  const HolmAttr *attrs = has_attrs ? holm_parse_dict(parser) : NULL;
  add_item(parser, side, type, attrs);
  return attrs || !has_attrs;
}

static bool parse_named_item(HolmParser *parser, Side *side,
                             HolmArgDeclList *args) {
  HolmArgDecl arg;
  if (!holm_parse_arg_decl(parser, &arg)) return false;
  HOLM_PUSH(holm_parser_arena(parser), args, arg);
  add_item(parser, side, arg.type, arg.attrs);
  return true;
}

// Reads items up to a parenthesis. They may have names if `args` is not NULL.
static bool parse_items(HolmParser *parser, Side *side, HolmArgDeclList *args) {
  if (holm_parser_accept(parser, ")")) return true;
  bool are_named = args && holm_parser_peek(parser) == '%';
  do {
    if (!(are_named ? parse_named_item(parser, side, args)
                    : parse_unnamed_item(parser, side)))
      return false;
  } while (holm_parser_accept(parser, ","));
  return holm_parser_expect(parser, ")");
}

static bool parse_results(HolmParser *parser, Side *results) {
  if (!holm_parser_accept(parser, "->")) return true;
  if (holm_parser_accept(parser, "("))
    return parse_items(parser, results, NULL);
  const HolmType *type = holm_parse_type(parser);
  if (type) add_item(parser, results, type, NULL);
  return type != NULL;
}

static void add_side_attrs(HolmParser *parser, const char *name,
                           const Side *side) {
  if (!side->has_attrs) return;
  holm_parser_add_attr(
      parser, name, holm_attr_array(holm_parser_context(parser), side->attrs));
}

static void parse_visibility(HolmParser *parser) {
  static const char *const WORDS[] = {"private", "nested", "public"};
  for (size_t i = 0; i < HOLM_COUNT(WORDS); i++) {
    if (!holm_parser_accept(parser, WORDS[i])) continue;
    holm_parser_add_attr(
        parser, HOLM_SYMBOL_VISIBILITY,
        holm_attr_string(holm_parser_context(parser), holm_str(WORDS[i])));
    return;
  }
}

bool function_parse(HolmParser *parser) {
  Side inputs = {0};
  Side results = {0};
  HolmArgDeclList args = {0};
  parse_visibility(parser);
  if (!holm_parser_add_attr(parser, HOLM_SYMBOL_NAME,
                            holm_parse_symbol_name(parser)) ||
      !holm_parser_expect(parser, "(") ||
      !parse_items(parser, &inputs, &args) ||
      !parse_results(parser, &results) ||
      (holm_parser_accept(parser, "attributes") &&
       !holm_parse_op_attrs(parser)))
    return false;
  const HolmType *type = holm_type_function(holm_parser_context(parser),
                                            inputs.types, results.types);
  holm_parser_add_attr(parser, "function_type", holm_attr_of_type(type));
  add_side_attrs(parser, "arg_attrs", &inputs);
  add_side_attrs(parser, "res_attrs", &results);

  // `{-#` starts the resource section, and not a body.
  if (holm_parser_peek(parser) != '{' || holm_parser_looks_at(parser, "{-#"))
    return holm_parser_add_region(parser) != NULL;
  const HolmRegion *body = holm_parse_region(parser, args);
  return body && (holm_region_first(body) ||
                  holm_parser_op_error(parser,
                                       "has an empty body; a declaration "
                                       "takes no braces"));
}

static const HolmAttr *attrs_at(HolmAttrList dicts, size_t index) {
  return index < dicts.size ? dicts.data[index] : NULL;
}

// The items have names if `entry` is not NULL.
static void print_items(HolmPrinter *printer, HolmTypeList types,
                        HolmAttrList dicts, const HolmBlock *entry) {
  for (size_t i = 0; i < types.size; i++) {
    if (i) holm_print(printer, ", ");
    if (entry) {
      holm_print_arg_decl(printer, holm_block_arg(entry, i),
                          attrs_at(dicts, i));
      continue;
    }
    holm_print_type(printer, types.data[i]);
    if (!holm_dict_size(attrs_at(dicts, i))) continue;
    holm_print(printer, " ");
    holm_print_attr(printer, dicts.data[i]);
  }
}

static void print_results(HolmPrinter *printer, HolmTypeList types,
                          HolmAttrList dicts) {
  if (!types.size) return;
  bool is_bare = types.size == 1 && !holm_dict_size(attrs_at(dicts, 0)) &&
                 holm_type_kind(types.data[0]) != HOLM_TYPE_FUNCTION;
  holm_print(printer, is_bare ? " -> " : " -> (");
  print_items(printer, types, dicts, NULL);
  holm_print(printer, is_bare ? "" : ")");
}

void function_print(HolmPrinter *printer, const HolmOp *func) {
  const HolmType *type = holm_func_type(func);
  HolmStr visibility =
      holm_attr_as_str(holm_op_attr(func, HOLM_SYMBOL_VISIBILITY));
  holm_print(printer, " ");
  holm_print_bytes(printer, visibility);
  holm_print(printer, visibility.size ? " " : "");
  holm_print_symbol_name(printer, holm_attr_as_str(holm_symbol_name(func)));
  holm_print(printer, "(");
  print_items(printer, holm_type_inputs(type),
              holm_attr_items(holm_op_attr(func, "arg_attrs")),
              holm_func_body(func));
  holm_print(printer, ")");
  print_results(printer, holm_type_results(type),
                holm_attr_items(holm_op_attr(func, "res_attrs")));
  holm_print_op_attrs(printer, func, " attributes ", SIGNATURE_ATTRS);
  if (!holm_func_body(func)) return;
  holm_print(printer, " ");
  holm_print_region(printer, holm_op_region(func, 0));
}

static bool verify_side_attrs(const HolmOp *func, const char *name,
                              size_t count) {
  const HolmAttr *attr = holm_op_attr(func, name);
  HolmAttrList dicts = holm_attr_items(attr);
  if (attr && dicts.size != count) {
    return holm_op_error(func, "needs %zu dictionaries in '%s', but has %zu",
                         count, name, dicts.size);
  }
  for (size_t i = 0; i < dicts.size; i++) {
    for (size_t j = 0; j < holm_dict_size(dicts.data[i]); j++) {
      HolmStr key = holm_attr_as_str(holm_dict_entry(dicts.data[i], j).name);
      if (memchr(key.data, '.', key.size)) continue;
      return holm_op_error(func, "needs a dialect prefix on '%s' in its %s",
                           key.data, name);
    }
  }
  return true;
}

bool function_verify(const HolmOp *func) {
  const HolmType *type = holm_func_type(func);
  if (holm_type_kind(type) != HOLM_TYPE_FUNCTION)
    return holm_op_error(func, "needs a function type, not %s",
                         holm_type_text(type));
  if (!verify_side_attrs(func, "arg_attrs", holm_type_inputs(type).size) ||
      !verify_side_attrs(func, "res_attrs", holm_type_results(type).size))
    return false;
  const HolmBlock *body = holm_func_body(func);
  if (!body) {
    return !holm_symbol_is_public(func) ||
           holm_op_error(func, "has no body, so it must be private");
  }
  return check_types(func, types_of_args("block arguments", body),
                     types_of_list("inputs", holm_type_inputs(type)),
                     types_equal);
}
