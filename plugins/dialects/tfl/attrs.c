//   #tfl<const_bytes : "0x0A1B">
//   #tfl<mirror_pad_attr REFLECT>
//   #tfl.dimension_metadata<format = DENSE, dense_size = 2, segments = [],
//                           indices = []>
//   #tfl.sparsity_parameter<traversal_order = [0], block_map = [],
//                           dim_metadata = <format = ...>, <format = ...>>

#include "plugins/dialects/tfl/attrs.h"

#include "plugins/lib/ir/syntax.h"

#define PREFIX "tfl."

// An attribute that is one of two keywords.
typedef struct Choice {
  const char *name;
  const char *keywords[2];
} Choice;

static const Choice CHOICES[] = {
    {HOLM_TFL_DIMENSION_TYPE, {"DENSE", "SPARSE_CSR"}},
    {HOLM_TFL_KERNEL_TYPE, {"FULL", "BASIC"}},
    {HOLM_TFL_MIRROR_PAD, {"REFLECT", "SYMMETRIC"}},
};

static const HolmAttr *parse_choice(HolmParser *parser, const Choice *choice) {
  for (size_t i = 0; i < HOLM_COUNT(choice->keywords); i++) {
    if (!holm_parser_accept(parser, choice->keywords[i])) continue;
    return syntax_attr_of(parser, choice->name,
                          holm_attr_string(holm_parser_context(parser),
                                           holm_str(choice->keywords[i])));
  }
  holm_parser_error(parser, "expected %s or %s", choice->keywords[0],
                    choice->keywords[1]);
  return NULL;
}

static HolmStr only_string(const HolmAttr *attr) {
  return holm_attr_as_str(holm_attr_items(attr).data[0]);
}

static void print_choice(HolmPrinter *printer, const HolmAttr *attr) {
  holm_print(printer, " ");
  holm_print_bytes(printer, only_string(attr));
}

static const HolmAttr *parse_format(HolmParser *parser) {
  return parse_choice(parser, &CHOICES[0]);
}

static const Record DIMENSION = {
    HOLM_TFL_DIMENSION,
    4,
    {{"format", FIELD_CUSTOM, parse_format, print_choice},
     {.name = "dense_size", .kind = FIELD_INT},
     {.name = "segments", .kind = FIELD_INTS},
     {.name = "indices", .kind = FIELD_INTS}},
};

// The list has no brackets, so it must be the last field.
static const HolmAttr *parse_dimensions(HolmParser *parser) {
  HolmAttrList dimensions = {0};
  do {
    holm_parser_accept(parser, "#tfl.dimension_metadata");
    const HolmAttr *dimension = syntax_parse_record(parser, &DIMENSION);
    if (!dimension) return NULL;
    HOLM_PUSH(holm_parser_arena(parser), &dimensions, dimension);
  } while (holm_parser_accept(parser, ","));
  return holm_attr_array(holm_parser_context(parser), dimensions);
}

static void print_dimensions(HolmPrinter *printer, const HolmAttr *array) {
  HolmAttrList dimensions = holm_attr_items(array);
  for (size_t i = 0; i < dimensions.size; i++) {
    if (i) holm_print(printer, ", ");
    syntax_print_record(printer, dimensions.data[i], &DIMENSION);
  }
}

static const Record SPARSITY = {
    HOLM_TFL_SPARSITY,
    3,
    {{.name = "traversal_order", .kind = FIELD_INTS},
     {.name = "block_map", .kind = FIELD_INTS},
     {"dim_metadata", FIELD_CUSTOM, parse_dimensions, print_dimensions}},
};

// A string without 0x is the bytes themselves.
static const HolmAttr *parse_const_bytes(HolmParser *parser) {
  if (!holm_parser_expect(parser, ":")) return NULL;
  return syntax_attr_of(parser, HOLM_TFL_CONST_BYTES,
                        holm_parser_looks_at(parser, "\"0x")
                            ? holm_parse_hex_string(parser)
                            : holm_parse_string(parser));
}

static bool is_mnemonic_of(HolmStr mnemonic, const char *name) {
  return holm_str_is(mnemonic, name + strlen(PREFIX));
}

const HolmAttr *tfl_parse_attr(HolmParser *parser, HolmStr mnemonic) {
  if (is_mnemonic_of(mnemonic, HOLM_TFL_CONST_BYTES))
    return parse_const_bytes(parser);
  if (is_mnemonic_of(mnemonic, DIMENSION.name))
    return syntax_parse_record(parser, &DIMENSION);
  if (is_mnemonic_of(mnemonic, SPARSITY.name))
    return syntax_parse_record(parser, &SPARSITY);
  for (size_t i = 0; i < HOLM_COUNT(CHOICES); i++) {
    if (is_mnemonic_of(mnemonic, CHOICES[i].name))
      return parse_choice(parser, &CHOICES[i]);
  }
  return syntax_unknown(parser, "tfl", "attribute", mnemonic);
}

void tfl_print_attr(HolmPrinter *printer, const HolmAttr *attr) {
  if (holm_attr_is(attr, HOLM_TFL_CONST_BYTES)) {
    holm_print(printer, " : ");
    holm_print_hex(printer, only_string(attr));
  } else if (holm_attr_is(attr, DIMENSION.name)) {
    syntax_print_record(printer, attr, &DIMENSION);
  } else if (holm_attr_is(attr, SPARSITY.name)) {
    syntax_print_record(printer, attr, &SPARSITY);
  } else {
    print_choice(printer, attr);
  }
}
