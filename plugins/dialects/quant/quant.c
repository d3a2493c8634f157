// Quantized types, and the casts to and from them:
//
//   !quant.uniform<i8<-127:127>:f32, 0.5:3>     scale 0.5, zero point 3
//   !quant.uniform<u8:f32:0, {0.5:3, 0.25}>     a pair for each index of axis 0
//   !quant.any<i8:f32>
//   !quant.calibrated<f32<-1.0:1.0>>
//   %q = quant.qcast %x : tensor<f32> to tensor<!quant.any<i8:f32>>

#include "holm/dialects/quant.h"

#include <math.h>

#include "plugins/lib/ir/syntax.h"

enum { MAX_STORAGE_WIDTH = 32 };

typedef const HolmAttr *Params[HOLM_QUANT_NUM_PARAMS];

static int64_t lowest(const HolmType *storage) {
  if (holm_type_sign(storage) == HOLM_UNSIGNED) return 0;
  return -(INT64_C(1) << (holm_type_width(storage) - 1));
}

static int64_t highest(const HolmType *storage) {
  return lowest(storage) + (INT64_C(1) << holm_type_width(storage)) - 1;
}

static const HolmType *f64(HolmParser *parser) {
  return holm_type_float(holm_parser_context(parser), holm_str("f64"));
}

static const HolmType *parse_storage_type(HolmParser *parser) {
  HolmStr word;
  if (!holm_parse_keyword(parser, &word)) return NULL;
  bool is_unsigned = word.data[0] == 'u';
  size_t at = is_unsigned || word.data[0] == 's';
  at += at < word.size && word.data[at] == 'i';
  uint32_t width = 0;
  for (; at && at < word.size && width <= MAX_STORAGE_WIDTH; at++) {
    unsigned digit = (unsigned)(word.data[at] - '0');
    width = digit < 10 ? width * 10 + digit : MAX_STORAGE_WIDTH + 1;
  }
  if (width && width <= MAX_STORAGE_WIDTH) {
    return holm_type_integer(holm_parser_context(parser), width,
                             is_unsigned ? HOLM_UNSIGNED : HOLM_SIGNLESS);
  }
  holm_parser_error(parser,
                    "expected a storage type such as i8 or u8, of at most "
                    "%d bits",
                    MAX_STORAGE_WIDTH);
  return NULL;
}

static bool parse_storage(HolmParser *parser, Params params) {
  const HolmType *storage = parse_storage_type(parser);
  if (!storage) return false;
  int64_t min = lowest(storage);
  int64_t max = highest(storage);
  if (holm_parser_accept(parser, "<") &&
      !(holm_parse_int(parser, &min) && holm_parser_expect(parser, ":") &&
        holm_parse_int(parser, &max) && holm_parser_expect(parser, ">")))
    return false;
  if (min < lowest(storage) || max > highest(storage) || min >= max)
    return holm_parser_error(parser,
                             "this range is empty or exceeds its storage type");
  params[HOLM_QUANT_STORAGE] = holm_attr_of_type(storage);
  params[HOLM_QUANT_MIN] = holm_attr_i64(holm_parser_context(parser), min);
  params[HOLM_QUANT_MAX] = holm_attr_i64(holm_parser_context(parser), max);
  return true;
}

static bool parse_expressed(HolmParser *parser, Params params) {
  HolmStr word;
  if (!holm_parse_keyword(parser, &word)) return false;
  const HolmType *type = holm_type_float(holm_parser_context(parser), word);
  if (!type) return holm_parser_error(parser, "expected a float type");
  params[HOLM_QUANT_EXPRESSED] = holm_attr_of_type(type);
  return true;
}

