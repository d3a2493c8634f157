// Tensor constants. Their type comes after their elements, so the elements are
// skipped at first, and then read straight into their final place.

#include "core/ir/dense.h"
#include "core/ir/lazy_dense.h"
#include "core/text/grammar.h"
#include "holm/text.h"

// The reading of the elements of one constant.
typedef struct Elements {
  HolmParser *parser;
  HolmShape shape;
  const HolmType *number;  // Of an element or its parts. NULL for strings.
  size_t number_size;
  bool is_complex;
  char *out;    // Where the next number goes. Strings go on the stack.
  size_t room;  // For this many more elements.
} Elements;

static bool parse_number_bits(HolmParser *parser, const HolmType *type,
                              uint64_t *bits) {
  if (holm_byte_is(holm_lex_peek(parser), HOLM_BYTE_LETTER) &&
      holm_type_width(type) == 1) {
    *bits = holm_parser_accept(parser, "true");
    return *bits || holm_parser_accept(parser, "false") ||
           holm_lex_expected(parser, "true or false");
  }
  const char *at = parser->at;
  HolmNumber number;
  return holm_lex_number(parser, &number) &&
         holm_number_to_bits(parser, at, number, type, bits);
}

static bool parse_number(Elements *elements) {
  uint64_t bits = 0;
  if (!parse_number_bits(elements->parser, elements->number, &bits))
    return false;
  if (elements->number_size == sizeof(float)) {
    memcpy(elements->out, &bits, sizeof(float));  // One store, and no call.
  } else {
    memcpy(elements->out, &bits, elements->number_size);
  }
  elements->out += elements->number_size;
  return true;
}

static bool parse_element(Elements *elements) {
  HolmParser *parser = elements->parser;
  holm_lex_release_behind(parser);
  if (!elements->room--)
    return holm_parser_error(parser, "the type has no room for this element");
  if (!elements->number) {
    const HolmAttr *string = holm_parse_string(parser);
    HOLM_PUSH(parser->arena, &parser->attrs, string);
    return string != NULL;
  }
  if (!elements->is_complex) return parse_number(elements);
  return holm_lex_expect(parser, '(') && parse_number(elements) &&
         holm_lex_expect(parser, ',') && parse_number(elements) &&
         holm_lex_expect(parser, ')');
}

static bool parse_dimension(Elements *elements, size_t axis) {
  HolmParser *parser = elements->parser;
  if (axis == elements->shape.rank) return parse_element(elements);
  if (!holm_lex_expect(parser, '[')) return false;
  const char *start = parser->token;
  int64_t expected = elements->shape.dims[axis];
  int64_t count = 0;
  if (holm_lex_peek(parser) != ']') {
    do {
      if (++count > expected) break;
      if (!parse_dimension(elements, axis + 1)) return false;
    } while (holm_lex_accept(parser, ','));
  }
  if (count == expected) return holm_lex_expect(parser, ']');
  return holm_lex_error_at(
      parser, start,
      "dimension %zu of the type has size %lld, but this list is %s", axis,
      (long long)expected, count > expected ? "longer" : "shorter");
}

// Text holds i1 elements as eight to a byte, and one byte of all ones or all
// zeros stands for all.
static const HolmAttr *unpack_bits(HolmParser *parser, const HolmType *type,
                                   size_t count) {
  const HolmAttr *packed = holm_parse_hex_string(parser);
  if (!packed) return NULL;
  HolmStr bytes = holm_attr_as_str(packed);
  if (bytes.size == 1 && (bytes.data[0] == '\0' || bytes.data[0] == '\xFF')) {
    count = 1;
  } else if (bytes.size != (count + 7) / 8) {
    holm_parser_error(parser, "%s needs %zu bytes, but this has %zu",
                      holm_type_text(type), (count + 7) / 8, bytes.size);
    return NULL;
  }
  char *data = holm_node_begin(parser->context, count);
  for (size_t i = 0; i < count; i++)
    data[i] = (char)((uint8_t)bytes.data[i / 8] >> i % 8 & 1);
  return holm_dense_finish(type, data, count);
}

static const HolmAttr *parse_hex(HolmParser *parser, const HolmType *type,
                                 size_t count) {
  const HolmType *element = holm_type_element(type);
  if (holm_type_width(element) == 1) return unpack_bits(parser, type, count);

  size_t one = holm_element_size(element);
  HolmStr digits = holm_lex_peek_upper_hex(parser);
  if (digits.size % (2 * one) == 0 && digits.size / (2 * one) == count) {
    const HolmAttr *lazy = holm_attr_dense_lazy(type, digits);
    if (lazy) {
      parser->at = digits.data + digits.size + strlen("\"");
      return lazy;
    }
  }

  size_t size = 0;
  char *data = holm_lex_hex_string(parser, &size);
  if (!data) return NULL;
  if (size != one && (size % one || size / one != count)) {
    holm_parser_error(parser,
                      "%.80s needs %zu elements of %zu bytes, or one for all, "
                      "but this has %zu bytes",
                      holm_type_text(type), count, one, size);
    return NULL;
  }
  return holm_dense_finish(type, data, size);
}

