// Branches between the blocks of a region:
//
//   cf.br ^next(%x : T)
//   cf.cond_br %condition, ^yes(%x : T), ^no

#include "holm/plugin.h"
#include "plugins/lib/ir/type_checks.h"

#define BRANCH "cf.br"
#define CONDITIONAL_BRANCH "cf.cond_br"

// Reads a successor and its operands, and counts those.
static bool parse_target(HolmParser *parser, int32_t *count) {
  size_t first = holm_parser_num_operands(parser);
  if (!holm_parse_successor(parser)) return false;
  if (holm_parser_accept(parser, "(") &&
      !(holm_parse_typed_operands(parser) && holm_parser_expect(parser, ")")))
    return false;
  *count = (int32_t)(holm_parser_num_operands(parser) - first);
  return true;
}

// The operands for one successor. Any condition comes before them.
static HolmSpan operands_for(const HolmOp *op, size_t successor) {
  return holm_op_operand_group(op,
                               successor + holm_op_is(op, CONDITIONAL_BRANCH));
}

static void print_targets(HolmPrinter *printer, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_successors(op); i++) {
    holm_print(printer, i ? ", " : " ");
    holm_print_successor(printer, holm_op_successor(op, i));
    HolmSpan span = operands_for(op, i);
    if (!span.count) continue;
    holm_print(printer, "(");
    holm_print_operands(printer, op, span.start, span.start + span.count);
    holm_print(printer, " : ");
    holm_print_operand_types(printer, op, span.start, span.start + span.count);
    holm_print(printer, ")");
  }
  holm_print_op_attrs(printer, op, " ",
                      holm_op_is(op, BRANCH) ? NULL : HOLM_OPERAND_SEGMENTS);
}

static bool verify_targets(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_successors(op); i++) {
    HolmSpan span = operands_for(op, i);
    if (!check_types(op,
                     types_slice(types_of_operands("operands", op), span.start,
                                 span.count),
                     types_of_args("block arguments", holm_op_successor(op, i)),
                     types_equal))
      return false;
  }
  return true;
}

static bool parse_branch(HolmParser *parser) {
  int32_t count = 0;
  return parse_target(parser, &count) && holm_parse_op_attrs(parser);
}

static bool parse_conditional(HolmParser *parser) {
  HolmContext *context = holm_parser_context(parser);
  int32_t sizes[] = {1, 0, 0};
  if (!holm_parse_operand(parser) || !holm_parser_expect(parser, ",") ||
      !parse_target(parser, &sizes[1]) || !holm_parser_expect(parser, ",") ||
      !parse_target(parser, &sizes[2]))
    return false;
  holm_parser_type_operand(parser, 0,
                           holm_type_integer(context, 1, HOLM_SIGNLESS));
  holm_parser_add_attr(parser, HOLM_OPERAND_SEGMENTS,
                       holm_attr_i32_array(context, sizes, HOLM_COUNT(sizes)));
  return holm_parse_op_attrs(parser);
}

static void print_conditional(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_value(printer, holm_op_operand(op, 0));
  holm_print(printer, ",");
  print_targets(printer, op);
}

static bool verify_conditional(const HolmOp *op) {
  return holm_type_is_integer(holm_op_operand_type(op, 0), 1)
             ? verify_targets(op)
             : holm_op_error(op, "needs a condition of type i1");
}

static const HolmOpDef OPS[] = {
    {.name = BRANCH,
     .operands = "operands*",
     .effects = "none",
     .traits = HOLM_TRAIT_TERMINATOR,
     .num_successors = 1},
    {.name = CONDITIONAL_BRANCH,
     .operands = "condition true_operands* false_operands*",
     .effects = "none",
     .traits = HOLM_TRAIT_TERMINATOR | HOLM_TRAIT_OPERAND_SEGMENTS,
     .num_successors = 2},
};

static const HolmOpHooks HOOKS[] = {
    {.name = BRANCH,
     .parse = parse_branch,
     .print = print_targets,
     .verify = verify_targets},
    {.name = CONDITIONAL_BRANCH,
     .parse = parse_conditional,
     .print = print_conditional,
     .verify = verify_conditional},
};

HOLM_DIALECT_PLUGIN("Branches between blocks", .name = "cf",
                    .parses_in_parallel = true, .ops = HOLM_ROWS(OPS),
                    .hooks = HOLM_ROWS(HOOKS));
