// The limits on how deep and how large a type, attribute or location may be.

#include "core/text/grammar.h"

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
  if (node->weight > holm_weight_limit(parser->source->bytes.size)) {
    holm_lex_error_at(parser, start,
                      "aliases expand this to far more than the file's size");
    return NULL;
  }
  return node;
}