static bool holds_numbers(const HolmType *element) {
  HolmTypeKind kind = holm_type_kind(element);
  return kind == HOLM_TYPE_INTEGER || kind == HOLM_TYPE_INDEX ||
         kind == HOLM_TYPE_FLOAT || kind == HOLM_TYPE_COMPLEX;
}

static const HolmAttr *parse_strings(Elements *elements, const HolmType *type,
                                     bool is_empty) {
  HolmParser *parser = elements->parser;
  size_t first = parser->attrs.size;
  if (!is_empty && !parse_dimension(elements, 0)) return NULL;
  size_t count = parser->attrs.size - first;
  parser->attrs.size = first;
  return holm_attr_dense_strings(
      type,
      (HolmAttrList){count ? parser->attrs.data + first : NULL, count, 0});
}

// Reads the elements of a constant of `type`, which end before `limit`.
static const HolmAttr *parse_elements(HolmParser *parser, const HolmType *type,
                                      const char *limit) {
  const HolmType *element = holm_type_element(type);
  Elements elements = {.parser = parser, .shape = holm_type_shape(type)};
  size_t count = (size_t)holm_shape_num_elements(elements.shape);
  char first = holm_lex_peek(parser);
  if (first == '"' && holds_numbers(element))
    return parse_hex(parser, type, count);

  bool is_empty = first == '>' && count == 0;
  if (first != '[') {
    elements.shape.rank = 0;
    count = !is_empty;
  }
  // A short text cannot hold many elements, whatever its type claims.
  size_t most = (size_t)(limit - parser->at);
  elements.room = count < most ? count : most;
  if (!holds_numbers(element)) return parse_strings(&elements, type, is_empty);

  elements.is_complex = holm_type_kind(element) == HOLM_TYPE_COMPLEX;
  elements.number =
      elements.is_complex ? holm_type_complex_part(element) : element;
  elements.number_size = holm_element_size(elements.number);
  size_t size = elements.room * holm_element_size(element);
  char *data = elements.out = holm_node_begin(parser->context, size);
  if (!is_empty && !parse_dimension(&elements, 0)) return NULL;
  return holm_dense_finish(type, data, size);
}

// The first '>', which among numbers is the last. NULL if a string or a comment
// comes before it.
static const char *find_end_of_numbers(const HolmParser *parser) {
  for (const char *from = parser->at; from < parser->end;) {
    HolmStr step = holm_lex_step(parser, from);
    const char *end = memchr(from, '>', step.size);
    size_t size = end ? (size_t)(end - from) : step.size;
    if (memchr(from, '"', size) || memchr(from, '/', size)) return NULL;
    if (end) return end;
    holm_lex_release(parser, step);
    from += size;
  }
  return NULL;
}

// Moves past `<...>`.
static bool skip_literal(HolmParser *parser) {
  if (holm_lex_peek(parser) != '<') return holm_lex_expected_byte(parser, '<');
  const char *end = parser->at[1] == '"' ? NULL : find_end_of_numbers(parser);
  if (!end) return holm_lex_skip_brackets(parser, true);
  parser->at = end + 1;
  return true;
}

static const HolmType *parse_constant_type(HolmParser *parser) {
  if (!holm_lex_expect(parser, ':')) return NULL;
  holm_lex_peek(parser);
  const char *at = parser->at;
  const HolmType *type = holm_parse_type(parser);
  if (!type) return NULL;
  const HolmType *element = holm_type_element(type);
  HolmShape shape = holm_type_shape(type);
  if (element == type || holm_shape_num_elements(shape) < 0 ||
      shape.rank > HOLM_MAX_ATTR_DEPTH) {
    holm_lex_error_at(parser, at,
                      "a constant needs a tensor type of known shape, with at "
                      "most %d dimensions and fewer than 2^63 elements",
                      HOLM_MAX_ATTR_DEPTH);
    return NULL;
  }
  if (holds_numbers(element) && !holm_element_size(element)) {
    holm_lex_error_at(parser, at, "Holm has no constants of type %s",
                      holm_type_text(element));
    return NULL;
  }
  return type;
}

