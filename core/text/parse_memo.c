// A model repeats a few types and dictionaries thousands of times, so the
// result of reading one is remembered by its bytes. Aliases are never
// redefined, so within one source equal bytes mean the same.

#include "core/text/grammar.h"

enum {
  LONGEST_KEY = 768,
  // How far aliases may expand one node, beyond a multiple of the source.
  EXPANSION_ALLOWANCE = 64 << 20,
  WEIGHT_UNIT = 16,
};

typedef struct Memo {
  HolmKey key;
  const void *node;
  size_t length;  // Of the text that the rule read.
} Memo;

static const void *too_deep(HolmParser *parser, const char *at) {
  holm_lex_error_at(parser, at,
                    "types, attributes and locations may nest at most %d deep",
                    HOLM_MAX_ATTR_DEPTH);
  return NULL;
}

const void *holm_parse_nested(HolmParser *parser, HolmRule rule) {
  holm_lex_peek(parser);
  const char *start = parser->at;
  if (parser->depth == HOLM_MAX_ATTR_DEPTH) return too_deep(parser, start);
  parser->depth++;
  const HolmNode *node = rule(parser);
  parser->depth--;
  if (!node) return NULL;

  if (node->depth > HOLM_MAX_ATTR_DEPTH) return too_deep(parser, start);
  if (node->weight > EXPANSION_ALLOWANCE / WEIGHT_UNIT &&
      node->weight - EXPANSION_ALLOWANCE / WEIGHT_UNIT >
          4 * holm_source_bytes(parser->source).size) {
    holm_lex_error_at(parser, start,
                      "aliases expand this to far more than the file's size");
    return NULL;
  }
  return node;
}

const void *holm_parse_memoized(HolmParser *parser, HolmRule rule,
                                const char *key_end) {
  if (!key_end) return holm_parse_nested(parser, rule);
  const char *start = parser->at;
  HolmKey probe = holm_key(0, holm_str_between(start, key_end));
  const Memo *known = holm_key_set_find(parser->memos, &probe);
  if (known) {
    parser->at += known->length;
    return known->node;
  }

  const void *node = holm_parse_nested(parser, rule);
  const char *end = holm_lex_last_end(parser);
  if (node && end <= key_end) {
    Memo *memo = holm_key_set_add_new(parser->memos, parser->arena, &probe,
                                      sizeof *memo);
    memo->node = node;
    memo->length = (size_t)(end - start);
  }
  return node;
}

const char *holm_parse_find_near(const HolmParser *parser, char c) {
  size_t left = (size_t)(parser->end - parser->at);
  return memchr(parser->at, c, left < LONGEST_KEY ? left : LONGEST_KEY);
}
