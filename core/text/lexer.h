// The state of the parser, and the reading of tokens.
//
// There is no token stream: each rule looks at the bytes itself. The NUL after
// a source belongs to no class of byte, so it ends every loop.

#ifndef HOLM_CORE_TEXT_LEXER_H_
#define HOLM_CORE_TEXT_LEXER_H_

#include "core/ir/ir.h"
#include "core/ir/node.h"
#include "core/ir/source.h"
#include "core/support/words.h"
#include "holm/parser.h"
#include "holm/strings.h"

HOLM_BEGIN_DECLS

// The parser and the printer recurse, so nesting has limits.
enum { HOLM_MAX_REGION_DEPTH = 4096, HOLM_MAX_ATTR_DEPTH = 1024 };

struct HolmParser {
  const char *at;     // The next byte to read.
  const char *token;  // The start of what was last read or looked at.
  HolmStr gap;        // The white space and comments that were last skipped.
  const char *end;
  HolmContext *context;
  HolmSource *source;
  HolmArena *arena;
  HolmArena *hook_arena;
  const char *kept;   // The source before this has been given back.
  HolmStr measured;   // The last string whose end was sought, with its quotes.
  bool is_upper_hex;  // Whether that is 0x and upper-case digits.

  // Types, attributes and locations.
  size_t depth;
  size_t trailer_depth;  // Within the attributes after an element type.
  uint64_t weight_left;  // How much more the uses of aliases may stand for.
  struct HolmMemo *memos;
  size_t memo_mask;
  HolmKeySet *aliases;
  HolmKeySet *blobs;
  bool has_read_ahead;     // For aliases that are defined after their use.
  bool has_trailing_locs;  // Whether some op ended in `loc(...)`.
  // Stacks for the lists that are being read. Each rule pops what it pushed.
  HolmTypeList types;
  HolmAttrList attrs;
  HOLM_LIST(HolmNamedAttr) entries;
  HOLM_LIST(HolmLoc) locs;
  HOLM_LIST(int64_t) dims;
  HOLM_LIST(char) bytes;

  // Ops.
  struct HolmBindings *bindings;
  struct HolmScopes *scopes;
  struct HolmOpReader *ops;

  // Threads. See speculation.h.
  const char *checkpoint;  // The first op from here on needs a decision.
  struct HolmSpeculation *speculation;  // A leader's, while it has helpers.
  struct HolmRun *run;                  // A helper's.
};

enum {
  HOLM_BYTE_DIGIT = 1 << 0,
  HOLM_BYTE_LETTER = 1 << 1,  // May start a bare word.
  HOLM_BYTE_WORD = 1 << 2,    // May continue one.
  HOLM_BYTE_NAME = 1 << 3,    // May be in the name after %, ^, # or !.
  HOLM_BYTE_GAP = 1 << 4,     // May start white space or a comment.
  HOLM_BYTE_STEM = 1 << 5,    // May be in such a name, and is no digit.
};

extern const uint8_t HOLM_BYTE_CLASSES[256];

static inline bool holm_byte_is(char c, unsigned classes) {
  return HOLM_BYTE_CLASSES[(uint8_t)c] & classes;
}

static inline const char *holm_skip_bytes(const char *at, unsigned classes) {
  while (holm_byte_is(*at, classes)) at++;
  return at;
}

// What aliases may stand for in a source of `size` bytes, as a node's weight.
static inline uint64_t holm_weight_limit(size_t size) {
  enum { ALLOWANCE = 64 << 20, PER_BYTE = 64 };
  return (ALLOWANCE + PER_BYTE * (uint64_t)size) / HOLM_WEIGHT_UNIT;
}

// A parser at the start of `source`, with just what it takes to read tokens.
static inline HolmParser holm_lex_start(HolmSource *source, HolmArena *arena) {
  HolmStr text = holm_source_bytes(source);
  return (HolmParser){.at = text.data,
                      .token = text.data,
                      .gap = {text.data, 0},
                      .end = text.data + text.size,
                      .context = holm_source_context(source),
                      .source = source,
                      .arena = arena,
                      .hook_arena = arena,
                      .kept = text.data,
                      .weight_left = holm_weight_limit(text.size)};
}

