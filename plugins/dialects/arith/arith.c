// The part of the arith dialect that TensorFlow's dumps use: constants, and the
// four basic operations on floats.
//
//   %cst = arith.constant dense<1.0> : tensor<f32>
//   %sum = arith.addf %a, %b fastmath<fast> : tensor<f32>

#include <inttypes.h>
#include <stdio.h>

#include "holm/plugin.h"
#include "plugins/lib/ir/syntax.h"

#define CONSTANT "arith.constant"
#define FAST_MATH "arith.fastmath"

static bool has_value_type(const HolmAttr *value) {
  HolmAttrKind kind = holm_attr_kind(value);
  return kind != HOLM_ATTR_TYPE && kind != HOLM_ATTR_DENSE_ARRAY &&
         kind != HOLM_ATTR_STRING && holm_attr_type(value);
}

static bool parse_constant(HolmParser *parser) {
  const HolmAttr *value =
      holm_parse_op_attrs(parser) ? holm_parse_attr(parser) : NULL;
  if (!holm_parser_add_attr(parser, "value", value)) return false;
  if (!has_value_type(value))
    return holm_parser_op_error(parser, "needs a number or a tensor constant");
  holm_parser_add_result(parser, holm_attr_type(value));
  return true;
}

static void print_constant(HolmPrinter *printer, const HolmOp *op) {
  holm_print_op_attrs(printer, op, " ", "value");
  holm_print(printer, " ");
  holm_print_attr(printer, holm_op_attr(op, "value"));
}

static bool verify_constant(const HolmOp *op) {
  const HolmAttr *value = holm_op_attr(op, "value");
  const HolmType *type = holm_op_result_type(op, 0);
  if (!has_value_type(value) || holm_attr_type(value) != type) {
    return holm_op_error(op, "needs a number or a tensor constant of type %s",
                         holm_type_text(type));
  }
  return holm_type_kind(type) != HOLM_TYPE_INTEGER ||
         holm_type_sign(type) == HOLM_SIGNLESS ||
         holm_op_error(op, "takes only signless integers");
}

static void name_constant(const HolmOp *op, char *buffer, size_t size) {
  const HolmAttr *value = holm_op_attr(op, "value");
  const HolmType *type = holm_op_result_type(op, 0);
  if (holm_attr_kind(value) != HOLM_ATTR_INTEGER) {
    snprintf(buffer, size, "cst");
  } else if (holm_type_is_integer(type, 1)) {
    snprintf(buffer, size, "%s", holm_attr_is_true(value) ? "true" : "false");
  } else if (holm_type_kind(type) == HOLM_TYPE_INDEX) {
    snprintf(buffer, size, "c%" PRId64, holm_attr_as_int(value));
  } else {
    snprintf(buffer, size, "c%" PRId64 "_%s", holm_attr_as_int(value),
             holm_type_text(type));
  }
}

// In printed order. "fast" is all of them.
static const char *const FLAGS[] = {"reassoc", "nnan",     "ninf", "nsz",
                                    "arcp",    "contract", "afn"};
enum { ALL_FLAGS = (1 << HOLM_COUNT(FLAGS)) - 1 };

static bool parse_flag(HolmParser *parser, unsigned *flags) {
  if (holm_parser_accept(parser, "none")) return true;
  if (holm_parser_accept(parser, "fast")) {
    *flags = ALL_FLAGS;
    return true;
  }
  for (size_t i = 0; i < HOLM_COUNT(FLAGS); i++) {
    if (!holm_parser_accept(parser, FLAGS[i])) continue;
    *flags |= 1U << i;
    return true;
  }
  return holm_parser_error(parser,
                           "expected a flag such as none, nnan or fast");
}

static const char *spell_flags(HolmArena *arena, unsigned flags) {
  if (!flags) return "none";
  if (flags == ALL_FLAGS) return "fast";
  const char *text = "";
  for (size_t i = 0; i < HOLM_COUNT(FLAGS); i++) {
    if (flags >> i & 1)
      text =
          holm_arena_format(arena, "%s%s%s", text, *text ? "," : "", FLAGS[i]);
  }
  return text;
}

