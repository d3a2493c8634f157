#include "core/text/lexer.h"

#include "core/support/decimal.h"
#include "core/support/hex.h"

enum {
  DIGIT = HOLM_BYTE_DIGIT | HOLM_BYTE_WORD | HOLM_BYTE_NAME,
  DASH = HOLM_BYTE_NAME | HOLM_BYTE_STEM,
  INNER = HOLM_BYTE_WORD | DASH,
  LETTER = HOLM_BYTE_LETTER | INNER,
  LONGEST_QUOTED_TOKEN = 32,
};

const uint8_t HOLM_BYTE_CLASSES[256] = {
    ['0' ... '9'] = DIGIT,  ['a' ... 'z'] = LETTER, ['A' ... 'Z'] = LETTER,
    ['_'] = LETTER,         ['$'] = INNER,          ['.'] = INNER,
    ['-'] = DASH,           [' '] = HOLM_BYTE_GAP,  ['\t'] = HOLM_BYTE_GAP,
    ['\n'] = HOLM_BYTE_GAP, ['\r'] = HOLM_BYTE_GAP, ['/'] = HOLM_BYTE_GAP,
};

// Returns the first line feed or carriage return, or else `end`.
static const char *line_end(const char *at, const char *end) {
  while (at < end && *at != '\n' && *at != '\r') at++;
  return at;
}

void holm_lex_release(const HolmParser *parser, HolmStr text) {
  size_t offset = (size_t)(text.data - parser->source->bytes.data);
  holm_source_release(parser->source, offset, offset + text.size);
}

static const char *find_byte(const HolmParser *parser, const char *from,
                             char c) {
  while (from < parser->end) {
    HolmStr step = holm_lex_step(parser, from);
    const char *found = memchr(step.data, c, step.size);
    if (found) return found;
    holm_lex_release(parser, step);
    from += step.size;
  }
  return NULL;
}

static const char *skip_indentation(const HolmParser *parser, const char *at) {
  size_t count = 0;
  do {
    count =
        holm_word_count_zeros(holm_lex_load(parser, at) ^ holm_word_of(' '));
    at += count;
  } while (count == HOLM_WORD_SIZE);
  return at;
}

void holm_lex_gap(HolmParser *parser) {
  const char *at = parser->at;
  while (holm_byte_is(*at, HOLM_BYTE_GAP)) {
    if (*at != '/') {
      at = skip_indentation(parser, at + 1);
    } else if (at[1] == '/') {
      at = line_end(at, parser->end);
    } else {
      break;
    }
  }
  if (at != parser->at) parser->gap = holm_str_between(parser->at, at);
  parser->at = at;
}

HolmContext *holm_parser_context(const HolmParser *parser) {
  return parser->context;
}

HolmArena *holm_parser_arena(const HolmParser *parser) {
  return parser->hook_arena;
}

bool holm_lex_error_at(HolmParser *parser, const char *at, const char *format,
                       ...) {
  va_list args;
  va_start(args, format);
  holm_vreport(parser->context, HOLM_SEVERITY_ERROR, holm_lex_loc(parser, at),
               NULL, format, args);
  va_end(args);
  return false;
}

bool holm_parser_error(HolmParser *parser, const char *format, ...) {
  va_list args;
  va_start(args, format);
  holm_vreport(parser->context, HOLM_SEVERITY_ERROR,
               holm_lex_loc(parser, parser->token), NULL, format, args);
  va_end(args);
  return false;
}

char holm_parser_peek(HolmParser *parser) { return holm_lex_peek(parser); }

bool holm_parser_looks_at(HolmParser *parser, const char *text) {
  return holm_lex_peek(parser) == *text &&
         strncmp(parser->at, text, strlen(text)) == 0;
}

bool holm_parser_at_line_end(HolmParser *parser) {
  holm_lex_peek(parser);
  const char *last_end = holm_lex_last_end(parser);
  return line_end(last_end, parser->at) < parser->at;
}

// What pasted text brings with it, and is hard to see.
static const struct {
  const char *bytes;
  const char *name;
} STRAYS[] = {
    {"\033[", "a terminal's colour code"},
    {"\u00A0", "a no-break space (U+00A0)"},
    {"\u200B", "a zero-width space (U+200B)"},
    {"\uFEFF", "a byte-order mark (U+FEFF)"},
    {"\u201C", "a curly quote (U+201C)"},
    {"\u201D", "a curly quote (U+201D)"},
};

static const char *describe_next_token(HolmParser *parser) {
  const char *at = parser->at;
  if (at == parser->end) return "the end of the file";
  for (size_t i = 0; i < HOLM_COUNT(STRAYS); i++) {
    if (holm_str_starts_with(holm_str_between(at, parser->end),
                             STRAYS[i].bytes))
      return STRAYS[i].name;
  }
  uint8_t first = (uint8_t)*at;
  if (first < ' ' || first > '~')
    return holm_arena_format(parser->arena, "the byte 0x%02X", first);
  bool is_word = holm_byte_is(*at, HOLM_BYTE_NAME) || strchr("%^#!@", *at);
  ptrdiff_t size = is_word ? holm_skip_bytes(at + 1, HOLM_BYTE_NAME) - at : 1;
  if (size > LONGEST_QUOTED_TOKEN) size = LONGEST_QUOTED_TOKEN;
  return holm_arena_format(parser->arena, "'%.*s'", (int)size, at);
}