// The word at `at`, with zeros in place of any bytes beyond the source.
static inline uint64_t holm_lex_load(const HolmParser *parser, const char *at) {
  if (parser->end - at >= HOLM_WORD_SIZE) return holm_word_load(at);
  return at < parser->end
             ? holm_word_load_short(holm_str_between(at, parser->end))
             : 0;
}

void holm_lex_gap(HolmParser *parser);

// Moves to the next token and returns its first byte.
static inline char holm_lex_peek(HolmParser *parser) {
  const char *at = parser->at;
  if (holm_byte_is(*at, HOLM_BYTE_GAP)) {
    // By far the commonest gap is one space.
    if (*at == ' ' && !holm_byte_is(at[1], HOLM_BYTE_GAP)) {
      parser->gap.data = parser->at++;
      parser->gap.size = 1;
    } else {
      holm_lex_gap(parser);
    }
  }
  parser->token = parser->at;
  return *parser->at;
}

static inline bool holm_lex_accept(HolmParser *parser, char c) {
  if (holm_lex_peek(parser) != c) return false;
  parser->at++;
  return true;
}

// Reports that `what` should come next, and returns false.
bool holm_lex_expected(HolmParser *parser, const char *what);

bool holm_lex_expected_byte(HolmParser *parser, char c);

static inline bool holm_lex_expect(HolmParser *parser, char c) {
  return holm_lex_accept(parser, c) || holm_lex_expected_byte(parser, c);
}

// The end of the last token that was read.
static inline const char *holm_lex_last_end(const HolmParser *parser) {
  bool is_after_gap = parser->gap.data + parser->gap.size == parser->at;
  return is_after_gap ? parser->gap.data : parser->at;
}

// A mapped source is given back to the system in steps of this many bytes.
enum { HOLM_RELEASE_STEP = 1 << 20 };

// Gives back a part of the source. It can still be read, only more slowly.
void holm_lex_release(const HolmParser *parser, HolmStr text);

// Gives back what has been read, once that is enough to be worth a call.
static inline void holm_lex_release_behind(HolmParser *parser) {
  if (parser->at - parser->kept < HOLM_RELEASE_STEP) return;
  holm_lex_release(parser, holm_str_between(parser->kept, parser->at));
  parser->kept = parser->at;
}

// The next step of the source from `from` on.
static inline HolmStr holm_lex_step(const HolmParser *parser,
                                    const char *from) {
  return holm_str_between(from, parser->end - from < HOLM_RELEASE_STEP
                                    ? parser->end
                                    : from + HOLM_RELEASE_STEP);
}

// Reads the bare word that is next, if there is one.
HolmStr holm_lex_word(HolmParser *parser);

// Reads a sigil and the name after it, and returns the name.
HolmStr holm_lex_sigil_name(HolmParser *parser);

// Reads a quoted string. Its bytes last until the next one is read.
bool holm_lex_string(HolmParser *parser, HolmStr *bytes);

// Reads "0x..." into the room from holm_node_begin, and returns that.
char *holm_lex_hex_string(HolmParser *parser, size_t *size);

// The digits of the string that is next, if it is 0x and upper-case digits.
// Otherwise none. It reads nothing.
HolmStr holm_lex_peek_upper_hex(HolmParser *parser);

// The byte after the string that starts at `quote`, or NULL if it never ends.
const char *holm_lex_string_end(HolmParser *parser, const char *quote);

// Skips from a `<` or `{` past its match. In the text of an unknown dialect
// `//` starts no comment.
bool holm_lex_skip_brackets(HolmParser *parser, bool has_comments);

// A number as it is written.
typedef struct HolmNumber {
  bool is_negative;
  bool is_float;
  bool is_hex;
  uint64_t magnitude;  // Of an integer.
  double value;        // Of a float.
} HolmNumber;

bool holm_lex_number(HolmParser *parser, HolmNumber *number);

static inline HolmLoc holm_lex_loc(const HolmParser *parser, const char *at) {
  const HolmSource *source = parser->source;
  return holm_loc_at_position(source->base +
                              (uint64_t)(at - source->bytes.data));
}

// Comes before what only the leader may do. For a helper it is an error.
static inline bool holm_lex_require_leader(const HolmParser *parser) {
  if (parser->run) holm_worker(parser->context)->num_muted++;
  return !parser->run;
}

// Reports an error at a byte of the source, and returns false.
bool holm_lex_error_at(HolmParser *parser, const char *at, const char *format,
                       ...) HOLM_PRINTF(3);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_LEXER_H_
