#include "core/text/grammar.h"
#include "holm/text.h"

static bool float_bits(HolmParser *parser, const char *at, HolmNumber number,
                       const HolmType *type, uint64_t *bits) {
  const HolmFloatFormat *format = holm_type_float_format(type);
  if (format->specials == HOLM_SPECIALS_UNSUPPORTED) {
    return holm_lex_error_at(parser, at, "Holm has no constants of type %s",
                             format->name);
  }
  if (number.is_float) {
    *bits = holm_float_from_double(format, number.value);
    return true;
  }
  *bits = number.magnitude;
  bool fits = format->width == 64 || !(*bits >> format->width);
  return (number.is_hex && !number.is_negative && fits) ||
         holm_lex_error_at(parser, at,
                           "expected an %s: a number with a decimal point, or "
                           "its %d bits in hexadecimal",
                           format->name, format->width);
}

static bool integer_fits(HolmNumber number, const HolmType *type) {
  uint32_t width = holm_type_width(type);
  if (number.magnitude == 0) return true;
  if (width == 0) return false;
  // A wider type holds what 64 bits do, and extends them by its sign.
  uint64_t half = (uint64_t)1 << ((width < 64 ? width : 64) - 1);
  bool is_unsigned = holm_type_sign(type) == HOLM_UNSIGNED;
  if (number.is_negative) return !is_unsigned && number.magnitude <= half;
  bool needs_sign_bit =
      !is_unsigned && (holm_type_sign(type) == HOLM_SIGNED || width > 64 ||
                       holm_type_kind(type) == HOLM_TYPE_INDEX);
  return number.magnitude <= (needs_sign_bit ? half - 1 : half - 1 + half);
}

bool holm_number_to_bits(HolmParser *parser, const char *at, HolmNumber number,
                         const HolmType *type, uint64_t *bits) {
  HolmTypeKind kind = holm_type_kind(type);
  if (kind == HOLM_TYPE_FLOAT)
    return float_bits(parser, at, number, type, bits);
  if (number.is_float ||
      (kind != HOLM_TYPE_INTEGER && kind != HOLM_TYPE_INDEX)) {
    return holm_lex_error_at(parser, at,
                             "this number cannot have the type %.80s",
                             holm_type_text(type));
  }
  if (!integer_fits(number, type)) {
    return holm_lex_error_at(parser, at, "this number is out of range for %s",
                             holm_type_text(type));
  }
  uint32_t width = holm_type_width(type);
  *bits = number.is_negative ? 0 - number.magnitude : number.magnitude;
  if (width < 64) *bits &= ((uint64_t)1 << width) - 1;
  return true;
}

static const HolmType *f64(HolmContext *context) {
  return holm_type_float(context, holm_str("f64"));
}

bool holm_parse_int(HolmParser *parser, int64_t *value) {
  HolmNumber number;
  if (!holm_lex_number(parser, &number)) return false;
  if (number.is_float ||
      number.magnitude > (uint64_t)INT64_MAX + number.is_negative)
    return holm_parser_error(parser, "expected an integer of at most 64 bits");
  *value =
      (int64_t)(number.is_negative ? 0 - number.magnitude : number.magnitude);
  return true;
}

bool holm_parse_double(HolmParser *parser, double *value) {
  HolmNumber number;
  if (!holm_lex_number(parser, &number)) return false;
  *value = number.value;
  if (number.is_float) return true;
  uint64_t bits = 0;
  if (!float_bits(parser, parser->token, number, f64(parser->context), &bits))
    return false;
  *value = holm_float_to_double(holm_float_format_f64(), bits);
  return true;
}

static const HolmAttr *parse_number(HolmParser *parser) {
  const char *at = parser->at;
  HolmNumber number;
  if (!holm_lex_number(parser, &number)) return NULL;
  const HolmType *type = NULL;
  if (holm_lex_accept(parser, ':')) {
    type = holm_parse_type(parser);
  } else {
    type = number.is_float
               ? f64(parser->context)
               : holm_type_integer(parser->context, 64, HOLM_SIGNLESS);
  }
  uint64_t bits = 0;
  if (!type || !holm_number_to_bits(parser, at, number, type, &bits))
    return NULL;
  return holm_attr_from_bits(type, bits);
}

static const HolmAttr *parse_typed_string(HolmParser *parser) {
  const HolmAttr *string = holm_parse_string(parser);
  if (!string || !holm_lex_accept(parser, ':')) return string;
  const HolmType *type = holm_parse_type(parser);
  if (!type) return NULL;
  return holm_type_kind(type) == HOLM_TYPE_NONE
             ? string
             : holm_attr_with_type(string, type);
}

// Reads attributes onto the stack while `separator` follows, and pops them.
// They last until the next push.
static bool parse_attr_list(HolmParser *parser,
                            const HolmAttr *(*parse_item)(HolmParser *parser),
                            const char *separator, HolmAttrList *list) {
  size_t first = parser->attrs.size;
  do {
    const HolmAttr *item = parse_item(parser);
    if (!item) return false;
    HOLM_PUSH(parser->arena, &parser->attrs, item);
  } while (holm_parser_accept(parser, separator));
  *list =
      (HolmAttrList){parser->attrs.data + first, parser->attrs.size - first, 0};
  parser->attrs.size = first;
  return true;
}

static const HolmAttr *parse_array(HolmParser *parser) {
  HolmAttrList items = {0};
  parser->at++;
  if (holm_lex_peek(parser) != ']' &&
      !parse_attr_list(parser, holm_parse_attr, ",", &items))
    return NULL;
  if (!holm_lex_expect(parser, ']')) return NULL;
  return holm_attr_array(parser->context, items);
}

