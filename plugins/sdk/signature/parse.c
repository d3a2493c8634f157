// Reads the strings of a HolmTfSignatureDef, once for each op that is asked
// for.

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "holm/dialects/tf_type.h"
#include "holm/sdk/signature.h"

typedef struct Parser {
  HolmContext *context;
  HolmArena *arena;
  HolmTfSignature *signature;
  const char *at;
  const char *item;  // Where the item that is being read starts.
} Parser;

static bool accept(Parser *parser, const char *token) {
  parser->at += strspn(parser->at, " \n");
  size_t size = strlen(token);
  if (strncmp(parser->at, token, size) != 0) return false;
  parser->at += size;
  return true;
}

static HolmStr take_word(Parser *parser) {
  accept(parser, "");
  HolmStr word = {parser->at, 0};
  for (; isalnum((unsigned char)*parser->at) || *parser->at == '_';
       parser->at++)
    word.size++;
  return word;
}

// The position of `word` among some that each end in a space, or -1.
static int position_among(HolmStr word, const char *words) {
  for (int position = 0; *words; position++) {
    HolmStr other = {words, strcspn(words, " ")};
    if (holm_str_equal(word, other)) return position;
    words += other.size + 1;
  }
  return -1;
}

static bool take_int(Parser *parser, int64_t *value) {
  const char *start = parser->at;
  char *end = NULL;
  *value = strtoll(start, &end, 10);
  parser->at = end;
  return end != start;
}

// ## Default values

// Reads `[1, 2]`.
static bool take_ints(Parser *parser, int64_t **data, size_t *size) {
  HOLM_LIST(int64_t) list = {0};
  if (!accept(parser, "[")) return false;
  for (int64_t value = 0; take_int(parser, &value); accept(parser, ","))
    HOLM_PUSH(parser->arena, &list, value);
  *data = list.data;
  *size = list.size;
  return accept(parser, "]");
}

static const HolmAttr *take_string(Parser *parser) {
  if (!accept(parser, "'")) return NULL;
  HolmStr text = {parser->at, strcspn(parser->at, "'")};
  parser->at += text.size;
  return accept(parser, "'") ? holm_attr_string(parser->context, text) : NULL;
}

static HolmStr take_digits(Parser *parser) {
  HolmStr digits = {parser->at, strspn(parser->at, "0123456789")};
  parser->at += digits.size;
  return digits;
}

// The point is left out for strtod, which would expect that of the locale.
static const HolmAttr *take_float(Parser *parser) {
  const HolmType *f32 = parser->signature->dtypes->plain[HOLM_DT_FLOAT];
  double sign = accept(parser, "-") ? -1 : 1;
  if (accept(parser, "inf")) return holm_attr_float(f32, sign * INFINITY);
  HolmStr whole = take_digits(parser);
  accept(parser, ".");
  HolmStr fraction = take_digits(parser);
  int64_t exponent = 0;
  if (!whole.size || (accept(parser, "e") && !take_int(parser, &exponent)))
    return NULL;
  const char *text = holm_arena_format(
      parser->arena, "%.*s%.*se%.0f", HOLM_STR_ARG(whole),
      HOLM_STR_ARG(fraction), (double)exponent - (double)fraction.size);
  return holm_attr_float(f32, sign * strtod(text, NULL));
}

static const HolmType *take_type(Parser *parser) {
  return parser->signature->dtypes->plain[holm_dtype_named(take_word(parser))];
}

static const HolmAttr *take_shape(Parser *parser) {
  int64_t *dims = NULL;
  size_t rank = 0;
  bool is_ranked = !accept(parser, "*");
  if (is_ranked && !take_ints(parser, &dims, &rank)) return NULL;
  for (size_t i = 0; i < rank; i++)
    dims[i] = dims[i] < 0 ? HOLM_DYNAMIC : dims[i];
  return holm_tf_shape_attr(parser->context,
                            (HolmShape){dims, rank, !is_ranked});
}

static const HolmAttr *take_vector(Parser *parser) {
  const HolmType *element = take_type(parser);
  int64_t *values = NULL;
  size_t count = 0;
  if (!element || holm_type_kind(element) != HOLM_TYPE_INTEGER ||
      !take_ints(parser, &values, &count))
    return NULL;
  size_t size = (holm_type_width(element) + 7) / 8;
  char *bytes = holm_arena_alloc(parser->arena, count, size);
  for (size_t i = 0; i < count; i++) memcpy(bytes + i * size, &values[i], size);
  int64_t length = (int64_t)count;
  return holm_attr_dense(
      holm_type_tensor(element, (HolmShape){&length, 1, false}),
      (HolmStr){bytes, count * size});
}

