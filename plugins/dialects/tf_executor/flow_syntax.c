// Control operands follow the data, and T is the data's type:
//
//   Switch %data, %predicate, %c : T
//   _SwitchN %data, %index of 3 (%c) : T
//   Merge %a, %b, %c : T
//   Enter %data, %c frame "name" parallel_iterations 4 constant : T
//   Exit %data, %c : T
//   LoopCond %predicate, %c : T
//   NextIteration.Source : T
//   NextIteration.Sink[%token] %data, %c : T
//   ControlTrigger %c, %d
//
// Where one T would lose something, a node prints a function type in its place,
// or if TensorFlow would not read that, the generic form.

#include "plugins/dialects/tf_executor/flow_syntax.h"

#include "plugins/lib/ir/syntax.h"

enum { DEFAULT_PARALLEL_ITERATIONS = 10 };

static const HolmType *scalar_tensor(HolmContext *context, uint32_t width) {
  return holm_type_tensor(holm_type_integer(context, width, HOLM_SIGNLESS),
                          (HolmShape){0});
}

static const HolmType *control_type(HolmParser *parser) {
  return syntax_plain_type(parser, HOLM_TF_EXECUTOR_CONTROL);
}

// Reads `: T`. Returns NULL after an error.
static const HolmType *parse_colon_type(HolmParser *parser) {
  const HolmType *type =
      holm_parser_expect(parser, ":") ? holm_parse_type(parser) : NULL;
  if (!type || holm_parser_peek(parser) != ',') return type;
  holm_parser_op_error(parser, "takes only one type");
  return NULL;
}

// Gives the leading operands the types `data`, and makes the others controls.
static bool type_operands(HolmParser *parser, const HolmType *const *data,
                          size_t num_data) {
  size_t count = holm_parser_num_operands(parser);
  if (count < num_data)
    return holm_parser_op_error(parser, "needs %zu data operands in this form",
                                num_data);
  for (size_t i = 0; i < count; i++)
    holm_parser_type_operand(parser, i,
                             i < num_data ? data[i] : control_type(parser));
  return true;
}

// What the short form of a node implies. NULL stands for T.
typedef struct ShortForm {
  size_t num_operands;
  const HolmType *operands[2];
  size_t num_results;  // Without the control.
  const HolmType *results[2];
} ShortForm;

// Reads `: T {attrs}` or `: function-type {attrs}`.
static bool parse_types(HolmParser *parser, ShortForm form) {
  const HolmType *type = parse_colon_type(parser);
  if (!type) return false;
  if (holm_type_kind(type) == HOLM_TYPE_FUNCTION)
    return holm_parser_apply_signature(parser, 0, type) &&
           holm_parse_op_attrs(parser);
  for (size_t i = 0; i < form.num_operands; i++) {
    if (!form.operands[i]) form.operands[i] = type;
  }
  for (size_t i = 0; i < form.num_results; i++)
    holm_parser_add_result(parser, form.results[i] ? form.results[i] : type);
  holm_parser_add_result(parser, control_type(parser));
  return type_operands(parser, form.operands, form.num_operands) &&
         holm_parse_op_attrs(parser);
}

static void print_operands(HolmPrinter *printer, const HolmOp *op,
                           size_t first) {
  holm_print(printer, " ");
  holm_print_operands(printer, op, first, holm_op_num_operands(op));
}

// Prints the function type unless `type` is given.
static void print_types(HolmPrinter *printer, const HolmOp *op,
                        const HolmType *type, const char *omit) {
  holm_print(printer, " : ");
  if (type && holm_type_kind(type) != HOLM_TYPE_FUNCTION) {
    holm_print_type(printer, type);
  } else {
    holm_print_signature(printer, op, 0);
  }
  holm_print_op_attrs(printer, op, " ", omit);
}

static const HolmType *data_type_if(bool condition, const HolmOp *op) {
  return condition ? holm_op_operand_type(op, 0) : NULL;
}

bool executor_keeps_type(const HolmOp *op) {
  return holm_op_operand_type(op, 0) == holm_op_result_type(op, 0);
}

// Whether the short form would give an operand its type.
static bool is_scalar(const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  return !shape.is_unranked && !shape.rank;
}

bool executor_parse_switch(HolmParser *parser) {
  const HolmType *predicate = scalar_tensor(holm_parser_context(parser), 1);
  return holm_parse_operands(parser) &&
         parse_types(parser,
                     (ShortForm){2, {NULL, predicate}, 2, {NULL, NULL}});
}

void executor_print_switch(HolmPrinter *printer, const HolmOp *op) {
  bool is_short = executor_keeps_type(op) &&
                  holm_op_result_type(op, 1) == holm_op_operand_type(op, 0) &&
                  is_scalar(holm_op_operand_type(op, 1));
  print_operands(printer, op, 0);
  print_types(printer, op, data_type_if(is_short, op), NULL);
}

bool executor_parse_switch_n(HolmParser *parser) {
  HolmContext *context = holm_parser_context(parser);
  int64_t count = 0;
  if (!holm_parse_operand(parser) || !holm_parser_expect(parser, ",") ||
      !holm_parse_operand(parser) || !holm_parser_expect(parser, "of") ||
      !holm_parse_int(parser, &count) ||
      (holm_parser_accept(parser, "(") &&
       !(holm_parse_operands(parser) && holm_parser_expect(parser, ")"))))
    return false;
  const HolmType *data[] = {parse_colon_type(parser),
                            scalar_tensor(context, 32)};
  if (!data[0]) return false;
  if (count < 1)
    return holm_parser_op_error(parser, "needs at least one output");
  return holm_parser_add_attr(parser, "num_outs",
                              holm_attr_i64(context, count)) &&
         type_operands(parser, data, HOLM_COUNT(data)) &&
         holm_parser_add_results(parser, data[0], (uint64_t)count) &&
         holm_parser_add_results(parser, control_type(parser), 1) &&
         holm_parse_op_attrs(parser);
}

