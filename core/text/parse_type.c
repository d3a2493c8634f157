#include "core/text/grammar.h"
#include "holm/text.h"

// Reads types up to `close` onto the stack.
static bool parse_type_list(HolmParser *parser, char close) {
  if (holm_lex_accept(parser, close)) return true;
  do {
    const HolmType *type = holm_parse_type(parser);
    if (!type) return false;
    HOLM_PUSH(parser->arena, &parser->types, type);
  } while (holm_lex_accept(parser, ','));
  return holm_lex_expect(parser, close);
}

// Pops the types from `first` on. They last until the next push.
static HolmTypeList pop_types(HolmParser *parser, size_t first) {
  size_t count = parser->types.size - first;
  parser->types.size = first;
  return (HolmTypeList){count ? parser->types.data + first : NULL, count, 0};
}

static const void *parse_function_type(HolmParser *parser) {
  size_t first_input = parser->types.size;
  if (!holm_lex_expect(parser, '(') || !parse_type_list(parser, ')') ||
      !holm_parser_expect(parser, "->"))
    return NULL;
  size_t first_result = parser->types.size;
  if (holm_lex_accept(parser, '(')) {
    if (!parse_type_list(parser, ')')) return NULL;
  } else {
    const HolmType *type = holm_parse_type(parser);
    if (!type) return NULL;
    HOLM_PUSH(parser->arena, &parser->types, type);
  }
  HolmTypeList results = pop_types(parser, first_result);
  return holm_type_function(parser->context, pop_types(parser, first_input),
                            results);
}

static bool parse_dim(HolmParser *parser) {
  int64_t dim = HOLM_DYNAMIC;
  if (!holm_lex_accept(parser, '?')) {
    // Not holm_lex_number, to which the `0xf32` in `tensor<0xf32>` is hex.
    parser->at = holm_skip_bytes(parser->at, HOLM_BYTE_DIGIT);
    if (!holm_str_to_int(holm_str_between(parser->token, parser->at), &dim))
      return holm_parser_error(parser, "this dimension is too large");
  }
  HOLM_PUSH(parser->arena, &parser->dims, dim);
  return true;
}

static bool at_dim(HolmParser *parser) {
  char c = holm_lex_peek(parser);
  return c == '?' || holm_byte_is(c, HOLM_BYTE_DIGIT);
}

// Reads the shape before an element type onto the stack of dimensions.
static bool parse_dims(HolmParser *parser, bool *is_unranked) {
  *is_unranked = holm_lex_accept(parser, '*');
  if (*is_unranked) return holm_lex_expect(parser, 'x');
  while (at_dim(parser)) {
    if (!parse_dim(parser) || !holm_lex_expect(parser, 'x')) return false;
  }
  return true;
}

// Without an element type, an `x` only separates the dimensions.
static bool parse_lone_dims(HolmParser *parser) {
  if (!at_dim(parser)) return true;
  do {
    if (!at_dim(parser)) return holm_lex_expected(parser, "a size or '?'");
    if (!parse_dim(parser)) return false;
  } while (holm_lex_accept(parser, 'x'));
  return true;
}

static HolmShape pop_shape(HolmParser *parser, size_t first, bool is_unranked) {
  size_t rank = parser->dims.size - first;
  parser->dims.size = first;
  return (HolmShape){rank ? parser->dims.data + first : NULL, rank,
                     is_unranked};
}

bool holm_parse_shape(HolmParser *parser, HolmShape *shape) {
  size_t first = parser->dims.size;
  bool is_unranked = holm_lex_accept(parser, '*');
  if (!is_unranked && !parse_lone_dims(parser)) return false;
  *shape = pop_shape(parser, first, is_unranked);
  return true;
}

static const HolmType *parse_element_type(HolmParser *parser,
                                          HolmTypeKind container) {
  holm_lex_peek(parser);
  const char *at = parser->at;
  const HolmType *type = holm_parse_type(parser);
  if (!type) return NULL;
  if (holm_type_may_be_element(type, container)) return type;
  holm_lex_error_at(parser, at, "%.80s cannot be an element type here",
                    holm_type_text(type));
  return NULL;
}

// Reads the attributes after an element type, such as a tensor's encoding.
static bool parse_trailer(HolmParser *parser, const HolmAttr **trailer) {
  size_t first = parser->attrs.size;
  while (holm_lex_accept(parser, ',')) {
    parser->trailer_depth++;
    const HolmAttr *attr = holm_parse_attr(parser);
    parser->trailer_depth--;
    if (!attr) return false;
    HOLM_PUSH(parser->arena, &parser->attrs, attr);
  }
  size_t count = parser->attrs.size - first;
  parser->attrs.size = first;
  if (count) {
    *trailer = holm_attr_array(
        parser->context, (HolmAttrList){parser->attrs.data + first, count, 0});
  }
  return true;
}

// The rule of its kind that a shaped type breaks, or NULL.
static const char *broken_rule(HolmTypeKind kind, HolmShape shape,
                               size_t trailer_size) {
  if (kind == HOLM_TYPE_VECTOR &&
      (holm_shape_num_elements(shape) <= 0 || trailer_size))
    return "a vector takes only known, positive sizes and an element type";
  if (kind == HOLM_TYPE_TENSOR && trailer_size > (shape.is_unranked ? 0 : 1))
    return "a tensor may have one encoding, and only if it has a rank";
  return NULL;
}