// Reads `<flag,flag>`. Holm gives the flags no meaning, and keeps their text.
static const HolmAttr *parse_fast_math(HolmParser *parser) {
  unsigned flags = 0;
  if (!holm_parser_expect(parser, "<")) return NULL;
  do {
    if (!parse_flag(parser, &flags)) return NULL;
  } while (holm_parser_accept(parser, ","));
  if (!holm_parser_expect(parser, ">")) return NULL;
  HolmStr text = holm_str(spell_flags(holm_parser_arena(parser), flags));
  return syntax_attr_of(parser, FAST_MATH,
                        holm_attr_string(holm_parser_context(parser), text));
}

static const HolmAttr *parse_attr(HolmParser *parser, HolmStr mnemonic) {
  return holm_str_is(mnemonic, "fastmath")
             ? parse_fast_math(parser)
             : syntax_unknown(parser, "arith", "attribute", mnemonic);
}

static HolmStr flags_of(const HolmAttr *attr) {
  return holm_attr_as_str(holm_attr_items(attr).data[0]);
}

static void print_attr(HolmPrinter *printer, const HolmAttr *attr) {
  holm_print(printer, "<");
  holm_print_bytes(printer, flags_of(attr));
  holm_print(printer, ">");
}

static bool parse_binary(HolmParser *parser) {
  return holm_parse_operands(parser) &&
         (!holm_parser_accept(parser, "fastmath") ||
          holm_parser_add_attr(parser, "fastmath", parse_fast_math(parser))) &&
         syntax_parse_uniform_type(parser);
}

static void print_binary(HolmPrinter *printer, const HolmOp *op) {
  const HolmAttr *flags = holm_op_attr(op, "fastmath");
  holm_print(printer, " ");
  holm_print_operands(printer, op, 0, 2);
  if (!holm_str_is(flags_of(flags), "none")) {
    holm_print(printer, " fastmath");
    print_attr(printer, flags);
  }
  syntax_print_uniform_type(printer, op, "fastmath");
}

static bool verify_binary(const HolmOp *op) {
  return (syntax_has_uniform_type(op) &&
          holm_type_kind(holm_type_element(holm_op_result_type(op, 0))) ==
              HOLM_TYPE_FLOAT) ||
         holm_op_error(op,
                       "needs one type of floats for its operands and result");
}

#define BINARY_DEF(op_name, op_traits)                               \
  {                                                                  \
    .name = (op_name), .operands = "lhs rhs", .results = "result",   \
    .attributes = "fastmath:#" FAST_MATH "=none", .effects = "none", \
    .traits = (op_traits)                                            \
  }
#define BINARY_HOOKS(op_name)                                        \
  {                                                                  \
    .name = (op_name), .parse = parse_binary, .print = print_binary, \
    .verify = verify_binary                                          \
  }

static const HolmOpDef OPS[] = {
    {.name = CONSTANT,
     .results = "result",
     .attributes = "value:any",
     .effects = "none",
     .traits = HOLM_TRAIT_CONSTANT},
    BINARY_DEF("arith.addf", HOLM_TRAIT_COMMUTATIVE),
    BINARY_DEF("arith.divf", 0),
    BINARY_DEF("arith.mulf", HOLM_TRAIT_COMMUTATIVE),
    BINARY_DEF("arith.subf", 0),
};

static const HolmOpHooks HOOKS[] = {
    {.name = CONSTANT,
     .parse = parse_constant,
     .print = print_constant,
     .verify = verify_constant,
     .name_results = name_constant},
    BINARY_HOOKS("arith.addf"),
    BINARY_HOOKS("arith.divf"),
    BINARY_HOOKS("arith.mulf"),
    BINARY_HOOKS("arith.subf"),
};

HOLM_DIALECT_PLUGIN("Constants and basic arithmetic", .name = "arith",
                    .parses_in_parallel = true, .ops = HOLM_ROWS(OPS),
                    .hooks = HOLM_ROWS(HOOKS), .parse_attr = parse_attr,
                    .print_attr = print_attr);