bool holm_lex_expected(HolmParser *parser, const char *what) {
  // What is missing at the end of a line is not the fault of the next one.
  const char *at =
      holm_parser_at_line_end(parser) ? holm_lex_last_end(parser) : parser->at;
  return holm_lex_error_at(parser, at, "expected %s, but found %s", what,
                           describe_next_token(parser));
}

bool holm_lex_expected_byte(HolmParser *parser, char c) {
  char quoted[] = {'\'', c, '\'', '\0'};
  return holm_lex_expected(parser, quoted);
}

bool holm_parser_accept(HolmParser *parser, const char *token) {
  if (holm_lex_peek(parser) != *token) return false;
  const char *at = parser->at;
  for (; *token; token++, at++) {
    if (*at != *token) return false;
  }
  if (holm_byte_is(at[-1], HOLM_BYTE_WORD) && holm_byte_is(*at, HOLM_BYTE_WORD))
    return false;
  parser->at = at;
  return true;
}

bool holm_parser_expect(HolmParser *parser, const char *token) {
  return holm_parser_accept(parser, token) ||
         holm_lex_expected(parser,
                           holm_arena_format(parser->arena, "'%s'", token));
}

HolmStr holm_lex_word(HolmParser *parser) {
  if (holm_byte_is(holm_lex_peek(parser), HOLM_BYTE_LETTER))
    parser->at = holm_skip_bytes(parser->at, HOLM_BYTE_WORD);
  return holm_str_between(parser->token, parser->at);
}

bool holm_parse_keyword(HolmParser *parser, HolmStr *word) {
  *word = holm_lex_word(parser);
  return word->size || holm_lex_expected(parser, "a keyword");
}

HolmStr holm_lex_sigil_name(HolmParser *parser) {
  const char *name = parser->at + 1;
  parser->at = holm_skip_bytes(name, HOLM_BYTE_NAME);
  return holm_str_between(name, parser->at);
}

static const char *skip_upper_hex(const HolmParser *parser, const char *at) {
  for (;;) {
    HolmStr step = holm_lex_step(parser, at);
    size_t count = holm_hex_count_upper(step);
    if (count < HOLM_RELEASE_STEP) return at + count;
    holm_lex_release(parser, step);
    at += count;
  }
}

const char *holm_lex_string_end(HolmParser *parser, const char *quote) {
  // A constant is skipped before it is read.
  if (quote == parser->measured.data) return quote + parser->measured.size;
  bool is_hex = quote[1] == '0' && quote[2] == 'x';
  const char *rest = is_hex ? skip_upper_hex(parser, quote + 3) : quote + 1;
  for (const char *at = rest; (at = find_byte(parser, at, '"')); at++) {
    const char *backslashes = at;
    while (backslashes[-1] == '\\') backslashes--;
    if ((at - backslashes) % 2) continue;
    parser->measured = holm_str_between(quote, at + 1);
    parser->is_upper_hex = is_hex && at == rest;
    return at + 1;
  }
  return NULL;
}

HolmStr holm_lex_peek_upper_hex(HolmParser *parser) {
  const char *end = holm_lex_peek(parser) == '"'
                        ? holm_lex_string_end(parser, parser->at)
                        : NULL;
  return end && parser->is_upper_hex
             ? holm_str_between(parser->at + strlen("\"0x"), end - 1)
             : holm_str("");
}

// Reads the escape after the backslash at `*at`. Returns -1 if there is none.
static int read_escape(const char **at) {
  char c = *++*at;
  if (c == '"' || c == '\\') return c;
  if (c == 'n') return '\n';
  if (c == 't') return '\t';
  int high = holm_hex_digit(c);
  int low = high < 0 ? -1 : holm_hex_digit(*++*at);
  return low < 0 ? -1 : high * 16 + low;
}

static bool unescape(HolmParser *parser, HolmStr *bytes) {
  parser->bytes.size = 0;
  const char *end = bytes->data + bytes->size;
  for (const char *at = bytes->data; at < end; at++) {
    const char *start = at;
    int c = *at == '\\' ? read_escape(&at) : (uint8_t)*at;
    if (c < 0) {
      return holm_lex_error_at(parser, start,
                               "expected an escape: \\\\, \\\", \\n, \\t, or "
                               "two hexadecimal digits");
    }
    HOLM_PUSH(parser->arena, &parser->bytes, (char)c);
  }
  *bytes = (HolmStr){parser->bytes.data, parser->bytes.size};
  return true;
}