static const HolmAttr *parse_symbol(HolmParser *parser) {
  HolmAttrList path;
  if (!parse_attr_list(parser, holm_parse_symbol_name, "::", &path))
    return NULL;
  return holm_attr_symbol_path(path);
}

static bool parse_new_entry(HolmParser *parser, HolmNamedAttr *entry) {
  HolmStr name = holm_lex_word(parser);
  if (!name.size && *parser->at == '"' && !holm_lex_string(parser, &name))
    return false;
  if (!name.size) return holm_lex_expected(parser, "the name of an attribute");
  entry->name = holm_attr_string(parser->context, name);
  entry->value = holm_lex_accept(parser, '=') ? holm_parse_attr(parser)
                                              : holm_attr_unit(parser->context);
  return entry->value != NULL;
}

// The key takes in the delimiter, which shows that no more of the entry comes.
static const char *guess_entry_end(const HolmParser *parser) {
  const char *comma = holm_memo_find_near(parser, parser->at, ',');
  const char *brace =
      comma ? memchr(parser->at, '}', (size_t)(comma - parser->at))
            : holm_memo_find_near(parser, parser->at, '}');
  const char *delimiter = brace ? brace : comma;
  return delimiter ? delimiter + 1 : NULL;
}

// One entry that never repeats, such as a name, makes its dictionary unique. So
// entries have memos too.
static bool parse_entry(HolmParser *parser) {
  holm_lex_peek(parser);
  HolmMemoProbe probe =
      holm_memo_probe(parser, HOLM_MEMO_ENTRY, guess_entry_end(parser));
  const HolmMeaning *known = holm_memo_recall(parser, probe);
  HolmMeaning meaning;
  if (!known) {
    if (!parse_new_entry(parser, &meaning.entry)) return false;
    holm_lex_peek(parser);
    if (parser->at + 1 == probe.key.data + probe.key.size)
      holm_memo_keep(parser, probe, meaning);
  }
  HOLM_PUSH(parser->arena, &parser->entries,
            known ? known->entry : meaning.entry);
  return true;
}

static const void *parse_dict(HolmParser *parser) {
  const char *at = parser->at;
  if (!holm_lex_expect(parser, '{')) return NULL;
  if (holm_lex_accept(parser, '}')) return parser->context->empty_dict;
  size_t first = parser->entries.size;
  do {
    if (!parse_entry(parser)) return NULL;
  } while (holm_lex_accept(parser, ','));
  if (!holm_lex_expect(parser, '}')) return NULL;
  return holm_parse_pop_dict(parser, first, at);
}

const HolmAttr *holm_parse_pop_dict(HolmParser *parser, size_t first,
                                    const char *at) {
  HolmNamedAttr *entries = parser->entries.data + first;
  size_t count = parser->entries.size - first;
  parser->entries.size = first;
  const HolmAttr *dict = holm_attr_dict(parser->context, entries, count);
  if (dict) return dict;
  while (entries[0].name != entries[1].name) entries++;
  holm_lex_error_at(parser, at, "the attribute '%s' is given twice",
                    holm_attr_as_str(entries->name).data);
  return NULL;
}

const HolmAttr *holm_parse_dict(HolmParser *parser) {
  const char *close = holm_lex_peek(parser) == '{'
                          ? holm_memo_find_near(parser, parser->at, '}')
                          : NULL;
  return holm_parse_memoized(parser, HOLM_MEMO_DICT, parse_dict,
                             close ? close + 1 : NULL);
}

// Holm gives layouts and affine maps no meaning, and keeps their text.
static const HolmAttr *parse_verbatim(HolmParser *parser, HolmStr keyword) {
  if (holm_lex_peek(parser) != '<') {
    holm_lex_expected_byte(parser, '<');
    return NULL;
  }
  if (!holm_lex_skip_brackets(parser, true)) return NULL;
  return holm_attr_from_bytes(parser->context, HOLM_ATTR_OPAQUE, NULL,
                              holm_str_between(keyword.data, parser->at));
}

static const HolmAttr *parse_keyword_attr(HolmParser *parser) {
  HolmContext *context = parser->context;
  HolmStr word = holm_lex_word(parser);
  if (holm_str_is(word, "dense")) return holm_parse_dense(parser);
  if (holm_str_is(word, "true")) return holm_attr_bool(context, true);
  if (holm_str_is(word, "false")) return holm_attr_bool(context, false);
  if (holm_str_is(word, "unit")) return holm_attr_unit(context);
  if (holm_str_is(word, "array")) return holm_parse_dense_array(parser);
  if (holm_str_is(word, "sparse")) return holm_parse_sparse(parser);
  if (holm_str_is(word, "loc")) return holm_parse_loc_body(parser);
  if (holm_str_is(word, "dense_resource"))
    return holm_parse_dense_resource(parser);
  if (holm_str_is(word, "affine_map") || holm_str_is(word, "affine_set") ||
      holm_str_is(word, "strided"))
    return parse_verbatim(parser, word);

  parser->at = word.data;
  if (!holm_parse_at_type(parser)) {
    holm_lex_expected(parser, "an attribute");
    return NULL;
  }
  const HolmType *type = holm_parse_type(parser);
  return type ? holm_attr_of_type(type) : NULL;
}

static const void *parse_any_attr(HolmParser *parser) {
  switch (*parser->at) {
    case '"':
      return parse_typed_string(parser);
    case '[':
      return parse_array(parser);
    case '{':
      return parse_dict(parser);
    case '@':
      return parse_symbol(parser);
    case '#':
      return holm_parse_extension(parser);
    case '-':
    case '0' ... '9':
      return parse_number(parser);
    default:
      return parse_keyword_attr(parser);
  }
}

const HolmAttr *holm_parse_attr(HolmParser *parser) {
  return holm_parse_nested(parser, parse_any_attr);
}