static bool parse_scales(HolmParser *parser, Params params) {
  HOLM_LIST(double) scales = {0};
  HOLM_LIST(int64_t) zero_points = {0};
  do {
    double scale = 0;
    int64_t zero_point = 0;
    if (!holm_parse_double(parser, &scale)) return false;
    if (!isfinite(scale) || scale <= 0)
      return holm_parser_error(parser, "a scale must be positive and finite");
    if (holm_parser_accept(parser, ":") && !holm_parse_int(parser, &zero_point))
      return false;
    HOLM_PUSH(holm_parser_arena(parser), &scales, scale);
    HOLM_PUSH(holm_parser_arena(parser), &zero_points, zero_point);
  } while (params[HOLM_QUANT_AXIS] && holm_parser_accept(parser, ","));

  params[HOLM_QUANT_SCALES] = holm_attr_dense_array(
      f64(parser),
      (HolmStr){(char *)scales.data, scales.size * sizeof(double)});
  params[HOLM_QUANT_ZERO_POINTS] = holm_attr_i64_array(
      holm_parser_context(parser), zero_points.data, zero_points.size);
  return true;
}

static bool parse_uniform(HolmParser *parser, Params params) {
  if (!parse_storage(parser, params) || !holm_parser_expect(parser, ":") ||
      !parse_expressed(parser, params))
    return false;
  if (!holm_parser_accept(parser, ":"))
    return holm_parser_expect(parser, ",") && parse_scales(parser, params);
  int64_t axis = 0;
  if (!holm_parse_int(parser, &axis)) return false;
  if (axis < 0) return holm_parser_error(parser, "an axis cannot be negative");
  params[HOLM_QUANT_AXIS] = holm_attr_i64(holm_parser_context(parser), axis);
  return holm_parser_expect(parser, ",") && holm_parser_expect(parser, "{") &&
         parse_scales(parser, params) && holm_parser_expect(parser, "}");
}

static bool parse_any(HolmParser *parser, Params params) {
  return parse_storage(parser, params) &&
         (!holm_parser_accept(parser, ":") || parse_expressed(parser, params));
}

static bool parse_calibrated(HolmParser *parser, Params params) {
  double min = 0;
  double max = 0;
  if (!parse_expressed(parser, params) || !holm_parser_expect(parser, "<") ||
      !holm_parse_double(parser, &min) || !holm_parser_expect(parser, ":") ||
      !holm_parse_double(parser, &max) || !holm_parser_expect(parser, ">"))
    return false;
  params[HOLM_QUANT_MIN] = holm_attr_float(f64(parser), min);
  params[HOLM_QUANT_MAX] = holm_attr_float(f64(parser), max);
  return min < max || holm_parser_error(parser, "this range is empty");
}

static const HolmType *parse_named(HolmParser *parser, const char *name,
                                   bool (*parse_params)(HolmParser *, Params)) {
  HolmContext *context = holm_parser_context(parser);
  Params params = {0};
  if (!holm_parser_expect(parser, "<") || !parse_params(parser, params) ||
      !holm_parser_expect(parser, ">"))
    return NULL;
  for (size_t i = 0; i < HOLM_QUANT_NUM_PARAMS; i++) {
    if (!params[i]) params[i] = holm_attr_unit(context);
  }
  return holm_type_dialect(context, holm_str(name),
                           (HolmAttrList){params, HOLM_QUANT_NUM_PARAMS, 0});
}

static const HolmType *parse_type(HolmParser *parser, HolmStr mnemonic) {
  if (holm_str_is(mnemonic, "uniform"))
    return parse_named(parser, HOLM_QUANT_UNIFORM, parse_uniform);
  if (holm_str_is(mnemonic, "any"))
    return parse_named(parser, HOLM_QUANT_ANY, parse_any);
  if (holm_str_is(mnemonic, "calibrated"))
    return parse_named(parser, HOLM_QUANT_CALIBRATED, parse_calibrated);
  return syntax_unknown(parser, "quant", "type", mnemonic);
}

static void print_storage(HolmPrinter *printer, const HolmType *type) {
  const HolmType *storage =
      holm_attr_type(holm_quant_param(type, HOLM_QUANT_STORAGE));
  int64_t min = holm_attr_as_int(holm_quant_param(type, HOLM_QUANT_MIN));
  int64_t max = holm_attr_as_int(holm_quant_param(type, HOLM_QUANT_MAX));
  holm_print(printer, holm_type_sign(storage) == HOLM_UNSIGNED ? "u" : "i");
  holm_print_int(printer, holm_type_width(storage));
  if (min == lowest(storage) && max == highest(storage)) return;
  holm_print(printer, "<");
  holm_print_int(printer, min);
  holm_print(printer, ":");
  holm_print_int(printer, max);
  holm_print(printer, ">");
}