static const HolmType *parse_shaped(HolmParser *parser, HolmTypeKind kind) {
  const char *start = parser->token;
  size_t first = parser->dims.size;
  bool is_unranked = false;
  if (!holm_lex_expect(parser, '<') || !parse_dims(parser, &is_unranked))
    return NULL;
  const HolmType *element = parse_element_type(parser, kind);
  const HolmAttr *trailer = NULL;
  if (!element || !parse_trailer(parser, &trailer) ||
      !holm_lex_expect(parser, '>'))
    return NULL;
  HolmShape shape = pop_shape(parser, first, is_unranked);
  const char *rule = broken_rule(kind, shape, holm_attr_items(trailer).size);
  if (!rule) return holm_type_shaped(kind, element, shape, trailer);
  holm_lex_error_at(parser, start, "%s", rule);
  return NULL;
}

static const HolmType *parse_complex(HolmParser *parser) {
  if (!holm_lex_expect(parser, '<')) return NULL;
  const HolmType *part = parse_element_type(parser, HOLM_TYPE_COMPLEX);
  return part && holm_lex_expect(parser, '>') ? holm_type_complex(part) : NULL;
}

static const HolmType *parse_tuple(HolmParser *parser) {
  size_t first = parser->types.size;
  if (!holm_lex_expect(parser, '<') || !parse_type_list(parser, '>'))
    return NULL;
  return holm_type_tuple(parser->context, pop_types(parser, first));
}

// The type that one word spells, or NULL.
static const HolmType *scalar_type(HolmContext *context, HolmStr word) {
  if (holm_str_is(word, "index")) return holm_type_index(context);
  if (holm_str_is(word, "none")) return holm_type_none(context);
  static const char *const PREFIXES[] = {
      [HOLM_SIGNLESS] = "i", [HOLM_SIGNED] = "si", [HOLM_UNSIGNED] = "ui"};
  for (size_t sign = 0; sign < HOLM_COUNT(PREFIXES); sign++) {
    int64_t width = 0;
    if (holm_str_starts_with(word, PREFIXES[sign]) &&
        holm_str_to_int(holm_str_skip(word, strlen(PREFIXES[sign])), &width) &&
        width <= HOLM_MAX_INTEGER_WIDTH)
      return holm_type_integer(context, (uint32_t)width, (HolmSign)sign);
  }
  return holm_type_float(context, word);
}

static const void *parse_any_type(HolmParser *parser) {
  if (*parser->at == '(') return parse_function_type(parser);
  if (*parser->at == '!') return holm_parse_extension(parser);
  HolmStr word = holm_lex_word(parser);
  if (holm_str_is(word, "tensor"))
    return parse_shaped(parser, HOLM_TYPE_TENSOR);
  if (holm_str_is(word, "vector"))
    return parse_shaped(parser, HOLM_TYPE_VECTOR);
  if (holm_str_is(word, "memref"))
    return parse_shaped(parser, HOLM_TYPE_MEMREF);
  if (holm_str_is(word, "complex")) return parse_complex(parser);
  if (holm_str_is(word, "tuple")) return parse_tuple(parser);
  const HolmType *type = scalar_type(parser->context, word);
  if (type) return type;
  parser->at = word.data;
  holm_lex_expected(parser, "a type");
  return NULL;
}

bool holm_parse_at_type(HolmParser *parser) {
  char first = holm_lex_peek(parser);
  HolmStr word = holm_lex_word(parser);
  parser->at = word.data;
  return first == '(' || first == '!' ||
         holm_words_contain(holm_str("tensor vector memref complex tuple"),
                            word) ||
         scalar_type(parser->context, word);
}

// Where the next type probably ends, or NULL if that is not known.
static const char *guess_type_end(const HolmParser *parser) {
  const char *end = holm_skip_bytes(parser->at + 1, HOLM_BYTE_NAME);
  if (*end != '<') return end;
  end = holm_memo_find_near(parser, end, '>');
  for (int i = 0; end && *end == '>' && i < 8; i++) end++;
  return end;
}

const HolmType *holm_parse_type(HolmParser *parser) {
  char first = holm_lex_peek(parser);
  bool is_word = first == '!' || holm_byte_is(first, HOLM_BYTE_LETTER);
  return holm_parse_memoized(parser, HOLM_MEMO_TYPE, parse_any_type,
                             is_word ? guess_type_end(parser) : NULL);
}

const HolmType *holm_parse_signature(HolmParser *parser) {
  if (holm_lex_peek(parser) == '(') {
    return holm_parse_memoized(parser, HOLM_MEMO_TYPE, parse_function_type,
                               holm_memo_guess_op_end(parser));
  }
  const char *at = parser->at;
  const HolmType *type = holm_parse_type(parser);
  if (!type || holm_type_kind(type) == HOLM_TYPE_FUNCTION) return type;
  holm_lex_error_at(parser, at, "expected a function type such as () -> ()");
  return NULL;
}