static const HolmAttr *take_value(Parser *parser, HolmTfAttrKind kind) {
  const HolmType *const *plain = parser->signature->dtypes->plain;
  const HolmType *type = NULL;
  int64_t number = 0;
  switch (kind) {
    case HOLM_TF_ATTR_STRING:
      return take_string(parser);
    case HOLM_TF_ATTR_INT:
    case HOLM_TF_ATTR_INT32:
      type = plain[kind == HOLM_TF_ATTR_INT ? HOLM_DT_INT64 : HOLM_DT_INT32];
      return take_int(parser, &number) ? holm_attr_integer(type, number) : NULL;
    case HOLM_TF_ATTR_FLOAT:
      return take_float(parser);
    case HOLM_TF_ATTR_BOOL:
      number = position_among(take_word(parser), "false true ");
      return number < 0 ? NULL : holm_attr_bool(parser->context, number != 0);
    case HOLM_TF_ATTR_TYPE:
      type = take_type(parser);
      return type ? holm_attr_of_type(type) : NULL;
    case HOLM_TF_ATTR_SHAPE:
      return take_shape(parser);
    case HOLM_TF_ATTR_TENSOR:
      return take_vector(parser);
    default:
      return NULL;
  }
}

static const HolmAttr *take_list(Parser *parser, HolmTfAttrKind kind) {
  HolmAttrList items = {0};
  if (!accept(parser, "[")) return NULL;
  for (; !accept(parser, "]"); accept(parser, ",")) {
    const HolmAttr *item = take_value(parser, kind);
    if (!item) return NULL;
    HOLM_PUSH(parser->arena, &items, item);
  }
  return holm_attr_array(parser->context, items);
}

// ## Attributes

#define BIT(name) (UINT64_C(1) << HOLM_DT_##name)

// The data types that a word stands for, or 0.
static uint64_t types_named(HolmStr word) {
  uint64_t real = BIT(HALF) | BIT(BFLOAT16) | BIT(FLOAT) | BIT(DOUBLE) |
                  BIT(INT8) | BIT(INT16) | BIT(INT32) | BIT(INT64) |
                  BIT(UINT8) | BIT(UINT16) | BIT(UINT32) | BIT(UINT64);
  uint64_t quantized =
      BIT(QINT8) | BIT(QINT16) | BIT(QINT32) | BIT(QUINT8) | BIT(QUINT16);
  if (holm_str_is(word, "realnumbertype")) return real;
  if (holm_str_is(word, "quantizedtype")) return quantized;
  if (holm_str_is(word, "numbertype"))
    return real | quantized | BIT(COMPLEX64) | BIT(COMPLEX128);
  HolmDtype dtype = holm_dtype_named(word);
  return dtype ? UINT64_C(1) << dtype : 0;
}

static bool take_choices(Parser *parser, HolmTfAttrDef *attr) {
  do {
    const HolmAttr *string = take_string(parser);
    uint64_t types = string ? 0 : types_named(take_word(parser));
    if (!string && !types) return false;
    if (string) HOLM_PUSH(parser->arena, &attr->allowed_strings, string);
    attr->allowed_types |= types;
  } while (accept(parser, ","));
  attr->kind = attr->allowed_types ? HOLM_TF_ATTR_TYPE : HOLM_TF_ATTR_STRING;
  return accept(parser, "}");
}

static bool take_kind(Parser *parser, HolmTfAttrDef *attr) {
  if (accept(parser, "{")) return take_choices(parser, attr);
  HolmStr word = take_word(parser);
  int kind = position_among(
      word, "string int int32 float bool type shape tensor func ");
  attr->kind = kind < 0 ? HOLM_TF_ATTR_TYPE : (HolmTfAttrKind)kind;
  if (kind < 0) attr->allowed_types = types_named(word);
  return kind >= 0 || attr->allowed_types;
}

static bool take_attr(Parser *parser, HolmStr name) {
  HolmTfAttrDef attr = {.name = holm_arena_copy(parser->arena, name),
                        .minimum = INT64_MIN,
                        .is_list = accept(parser, "list(")};
  if (!take_kind(parser, &attr) || (attr.is_list && !accept(parser, ")")) ||
      (accept(parser, ">=") && !take_int(parser, &attr.minimum)) ||
      holm_tf_attr_def(parser->signature, name))
    return false;
  if (accept(parser, "=")) {
    attr.default_value =
        (attr.is_list ? take_list : take_value)(parser, attr.kind);
    if (!attr.default_value) return false;
  }
  HOLM_PUSH(parser->arena, &parser->signature->attrs, attr);
  return true;
}

