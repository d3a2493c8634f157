#include "plugins/lib/ir/syntax.h"

const HolmType *syntax_plain_type(HolmParser *parser, const char *name) {
  return holm_type_dialect(holm_parser_context(parser), holm_str(name),
                           (HolmAttrList){0});
}

const HolmAttr *syntax_attr_of(HolmParser *parser, const char *name,
                               const HolmAttr *param) {
  if (!param) return NULL;
  return holm_attr_dialect(holm_parser_context(parser), holm_str(name),
                           (HolmAttrList){&param, 1, 0}, NULL);
}

const void *syntax_unknown(HolmParser *parser, const char *dialect,
                           const char *what, HolmStr mnemonic) {
  holm_parser_error(parser, "the dialect '%s' has no %s '%.*s'", dialect, what,
                    HOLM_STR_ARG(mnemonic));
  return NULL;
}

bool syntax_parse_call(HolmParser *parser, size_t first) {
  return holm_parser_expect(parser, "(") && holm_parse_operands(parser) &&
         holm_parser_expect(parser, ")") && holm_parse_op_attrs(parser) &&
         holm_parser_expect(parser, ":") &&
         holm_parser_apply_signature(parser, first, holm_parse_type(parser));
}

void syntax_print_call(HolmPrinter *printer, const HolmOp *op, size_t first,
                       const char *omit) {
  holm_print(printer, "(");
  holm_print_operands(printer, op, first, holm_op_num_operands(op));
  holm_print(printer, ")");
  holm_print_op_attrs(printer, op, " ", omit);
  holm_print(printer, " : ");
  holm_print_signature(printer, op, first);
}

bool syntax_has_uniform_type(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_op_operand_type(op, i) != holm_op_result_type(op, 0)) return false;
  }
  return true;
}

bool syntax_parse_uniform_type(HolmParser *parser) {
  if (!holm_parse_op_attrs(parser) || !holm_parser_expect(parser, ":"))
    return false;
  const HolmType *type = holm_parse_type(parser);
  if (!type) return false;
  for (size_t i = 0; i < holm_parser_num_operands(parser); i++)
    holm_parser_type_operand(parser, i, type);
  holm_parser_add_result(parser, type);
  return true;
}

void syntax_print_uniform_type(HolmPrinter *printer, const HolmOp *op,
                               const char *omit) {
  holm_print_op_attrs(printer, op, " ", omit);
  holm_print(printer, " : ");
  holm_print_type(printer, holm_op_result_type(op, 0));
}

static const HolmOp *parse_node_body(HolmParser *parser, const char *keyword) {
  if (holm_parser_accept(parser, keyword)) return holm_parse_wrapped_op(parser);
  const HolmBlock *body = holm_parse_body(parser, (HolmArgDeclList){0});
  return body ? holm_block_terminator(body) : NULL;
}

bool syntax_parse_node(HolmParser *parser, const char *keyword,
                       const char *control) {
  if (holm_parser_accept(parser, "(") &&
      !(holm_parse_operands(parser) && holm_parser_expect(parser, ")")))
    return false;
  const HolmOp *yield = parse_node_body(parser, keyword);
  if (!yield) return false;

  const HolmType *token = syntax_plain_type(parser, control);
  for (size_t i = 0; i < holm_parser_num_operands(parser); i++)
    holm_parser_type_operand(parser, i, token);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++)
    holm_parser_add_result(parser, holm_op_operand_type(yield, i));
  holm_parser_add_result(parser, token);
  return holm_parse_op_attrs(parser);
}

void syntax_print_node(HolmPrinter *printer, const HolmOp *op,
                       const char *keyword) {
  size_t num_operands = holm_op_num_operands(op);
  if (num_operands) {
    holm_print(printer, "(");
    holm_print_operands(printer, op, 0, num_operands);
    holm_print(printer, ")");
  }
  holm_print(printer, " ");
  const HolmOp *wrapped = holm_op_wrapped_op(op);
  if (wrapped) {
    holm_print(printer, keyword);
    holm_print(printer, " ");
    holm_print_wrapped_op(printer, wrapped);
  } else {
    holm_print_region(printer, holm_op_region(op, 0));
    holm_print_op_attrs(printer, op, " ", NULL);
  }
}