// Reads `<...> : type`, with `parse_inside` for what is in the brackets.
static const HolmAttr *parse_literal_and_type(
    HolmParser *parser,
    const HolmAttr *(*parse_inside)(HolmParser *parser, const HolmType *type,
                                    const char *limit)) {
  holm_lex_peek(parser);
  const char *start = parser->at;
  if (!skip_literal(parser)) return NULL;
  const char *limit = parser->at;
  const HolmType *type = parse_constant_type(parser);
  if (!type) return NULL;
  const char *end = holm_lex_last_end(parser);

  parser->at = start + 1;
  const HolmAttr *attr = parse_inside(parser, type, limit);
  if (!attr || !holm_lex_expect(parser, '>')) return NULL;
  parser->at = end;
  return attr;
}

const HolmAttr *holm_parse_dense(HolmParser *parser) {
  return parse_literal_and_type(parser, parse_elements);
}

// Finds the shape of the indices of a sparse constant: one row for each value.
static HolmShape shape_of_indices(HolmParser *parser, const char *limit,
                                  int64_t dims[2]) {
  HolmShape shape = {dims, 2, false};
  dims[0] = 1;
  if (holm_lex_peek(parser) != '[') return shape;
  const char *start = parser->at++;
  if (holm_lex_peek(parser) != '[' && dims[1] == 1) shape.rank = 1;
  if (*parser->at == ']') dims[0] = 0;
  for (size_t depth = 1; depth && parser->at < limit; parser->at++) {
    char c = holm_lex_peek(parser);
    if (c == '[') depth++;
    if (c == ']') depth--;
    if (c == ',' && depth == 1) dims[0]++;
  }
  parser->at = start;
  return shape;
}

static bool check_indices(HolmParser *parser, const char *at,
                          const HolmAttr *indices, const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  size_t count = shape.rank ? holm_attr_num_elements(indices) : 0;
  for (size_t i = 0; i < count; i++) {
    int64_t index = holm_attr_int_at(indices, i);
    if (index >= 0 && index < shape.dims[i % shape.rank]) continue;
    return holm_lex_error_at(parser, at,
                             "the index of value #%zu lies outside %.80s",
                             i / shape.rank, holm_type_text(type));
  }
  return true;
}

static const HolmAttr *parse_sparse_parts(HolmParser *parser,
                                          const HolmType *type,
                                          const char *limit) {
  HolmContext *context = parser->context;
  if (holm_lex_peek(parser) == '>')
    return holm_attr_from_items(context, HOLM_ATTR_SPARSE, type,
                                (HolmAttrList){0});
  const char *start = parser->at;
  int64_t dims[2] = {0, (int64_t)holm_type_shape(type).rank};
  const HolmType *indices_type =
      holm_type_tensor(holm_type_integer(context, 64, HOLM_SIGNLESS),
                       shape_of_indices(parser, limit, dims));
  const HolmType *values_type =
      holm_type_tensor(holm_type_element(type), (HolmShape){dims, 1, false});

  const HolmAttr *parts[2] = {parse_elements(parser, indices_type, limit)};
  if (!parts[0] || !check_indices(parser, start, parts[0], type) ||
      !holm_lex_expect(parser, ','))
    return NULL;
  parts[1] = parse_elements(parser, values_type, limit);
  if (!parts[1]) return NULL;
  return holm_attr_from_items(context, HOLM_ATTR_SPARSE, type,
                              (HolmAttrList){parts, dims[0] ? 2 : 0, 0});
}

const HolmAttr *holm_parse_sparse(HolmParser *parser) {
  return parse_literal_and_type(parser, parse_sparse_parts);
}

const HolmAttr *holm_parse_dense_array(HolmParser *parser) {
  if (!holm_lex_expect(parser, '<')) return NULL;
  const HolmType *type = holm_parse_type(parser);
  if (!type) return NULL;
  size_t size = holm_type_width(type) ? holm_element_size(type) : 0;
  if (!size) {
    holm_parser_error(parser, "an array<...> needs an integer or float type");
    return NULL;
  }
  parser->bytes.size = 0;
  for (char lead = ':'; holm_lex_accept(parser, lead); lead = ',') {
    uint64_t bits = 0;
    if (!parse_number_bits(parser, type, &bits)) return NULL;
    for (size_t i = 0; i < size; i++)
      HOLM_PUSH(parser->arena, &parser->bytes, (char)(bits >> 8 * i));
  }
  if (!holm_lex_expect(parser, '>')) return NULL;
  return holm_attr_dense_array(
      type, (HolmStr){parser->bytes.data, parser->bytes.size});
}
