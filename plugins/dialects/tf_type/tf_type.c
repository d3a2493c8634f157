// The tf_type dialect, which has no ops. Its attributes are in attrs.c.
//
//   !tf_type.string    !tf_type.f32ref    !tf_type.resource<tensor<2xf32>>

#include "plugins/dialects/tf_type/attrs.h"
#include "plugins/lib/ir/syntax.h"

#define PREFIX "tf_type."

static const char *const PLAIN_TYPES[] = {"string",
                                          "qint8",
                                          "qint16",
                                          "qint32",
                                          "quint8",
                                          "quint16",
                                          "control",
                                          "tensor",
                                          "f32ref",
                                          "f64ref",
                                          "halfref",
                                          "bfloat16ref",
                                          "boolref",
                                          "int4ref",
                                          "int8ref",
                                          "int16ref",
                                          "int32ref",
                                          "int64ref",
                                          "uint4ref",
                                          "uint8ref",
                                          "uint16ref",
                                          "uint32ref",
                                          "uint64ref",
                                          "complex64ref",
                                          "complex128ref",
                                          "stringref",
                                          "resourceref",
                                          "variantref",
                                          "qint8ref",
                                          "qint16ref",
                                          "qint32ref",
                                          "quint8ref",
                                          "quint16ref",
                                          "float8e4m3fnref",
                                          "float8e5m2ref",
                                          "float8e4m3fnuzref",
                                          "float8e4m3b11fnuzref",
                                          "float8e5m2fnuzref"};

static bool is_valid_subtype(const HolmType *type) {
  const HolmType *element = holm_type_element(type);
  HolmTypeKind kind = holm_type_kind(element);
  return holm_type_is_tensor(type) &&
         (kind == HOLM_TYPE_INTEGER || kind == HOLM_TYPE_FLOAT ||
          kind == HOLM_TYPE_COMPLEX ||
          holm_str_starts_with(holm_type_name(element), PREFIX) ||
          holm_str_starts_with(holm_type_name(element), "quant."));
}

static const HolmType *parse_with_subtypes(HolmParser *parser,
                                           const char *name) {
  HolmAttrList subtypes = {0};
  if (holm_parser_accept(parser, "<")) {
    do {
      const HolmType *subtype = holm_parse_type(parser);
      if (!subtype) return NULL;
      if (!is_valid_subtype(subtype)) {
        holm_parser_error(parser,
                          "a subtype of !%s must be a tensor of a TensorFlow "
                          "type, not %.80s",
                          name, holm_type_text(subtype));
        return NULL;
      }
      HOLM_PUSH(holm_parser_arena(parser), &subtypes,
                holm_attr_of_type(subtype));
    } while (holm_parser_accept(parser, ","));
    if (!holm_parser_expect(parser, ">")) return NULL;
  }
  return holm_type_dialect(holm_parser_context(parser), holm_str(name),
                           subtypes);
}

static const HolmType *parse_type(HolmParser *parser, HolmStr mnemonic) {
  if (holm_str_is(mnemonic, "resource"))
    return parse_with_subtypes(parser, HOLM_TF_TYPE_RESOURCE);
  if (holm_str_is(mnemonic, "variant"))
    return parse_with_subtypes(parser, HOLM_TF_TYPE_VARIANT);
  for (size_t i = 0; i < HOLM_COUNT(PLAIN_TYPES); i++) {
    if (!holm_str_is(mnemonic, PLAIN_TYPES[i])) continue;
    return syntax_plain_type(
        parser, holm_arena_format(holm_parser_arena(parser), PREFIX "%s",
                                  PLAIN_TYPES[i]));
  }
  return syntax_unknown(parser, "tf_type", "type", mnemonic);
}

static void print_type(HolmPrinter *printer, const HolmType *type) {
  HolmAttrList subtypes = holm_type_params(type);
  for (size_t i = 0; i < subtypes.size; i++) {
    holm_print(printer, i ? ", " : "<");
    holm_print_attr(printer, subtypes.data[i]);
  }
  holm_print(printer, subtypes.size ? ">" : "");
}

HOLM_DIALECT_PLUGIN("TensorFlow's element types and attributes",
                    .name = "tf_type", .parses_in_parallel = true,
                    .parse_type = parse_type, .print_type = print_type,
                    .parse_attr = tf_type_parse_attr,
                    .print_attr = tf_type_print_attr);