bool executor_switch_n_fits(const HolmOp *op) {
  for (size_t i = 0; i + 1 < holm_op_num_results(op); i++) {
    if (holm_op_result_type(op, i) != holm_op_operand_type(op, 0)) return false;
  }
  return holm_op_num_results(op) > 1 && is_scalar(holm_op_operand_type(op, 1));
}

void executor_print_switch_n(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_operands(printer, op, 0, 2);
  holm_print(printer, " of ");
  holm_print_int(printer, (int64_t)holm_op_num_results(op) - 1);
  if (holm_op_num_operands(op) > 2) {
    holm_print(printer, " (");
    holm_print_operands(printer, op, 2, holm_op_num_operands(op));
    holm_print(printer, ")");
  }
  print_types(printer, op, holm_op_operand_type(op, 0), "num_outs");
}

bool executor_parse_merge(HolmParser *parser) {
  const HolmType *index = scalar_tensor(holm_parser_context(parser), 32);
  return holm_parse_operands(parser) &&
         parse_types(parser, (ShortForm){2, {NULL, NULL}, 2, {NULL, index}});
}

void executor_print_merge(HolmPrinter *printer, const HolmOp *op) {
  // The index is a scalar whatever its type says, so that matters only to a
  // user.
  const HolmValue *index = holm_op_result(op, 1);
  bool is_short =
      holm_tf_executor_num_data_operands(op) == 2 && executor_keeps_type(op) &&
      holm_op_operand_type(op, 1) == holm_op_operand_type(op, 0) &&
      (is_scalar(holm_value_type(index)) || !holm_value_first_use(index));
  print_operands(printer, op, 0);
  print_types(printer, op, data_type_if(is_short, op), NULL);
}

bool executor_parse_enter(HolmParser *parser) {
  HolmContext *context = holm_parser_context(parser);
  int64_t iterations = DEFAULT_PARALLEL_ITERATIONS;
  if (!holm_parse_operands(parser) || !holm_parser_expect(parser, "frame") ||
      !holm_parser_add_attr(parser, "frame_name", holm_parse_string(parser)) ||
      (holm_parser_accept(parser, "parallel_iterations") &&
       !holm_parse_int(parser, &iterations)))
    return false;
  holm_parser_add_attr(parser, "parallel_iterations",
                       holm_attr_i64(context, iterations));
  holm_parser_add_attr(
      parser, "is_constant",
      holm_attr_bool(context, holm_parser_accept(parser, "constant")));
  return parse_types(parser, (ShortForm){.num_operands = 1, .num_results = 1});
}

void executor_print_enter(HolmPrinter *printer, const HolmOp *op) {
  const HolmAttr *iterations = holm_op_attr(op, "parallel_iterations");
  print_operands(printer, op, 0);
  holm_print(printer, " frame ");
  holm_print_quoted(printer, holm_attr_as_str(holm_op_attr(op, "frame_name")));
  if (iterations &&
      holm_attr_as_int(iterations) != DEFAULT_PARALLEL_ITERATIONS) {
    holm_print(printer, " parallel_iterations ");
    holm_print_int(printer, holm_attr_as_int(iterations));
  }
  if (holm_attr_is_true(holm_op_attr(op, "is_constant")))
    holm_print(printer, " constant ");
  print_types(printer, op, data_type_if(executor_keeps_type(op), op),
              "frame_name is_constant parallel_iterations");
}

bool executor_parse_unary(HolmParser *parser) {
  return holm_parse_operands(parser) &&
         parse_types(parser, (ShortForm){.num_operands = 1, .num_results = 1});
}

void executor_print_unary(HolmPrinter *printer, const HolmOp *op) {
  print_operands(printer, op, 0);
  print_types(printer, op, data_type_if(executor_keeps_type(op), op), NULL);
}

bool executor_parse_source(HolmParser *parser) {
  const HolmType *token = syntax_plain_type(parser, HOLM_TF_EXECUTOR_TOKEN);
  return parse_types(parser,
                     (ShortForm){.num_results = 2, .results = {NULL, token}});
}

void executor_print_source(HolmPrinter *printer, const HolmOp *op) {
  print_types(printer, op, holm_op_result_type(op, 0), NULL);
}

bool executor_parse_sink(HolmParser *parser) {
  if (!holm_parser_expect(parser, "[") || !holm_parse_operand(parser) ||
      !holm_parser_expect(parser, "]") || !holm_parse_operands(parser))
    return false;
  const HolmType *data[] = {syntax_plain_type(parser, HOLM_TF_EXECUTOR_TOKEN),
                            parse_colon_type(parser)};
  return data[1] && type_operands(parser, data, HOLM_COUNT(data)) &&
         holm_parse_op_attrs(parser);
}

void executor_print_sink(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, "[");
  holm_print_operands(printer, op, 0, 1);
  holm_print(printer, "]");
  print_operands(printer, op, 1);
  holm_print(printer, " : ");
  holm_print_operand_types(printer, op, 1, 2);
  holm_print_op_attrs(printer, op, " ", NULL);
}

bool executor_parse_trigger(HolmParser *parser) {
  // A name at the start of the next line is the result of the next op.
  return (holm_parser_at_line_end(parser) || holm_parse_operands(parser)) &&
         type_operands(parser, NULL, 0) &&
         holm_parser_add_results(parser, control_type(parser), 1) &&
         holm_parse_op_attrs(parser);
}

void executor_print_trigger(HolmPrinter *printer, const HolmOp *op) {
  print_operands(printer, op, 0);
  holm_print_op_attrs(printer, op, " ", NULL);
}
