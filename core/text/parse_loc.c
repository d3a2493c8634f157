// Locations. The rules give their nodes, so that the limits on nesting and size
// cover them too.

#include "core/text/grammar.h"

static const void *parse_any_loc(HolmParser *parser);

static bool parse_child(HolmParser *parser, HolmLoc *loc) {
  const HolmAttr *attr = holm_parse_nested(parser, parse_any_loc);
  if (attr) *loc = holm_loc_from_attr(attr);
  return attr != NULL;
}

static bool parse_position(HolmParser *parser, uint32_t *position) {
  int64_t value = 0;
  if (!holm_parse_int(parser, &value)) return false;
  *position = (uint32_t)value;
  return value == *position ||
         holm_parser_error(parser, "this line or column is out of range");
}

// Reads `line`, `line:column`, and after that `to :column` or `to line:column`.
static bool parse_range(HolmParser *parser, HolmFileRange *range) {
  if (!parse_position(parser, &range->line) ||
      (holm_lex_accept(parser, ':') && !parse_position(parser, &range->column)))
    return false;
  range->end_line = range->line;
  range->end_column = range->column;
  if (!holm_parser_accept(parser, "to")) return true;
  return (holm_lex_peek(parser) == ':' ||
          parse_position(parser, &range->end_line)) &&
         holm_lex_expect(parser, ':') &&
         parse_position(parser, &range->end_column);
}

static bool parse_file_or_name(HolmParser *parser, HolmLoc *loc) {
  const HolmAttr *text = holm_parse_string(parser);
  if (!text) return false;
  if (holm_lex_accept(parser, ':')) {
    HolmFileRange range = {.file = holm_attr_as_str(text)};
    if (!parse_range(parser, &range)) return false;
    *loc = holm_loc_file(parser->context, range);
    return true;
  }
  HolmLoc child = holm_loc_unknown();
  if (holm_lex_accept(parser, '(') &&
      !(parse_child(parser, &child) && holm_lex_expect(parser, ')')))
    return false;
  *loc = holm_loc_named(parser->context, holm_attr_as_str(text), child);
  return true;
}

static bool parse_call_site(HolmParser *parser, HolmLoc *loc) {
  HolmLoc callee;
  HolmLoc caller;
  if (!holm_lex_expect(parser, '(') || !parse_child(parser, &callee) ||
      !holm_parser_expect(parser, "at") || !parse_child(parser, &caller) ||
      !holm_lex_expect(parser, ')'))
    return false;
  *loc = holm_loc_call_site(parser->context, callee, caller);
  return true;
}

static bool parse_fused(HolmParser *parser, HolmLoc *loc) {
  const HolmAttr *metadata = NULL;
  if (holm_lex_accept(parser, '<')) {
    metadata = holm_parse_attr(parser);
    if (!metadata || !holm_lex_expect(parser, '>')) return false;
  }
  if (!holm_lex_expect(parser, '[')) return false;
  size_t first = parser->locs.size;
  if (holm_lex_peek(parser) != ']') {
    do {
      HolmLoc part;
      if (!parse_child(parser, &part)) return false;
      HOLM_PUSH(parser->arena, &parser->locs, part);
    } while (holm_lex_accept(parser, ','));
  }
  size_t count = parser->locs.size - first;
  parser->locs.size = first;
  *loc =
      holm_loc_fused(parser->context, count ? parser->locs.data + first : NULL,
                     count, metadata);
  return holm_lex_expect(parser, ']');
}

static const HolmAttr *parse_alias(HolmParser *parser) {
  const char *at = parser->at;
  const HolmAttr *attr = holm_parse_extension(parser);
  if (!attr || holm_attr_kind(attr) == HOLM_ATTR_LOCATION) return attr;
  holm_lex_error_at(parser, at, "this attribute is not a location");
  return NULL;
}

static const void *parse_any_loc(HolmParser *parser) {
  if (*parser->at == '#') return parse_alias(parser);
  HolmLoc loc = holm_loc_unknown();
  bool ok = false;
  if (*parser->at == '"') {
    ok = parse_file_or_name(parser, &loc);
  } else if (holm_parser_accept(parser, "callsite")) {
    ok = parse_call_site(parser, &loc);
  } else if (holm_parser_accept(parser, "fused")) {
    ok = parse_fused(parser, &loc);
  } else {
    ok = holm_parser_accept(parser, "unknown") ||
         holm_lex_expected(parser, "a location");
  }
  return ok ? holm_loc_to_node(parser->context, loc) : NULL;
}

static bool parse_body(HolmParser *parser, HolmLoc *loc) {
  return holm_lex_expect(parser, '(') && parse_child(parser, loc) &&
         holm_lex_expect(parser, ')');
}

const HolmAttr *holm_parse_loc_body(HolmParser *parser) {
  HolmLoc loc;
  return parse_body(parser, &loc) ? holm_loc_to_attr(parser->context, loc)
                                  : NULL;
}

bool holm_parse_optional_loc(HolmParser *parser, HolmLoc *loc) {
  if (holm_lex_peek(parser) != 'l' || !holm_parser_accept(parser, "loc"))
    return true;
  parser->has_trailing_locs = true;
  return parse_body(parser, loc);
}