static const HolmAttr *parse_ints(HolmParser *parser, bool is_present) {
  HOLM_LIST(int64_t) values = {0};
  if (is_present && !holm_parser_expect(parser, "[")) return NULL;
  if (is_present && !holm_parser_accept(parser, "]")) {
    do {
      int64_t value = 0;
      if (!holm_parse_int(parser, &value)) return NULL;
      HOLM_PUSH(holm_parser_arena(parser), &values, value);
    } while (holm_parser_accept(parser, ","));
    if (!holm_parser_expect(parser, "]")) return NULL;
  }
  return holm_attr_i64_array(holm_parser_context(parser), values.data,
                             values.size);
}

static const HolmAttr *parse_value(HolmParser *parser, const Field *field) {
  if (field->kind == FIELD_CUSTOM) return field->parse(parser);
  if (field->kind != FIELD_INT) return parse_ints(parser, true);
  int64_t value = 0;
  if (!holm_parse_int(parser, &value)) return NULL;
  return holm_attr_i64(holm_parser_context(parser), value);
}

static bool parse_field(HolmParser *parser, const Record *record,
                        const HolmAttr **values) {
  HolmStr name;
  if (!holm_parse_keyword(parser, &name)) return false;
  for (size_t i = 0; i < record->num_fields; i++) {
    if (values[i] || !holm_str_is(name, record->fields[i].name)) continue;
    if (!holm_parser_expect(parser, "=")) return false;
    values[i] = parse_value(parser, &record->fields[i]);
    return values[i] != NULL;
  }
  return holm_parser_error(parser, "#%s has no field '%.*s', or has it already",
                           record->name, HOLM_STR_ARG(name));
}

const HolmAttr *syntax_parse_record(HolmParser *parser, const Record *record) {
  const HolmAttr *values[HOLM_COUNT(record->fields)] = {0};
  if (!holm_parser_expect(parser, "<")) return NULL;
  do {
    if (!parse_field(parser, record, values)) return NULL;
  } while (holm_parser_accept(parser, ","));
  if (!holm_parser_expect(parser, ">")) return NULL;

  for (size_t i = 0; i < record->num_fields; i++) {
    if (values[i]) continue;
    if (record->fields[i].kind != FIELD_OPTIONAL_INTS) {
      holm_parser_error(parser, "#%s needs the field '%s'", record->name,
                        record->fields[i].name);
      return NULL;
    }
    values[i] = parse_ints(parser, false);
  }
  return holm_attr_dialect(holm_parser_context(parser), holm_str(record->name),
                           (HolmAttrList){values, record->num_fields, 0}, NULL);
}

static void print_value(HolmPrinter *printer, const Field *field,
                        const HolmAttr *value) {
  if (field->kind == FIELD_CUSTOM) {
    field->print(printer, value);
  } else if (field->kind == FIELD_INT) {
    holm_print_int(printer, holm_attr_as_int(value));
  } else {
    holm_print(printer, "[");
    for (size_t i = 0; i < holm_attr_num_elements(value); i++) {
      if (i) holm_print(printer, ", ");
      holm_print_int(printer, holm_attr_int_at(value, i));
    }
    holm_print(printer, "]");
  }
}

void syntax_print_record(HolmPrinter *printer, const HolmAttr *attr,
                         const Record *record) {
  HolmAttrList values = holm_attr_items(attr);
  holm_print(printer, "<");
  for (size_t i = 0; i < values.size && i < record->num_fields; i++) {
    const Field *field = &record->fields[i];
    if (field->kind == FIELD_OPTIONAL_INTS &&
        !holm_attr_num_elements(values.data[i]))
      continue;
    if (i) holm_print(printer, ", ");
    holm_print(printer, field->name);
    holm_print(printer, " = ");
    print_value(printer, field, values.data[i]);
  }
  holm_print(printer, ">");
}
