//   #tf_type.shape<1x?>
//   #tf_type.func<@f, {attrs}>
//   #tf_type.placeholder<"T">
//   #tf_type.version<producer = 1, min_consumer = 0, bad_consumers = [2]>
//   #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 0>
//   #tf_type.full_type<product<tensor<float>, var "T">>
//   #tf_type<tensor_proto : "0x0A1B"> : tensor<f32>

#include "plugins/dialects/tf_type/attrs.h"

#include "plugins/lib/ir/syntax.h"

#define FULL_TYPE "tf_type.full_type"
#define PLACEHOLDER "tf_type.placeholder"
#define TENSOR_PROTO "tf_type.tensor_proto"

enum { MAX_FULL_TYPE_DEPTH = 64 };

static const Record VERSION = {
    "tf_type.version",
    3,
    {{.name = "producer", .kind = FIELD_INT},
     {.name = "min_consumer", .kind = FIELD_INT},
     {.name = "bad_consumers", .kind = FIELD_OPTIONAL_INTS}},
};

static const Record GPU_METADATA = {
    "tf_type.gpu_device_metadata",
    2,
    {{.name = "cc_major", .kind = FIELD_INT},
     {.name = "cc_minor", .kind = FIELD_INT}},
};

static const HolmAttr *make(HolmParser *parser, const char *name,
                            const HolmAttr **params, size_t count) {
  return holm_attr_dialect(holm_parser_context(parser), holm_str(name),
                           (HolmAttrList){params, count, 0}, NULL);
}

static const HolmAttr *parse_shape(HolmParser *parser) {
  HolmShape shape;
  if (!holm_parse_shape(parser, &shape)) return NULL;
  const HolmAttr *dims =
      holm_attr_i64_array(holm_parser_context(parser), shape.dims, shape.rank);
  return make(parser, HOLM_TF_TYPE_SHAPE, &dims, !shape.is_unranked);
}

static const HolmAttr *parse_func(HolmParser *parser) {
  const HolmAttr *params[2] = {holm_parse_attr(parser)};
  if (!params[0]) return NULL;
  if (holm_attr_kind(params[0]) != HOLM_ATTR_SYMBOL &&
      params[0] !=
          holm_attr_string(holm_parser_context(parser), holm_str(""))) {
    holm_parser_error(parser,
                      "#" HOLM_TF_TYPE_FUNC " needs a symbol or \"\" first");
    return NULL;
  }
  params[1] = holm_parser_expect(parser, ",") ? holm_parse_dict(parser) : NULL;
  return params[1] ? make(parser, HOLM_TF_TYPE_FUNC, params, 2) : NULL;
}

static const HolmAttr *parse_placeholder(HolmParser *parser) {
  return syntax_attr_of(parser, PLACEHOLDER, holm_parse_string(parser));
}

// Reading any attribute here would let the limit on the depth of full types
// multiply with that on attributes.
static const HolmAttr *parse_full_type_leaf(HolmParser *parser) {
  if (holm_parser_peek(parser) == '"') return holm_parse_string(parser);
  int64_t value = 0;
  if (!holm_parse_int(parser, &value) ||
      (holm_parser_accept(parser, ":") && !holm_parser_expect(parser, "i64")))
    return NULL;
  return holm_attr_i64(holm_parser_context(parser), value);
}

// The parameters are a name, an array of full types, and perhaps an attribute.
static const HolmAttr *parse_full_type_at(HolmParser *parser, size_t depth) {
  HolmContext *context = holm_parser_context(parser);
  HolmStr name;
  if (!holm_parse_keyword(parser, &name)) return NULL;
  if (depth > MAX_FULL_TYPE_DEPTH) {
    holm_parser_error(parser, "full types may nest at most %d deep",
                      MAX_FULL_TYPE_DEPTH);
    return NULL;
  }
  HolmAttrList args = {0};
  if (holm_parser_accept(parser, "<") && !holm_parser_accept(parser, ">")) {
    do {
      const HolmAttr *arg = parse_full_type_at(parser, depth + 1);
      if (!arg) return NULL;
      HOLM_PUSH(holm_parser_arena(parser), &args, arg);
    } while (holm_parser_accept(parser, ","));
    if (!holm_parser_expect(parser, ">")) return NULL;
  }
  const HolmAttr *params[3] = {holm_attr_string(context, name),
                               holm_attr_array(context, args)};
  char next = holm_parser_peek(parser);
  if (next == ',' || next == '>') return make(parser, FULL_TYPE, params, 2);
  params[2] = parse_full_type_leaf(parser);
  return params[2] ? make(parser, FULL_TYPE, params, 3) : NULL;
}