static void print_scales(HolmPrinter *printer, const HolmType *type) {
  const HolmAttr *axis = holm_quant_param(type, HOLM_QUANT_AXIS);
  const HolmAttr *scales = holm_quant_param(type, HOLM_QUANT_SCALES);
  const HolmAttr *zero_points = holm_quant_param(type, HOLM_QUANT_ZERO_POINTS);
  if (axis) {
    holm_print(printer, ":");
    holm_print_int(printer, holm_attr_as_int(axis));
  }
  holm_print(printer, axis ? ", {" : ", ");
  for (size_t i = 0; i < holm_attr_num_elements(scales); i++) {
    if (i) holm_print(printer, ",");
    holm_print_double(printer, holm_attr_double_at(scales, i));
    if (!holm_attr_int_at(zero_points, i)) continue;
    holm_print(printer, ":");
    holm_print_int(printer, holm_attr_int_at(zero_points, i));
  }
  holm_print(printer, axis ? "}" : "");
}

static void print_type(HolmPrinter *printer, const HolmType *type) {
  const HolmAttr *expressed = holm_quant_param(type, HOLM_QUANT_EXPRESSED);
  holm_print(printer, "<");
  if (holm_type_is(type, HOLM_QUANT_CALIBRATED)) {
    holm_print_attr(printer, expressed);
    holm_print(printer, "<");
    holm_print_double(
        printer, holm_attr_as_double(holm_quant_param(type, HOLM_QUANT_MIN)));
    holm_print(printer, ":");
    holm_print_double(
        printer, holm_attr_as_double(holm_quant_param(type, HOLM_QUANT_MAX)));
    holm_print(printer, ">");
  } else {
    print_storage(printer, type);
    if (expressed) {
      holm_print(printer, ":");
      holm_print_attr(printer, expressed);
    }
    if (holm_type_is(type, HOLM_QUANT_UNIFORM)) print_scales(printer, type);
  }
  holm_print(printer, ">");
}

static bool parse_cast(HolmParser *parser) {
  if (!holm_parse_operand(parser) || !holm_parse_op_attrs(parser) ||
      !holm_parser_expect(parser, ":") ||
      !holm_parse_operand_types(parser, 0) || !holm_parser_expect(parser, "to"))
    return false;
  const HolmType *type = holm_parse_type(parser);
  return type && holm_parser_add_results(parser, type, 1);
}

static void print_cast(HolmPrinter *printer, const HolmOp *op) {
  holm_print(printer, " ");
  holm_print_operands(printer, op, 0, 1);
  holm_print_op_attrs(printer, op, " ", NULL);
  holm_print(printer, " : ");
  holm_print_operand_types(printer, op, 0, 1);
  holm_print(printer, " to ");
  holm_print_type(printer, holm_op_result_type(op, 0));
}

#define CAST(op_name)                                            \
  {                                                              \
    .name = (op_name), .operands = "input", .results = "result", \
    .effects = "none"                                            \
  }

static const HolmOpDef OPS[] = {CAST("quant.dcast"), CAST("quant.qcast"),
                                CAST("quant.scast")};

static const HolmOpHooks HOOKS[] = {
    {.name = "quant.dcast", .parse = parse_cast, .print = print_cast},
    {.name = "quant.qcast", .parse = parse_cast, .print = print_cast},
    {.name = "quant.scast", .parse = parse_cast, .print = print_cast},
};

HOLM_DIALECT_PLUGIN("Quantized types", .name = "quant",
                    .parses_in_parallel = true, .ops = HOLM_ROWS(OPS),
                    .hooks = HOLM_ROWS(HOOKS), .parse_type = parse_type,
                    .print_type = print_type);
