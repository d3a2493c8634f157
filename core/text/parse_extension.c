// What starts with `!` or `#`: an alias, or a type or attribute of a dialect.

#include "core/text/speculation.h"

typedef struct Alias {
  HolmKey key;  // With its sigil.
  const void *node;
  HolmStr definition;
} Alias;

static HolmStr with_sigil(HolmStr name) {
  return (HolmStr){name.data - 1, name.size + 1};
}

static const Alias *find_alias(const HolmParser *parser, HolmStr name) {
  HolmKey probe = holm_key(0, with_sigil(name));
  return holm_key_set_find(parser->aliases, &probe);
}

bool holm_parse_alias_definition(HolmParser *parser) {
  const char *start = parser->at;
  HolmStr name = holm_lex_sigil_name(parser);
  const Alias *known = find_alias(parser, name);
  if (known && known->definition.data == start) {
    parser->at = start + known->definition.size;
    return true;
  }
  if (!name.size || memchr(name.data, '.', name.size))
    return holm_parser_error(parser, "an alias needs a name without a dot");
  if (!holm_lex_expect(parser, '=')) return false;
  const void *node = *start == '!' ? (const void *)holm_parse_type(parser)
                                   : holm_parse_attr(parser);
  if (!node) return false;

  HolmKey probe = holm_key(0, with_sigil(name));
  if (holm_key_set_find(parser->aliases, &probe)) {
    return holm_lex_error_at(parser, start, "the alias %.*s is defined twice",
                             HOLM_STR_ARG(with_sigil(name)));
  }
  holm_speculation_stop(parser);  // The helpers read the aliases.
  Alias *alias = holm_key_set_add_new(parser->aliases, parser->arena, &probe,
                                      sizeof *alias);
  alias->node = node;
  alias->definition = holm_str_between(start, holm_lex_last_end(parser));
  return true;
}

// What an unknown dialect has in brackets may look like anything.
static bool skip_opaque_body(HolmParser *parser, HolmStr name) {
  const HolmDialect *dialect = holm_dialect_get(parser->context, name);
  return dialect && (dialect->def || holm_lex_skip_brackets(parser, false));
}

// Moves to the next `#name =` or `!name =`, or else to the end.
static bool seek_definition(HolmParser *parser) {
  for (;;) {
    char c = holm_lex_peek(parser);
    const char *at = parser->at;
    if (at == parser->end) return true;
    if (c == '#' || c == '!') {
      HolmStr name = holm_lex_sigil_name(parser);
      if (*parser->at == '<') {
        if (!skip_opaque_body(parser, name)) return false;
      } else if (name.size && holm_lex_peek(parser) == '=') {
        parser->at = at;
        return true;
      }
    } else if (c == '"') {
      const char *end = holm_lex_string_end(parser, at);
      parser->at = end ? end : parser->end;
    } else {
      parser->at += 1 + strcspn(at + 1, "#!\"/");
    }
  }
}

// The aliases of locations are written after the ops that use them. Reading all
// later definitions at the first such use gives each op its location at once.
static bool read_ahead(HolmParser *parser) {
  parser->has_read_ahead = true;
  const char *resume = parser->at;
  for (;;) {
    if (!seek_definition(parser)) return false;
    if (parser->at == parser->end) break;
    if (!holm_parse_alias_definition(parser)) return false;
  }
  parser->at = resume;
  return true;
}

// Each use of an alias is printed in full, unless it is a location.
static bool count_use(HolmParser *parser, HolmStr name, const HolmNode *node) {
  if (!(node->tag & HOLM_NODE_IS_TYPE) &&
      holm_node_kind(node) == HOLM_ATTR_LOCATION)
    return true;
  if (node->weight > parser->weight_left) {
    return holm_lex_error_at(
        parser, name.data - 1,
        "aliases expand the file to far more than its size");
  }
  parser->weight_left -= node->weight;
  return true;
}

static const void *resolve_alias(HolmParser *parser, HolmStr name) {
  const Alias *alias = find_alias(parser, name);
  if (!alias && !parser->has_read_ahead) {
    if (!read_ahead(parser)) return NULL;
    alias = find_alias(parser, name);
  }
  if (alias) return count_use(parser, name, alias->node) ? alias->node : NULL;
  holm_lex_error_at(parser, name.data - 1, "the alias %.*s is not defined",
                    HOLM_STR_ARG(with_sigil(name)));
  return NULL;
}

static const void *parse_opaque(HolmParser *parser, const char *start) {
  if (*parser->at == '<' && !holm_lex_skip_brackets(parser, false)) return NULL;
  HolmStr text = holm_str_between(start, parser->at);
  if (*start == '!') return holm_type_opaque(parser->context, text);
  return holm_attr_from_bytes(parser->context, HOLM_ATTR_OPAQUE, NULL, text);
}

// Reads the rest of `dialect.mnemonic...` or `dialect<mnemonic...>`.
static const void *parse_with_hook(HolmParser *parser,
                                   const HolmDialectDef *def, HolmStr name,
                                   bool is_type) {
  if (is_type ? !def->parse_type : !def->parse_attr) {
    holm_parser_error(parser, "the dialect '%s' has no %s", def->name,
                      is_type ? "types" : "attributes");
    return NULL;
  }
  if (!def->parses_in_parallel && !holm_lex_require_leader(parser)) return NULL;
  HolmStr mnemonic = name;
  holm_str_take_until(&mnemonic, '.');
  bool is_bracketed = !mnemonic.size;
  if (is_bracketed &&
      !(holm_lex_expect(parser, '<') && holm_parse_keyword(parser, &mnemonic)))
    return NULL;
  const void *node = is_type ? (const void *)def->parse_type(parser, mnemonic)
                             : def->parse_attr(parser, mnemonic);
  return node && (!is_bracketed || holm_lex_expect(parser, '>')) ? node : NULL;
}

const void *holm_parse_extension(HolmParser *parser) {
  const char *start = parser->at;
  bool is_type = *start == '!';
  HolmStr name = holm_lex_sigil_name(parser);
  if (!memchr(name.data, '.', name.size) && *parser->at != '<')
    return resolve_alias(parser, name);

  const HolmDialect *dialect = holm_dialect_get(parser->context, name);
  if (!dialect) return NULL;
  // No op looks into a trailer, so that needs no plugin.
  if (!parser->trailer_depth &&
      !holm_dialect_check_known(parser->context, dialect,
                                is_type ? "type" : "attribute",
                                holm_lex_loc(parser, start)))
    return NULL;
  const void *node = dialect->def
                         ? parse_with_hook(parser, dialect->def, name, is_type)
                         : parse_opaque(parser, start);
  if (!node || is_type || !holm_lex_accept(parser, ':')) return node;
  const HolmType *type = holm_parse_type(parser);
  return type ? holm_attr_with_type(node, type) : NULL;
}