static const HolmAttr *parse_full_type(HolmParser *parser) {
  return parse_full_type_at(parser, 0);
}

static const HolmAttr *parse_tensor_proto(HolmParser *parser) {
  if (!holm_parser_expect(parser, ":")) return NULL;
  return syntax_attr_of(parser, TENSOR_PROTO, holm_parse_hex_string(parser));
}

static const HolmAttr *parse_in_brackets(
    HolmParser *parser, const HolmAttr *(*parse)(HolmParser *)) {
  const HolmAttr *attr = holm_parser_expect(parser, "<") ? parse(parser) : NULL;
  return attr && holm_parser_expect(parser, ">") ? attr : NULL;
}

const HolmAttr *tf_type_parse_attr(HolmParser *parser, HolmStr mnemonic) {
  if (holm_str_is(mnemonic, "shape"))
    return parse_in_brackets(parser, parse_shape);
  if (holm_str_is(mnemonic, "func"))
    return parse_in_brackets(parser, parse_func);
  if (holm_str_is(mnemonic, "placeholder"))
    return parse_in_brackets(parser, parse_placeholder);
  if (holm_str_is(mnemonic, "full_type"))
    return parse_in_brackets(parser, parse_full_type);
  if (holm_str_is(mnemonic, "tensor_proto")) return parse_tensor_proto(parser);
  if (holm_str_is(mnemonic, "version"))
    return syntax_parse_record(parser, &VERSION);
  if (holm_str_is(mnemonic, "gpu_device_metadata"))
    return syntax_parse_record(parser, &GPU_METADATA);
  return syntax_unknown(parser, "tf_type", "attribute", mnemonic);
}

static void print_shape(HolmPrinter *printer, HolmAttrList params) {
  HolmShape shape = {.is_unranked = !params.size};
  if (params.size) {
    shape.dims = (const int64_t *)holm_attr_bytes(params.data[0]).data;
    shape.rank = holm_attr_num_elements(params.data[0]);
  }
  holm_print_shape(printer, shape);
}

static void print_full_type(HolmPrinter *printer, HolmAttrList params) {
  holm_print_bytes(printer, holm_attr_as_str(params.data[0]));
  HolmAttrList args = holm_attr_items(params.data[1]);
  for (size_t i = 0; i < args.size; i++) {
    holm_print(printer, i ? ", " : "<");
    print_full_type(printer, holm_attr_items(args.data[i]));
  }
  holm_print(printer, args.size ? ">" : "");
  if (params.size < 3) return;
  holm_print(printer, " ");
  holm_print_attr(printer, params.data[2]);
}

static void print_in_brackets(HolmPrinter *printer, const HolmAttr *attr) {
  HolmAttrList params = holm_attr_items(attr);
  holm_print(printer, "<");
  if (holm_attr_is(attr, HOLM_TF_TYPE_SHAPE)) {
    print_shape(printer, params);
  } else if (holm_attr_is(attr, FULL_TYPE)) {
    print_full_type(printer, params);
  } else {
    for (size_t i = 0; i < params.size; i++) {
      if (i) holm_print(printer, ", ");
      holm_print_attr(printer, params.data[i]);
    }
  }
  holm_print(printer, ">");
}

void tf_type_print_attr(HolmPrinter *printer, const HolmAttr *attr) {
  if (holm_attr_is(attr, VERSION.name)) {
    syntax_print_record(printer, attr, &VERSION);
  } else if (holm_attr_is(attr, GPU_METADATA.name)) {
    syntax_print_record(printer, attr, &GPU_METADATA);
  } else if (holm_attr_is(attr, TENSOR_PROTO)) {
    holm_print(printer, " : ");
    holm_print_hex(printer, holm_attr_as_str(holm_attr_items(attr).data[0]));
  } else {
    print_in_brackets(printer, attr);
  }
}