bool holm_lex_string(HolmParser *parser, HolmStr *bytes) {
  if (holm_lex_peek(parser) != '"')
    return holm_lex_expected(parser, "a quoted string");
  const char *begin = parser->at + 1;

  // Op names and most other strings are short words.
  const char *end = holm_skip_bytes(begin, HOLM_BYTE_NAME);
  bool is_plain = *end == '"';
  end = is_plain ? end + 1 : holm_lex_string_end(parser, parser->at);
  if (!end || (!is_plain && memchr(begin, '\n', (size_t)(end - begin))))
    return holm_parser_error(parser, "this string does not end on its line");
  parser->at = end;
  *bytes = holm_str_between(begin, end - 1);
  return is_plain || !memchr(bytes->data, '\\', bytes->size) ||
         unescape(parser, bytes);
}

const HolmAttr *holm_parse_string(HolmParser *parser) {
  HolmStr bytes = {0};
  if (!holm_lex_string(parser, &bytes)) return NULL;
  return holm_attr_string(parser->context, bytes);
}

static bool decode_hex(HolmParser *parser, size_t size, char *data) {
  while (size) {
    size_t count = size < HOLM_RELEASE_STEP ? size : HOLM_RELEASE_STEP;
    if (!holm_hex_decode(parser->at, count, data)) return false;
    parser->at += 2 * count;
    data += count;
    size -= count;
    holm_lex_release_behind(parser);
  }
  return true;
}

char *holm_lex_hex_string(HolmParser *parser, size_t *size) {
  const char *end = holm_parser_looks_at(parser, "\"0x")
                        ? holm_lex_string_end(parser, parser->at)
                        : NULL;
  if (end) {
    parser->at += strlen("\"0x");
    size_t num_digits = (size_t)(end - 1 - parser->at);
    *size = num_digits / 2;
    char *data = holm_node_begin(parser->context, *size);
    if (num_digits % 2 == 0 && decode_hex(parser, *size, data)) {
      parser->at = end;
      return data;
    }
  }
  holm_parser_error(parser,
                    "expected a string of 0x and pairs of hexadecimal digits");
  return NULL;
}

const HolmAttr *holm_parse_hex_string(HolmParser *parser) {
  size_t size = 0;
  const char *data = holm_lex_hex_string(parser, &size);
  if (!data) return NULL;
  return holm_node_finish(
      parser->context, holm_key(HOLM_ATTR_STRING, (HolmStr){data, size}), size);
}

const HolmAttr *holm_parse_symbol_name(HolmParser *parser) {
  if (holm_lex_peek(parser) == '@') {
    char first = *++parser->at;
    if (first == '"') return holm_parse_string(parser);
    if (holm_byte_is(first, HOLM_BYTE_LETTER))
      return holm_attr_string(parser->context, holm_lex_word(parser));
    parser->at--;
  }
  holm_lex_expected(parser, "a symbol such as @name or @\"any name\"");
  return NULL;
}

bool holm_lex_skip_brackets(HolmParser *parser, bool has_comments) {
  const char *start = parser->at;
  char open = *start;
  char close = open == '<' ? '>' : '}';
  size_t depth = 0;
  size_t parentheses = 0;
  do {
    if (has_comments) holm_lex_peek(parser);
    char c = *parser->at;
    const char *next =
        c == '"' ? holm_lex_string_end(parser, parser->at) : parser->at + 1;
    if (!next || parser->at == parser->end)
      return holm_lex_error_at(parser, start, "this '%c' is never closed",
                               open);
    if (c == '-' && *next == '>') next++;
    if (c == '(') parentheses++;
    if (c == ')' && parentheses) parentheses--;
    // In parentheses, as in `(d0 >= 0)`, an angle may be a comparison.
    if (c == open && !parentheses) depth++;
    if (c == close && !parentheses) depth--;
    parser->at = next;
  } while (depth);
  return true;
}

static bool read_magnitude(HolmParser *parser, uint64_t base,
                           uint64_t *magnitude) {
  bool overflows = false;
  for (int digit;
       (digit = holm_hex_digit(*parser->at)) >= 0 && (uint64_t)digit < base;
       parser->at++) {
    overflows |= __builtin_mul_overflow(*magnitude, base, magnitude);
    overflows |= __builtin_add_overflow(*magnitude, digit, magnitude);
  }
  return !overflows ||
         holm_parser_error(parser, "this integer needs more than 64 bits");
}

bool holm_lex_number(HolmParser *parser, HolmNumber *number) {
  *number = (HolmNumber){.is_negative = holm_lex_accept(parser, '-')};
  if (!holm_byte_is(holm_lex_peek(parser), HOLM_BYTE_DIGIT))
    return holm_lex_expected(parser, "a number");
  const char *at = parser->at;
  if (at[0] == '0' && at[1] == 'x' && holm_hex_digit(at[2]) >= 0) {
    number->is_hex = true;
    parser->at += 2;
    return read_magnitude(parser, 16, &number->magnitude);
  }
  if (*holm_skip_bytes(at, HOLM_BYTE_DIGIT) != '.')
    return read_magnitude(parser, 10, &number->magnitude);
  number->is_float = true;
  parser->at = holm_read_double(at, &number->value);
  if (number->is_negative) number->value = -number->value;
  return true;
}