static HolmTfAttrDef *attr_named(const Parser *parser, HolmStr name) {
  return (HolmTfAttrDef *)holm_tf_attr_def(parser->signature, name);
}

static bool take_derivation(Parser *parser, HolmStr name) {
  HolmTfAttrDef *attr = attr_named(parser, name);
  int how = position_among(take_word(parser),
                           "count element_type element_types shape shapes "
                           "subtype_element_type subtype_shape ");
  if (!attr || how < 0 || !accept(parser, ":")) return false;
  attr->derivation = (HolmTfDerivation)(HOLM_TF_DERIVE_COUNT + how);
  attr->is_from_results = accept(parser, "result");
  int64_t group = 0;
  if ((!attr->is_from_results && !accept(parser, "operand")) ||
      !take_int(parser, &group))
    return false;
  attr->group = (size_t)group;
  const HolmTfSignature *signature = parser->signature;
  return attr->group <
         (attr->is_from_results ? signature->outputs : signature->inputs).size;
}

// ## Inputs and outputs

static bool take_arg(Parser *parser, HolmStr name, HolmTfArgs *args) {
  HolmTfArg arg = {.name = holm_arena_copy(parser->arena, name),
                   .is_ref = accept(parser, "Ref(")};
  HolmStr word = take_word(parser);
  if (accept(parser, "*")) {
    HolmTfAttrDef *count = attr_named(parser, word);
    if (!count || count->is_list ||
        (count->kind != HOLM_TF_ATTR_INT && count->kind != HOLM_TF_ATTR_INT32))
      return false;
    count->describes_values = true;
    arg.count = count;
    word = take_word(parser);
  }
  arg.dtype = holm_dtype_named(word);
  if (!arg.dtype) {
    HolmTfAttrDef *type = attr_named(parser, word);
    if (!type || type->kind != HOLM_TF_ATTR_TYPE ||
        (type->is_list && arg.count))
      return false;
    type->describes_values = true;
    *(type->is_list ? &arg.types : &arg.type) = type;
  }
  HOLM_PUSH(parser->arena, args, arg);
  return !arg.is_ref || accept(parser, ")");
}

static bool take_input(Parser *parser, HolmStr name) {
  return take_arg(parser, name, &parser->signature->inputs);
}

static bool take_output(Parser *parser, HolmStr name) {
  return take_arg(parser, name, &parser->signature->outputs);
}

// ## Signatures

// Reads `name: ...; name: ...`.
static bool take_items(Parser *parser, const char *text,
                       bool (*take)(Parser *parser, HolmStr name)) {
  parser->at = text ? text : "";
  for (size_t count = 0; accept(parser, "") && *parser->at; count++) {
    parser->item = parser->at;
    HolmStr name = take_word(parser);
    if (count == HOLM_TF_MAX_SIGNATURE_ITEMS || !name.size ||
        !accept(parser, ":") || !take(parser, name) ||
        (!accept(parser, ";") && *parser->at))
      return false;
  }
  return true;
}

static const void *parse(HolmContext *context, HolmArena *arena, HolmStr op) {
  const HolmTfSignatureDef *def =
      holm_interface_find(context, op, HOLM_TF_SIGNATURE);
  const HolmDtypes *dtypes = def ? holm_dtypes(context) : NULL;
  if (!dtypes) return NULL;
  HolmTfSignature *signature = HOLM_NEW(arena, HolmTfSignature, 1);
  *signature = (HolmTfSignature){.def = def, .dtypes = dtypes};
  Parser parser = {.context = context, .arena = arena, .signature = signature};
  if (take_items(&parser, def->attributes, take_attr) &&
      take_items(&parser, def->inputs, take_input) &&
      take_items(&parser, def->outputs, take_output) &&
      take_items(&parser, def->derived, take_derivation))
    return signature;
  holm_error(context, holm_loc_unknown(),
             "the " HOLM_TF_SIGNATURE " row of '%.*s' is malformed at '%.*s'",
             HOLM_STR_ARG(op), (int)strcspn(parser.item, ";"), parser.item);
  return NULL;
}

const HolmTfSignature *holm_tf_signature(const HolmOp *op) {
  return holm_op_memoized(op, parse);
}

const HolmTfSignature *holm_tf_signature_named(HolmContext *context,
                                               HolmStr op_name) {
  return holm_memoized(context, op_name, parse);
}
