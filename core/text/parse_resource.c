// Constants whose data stands apart from the ops:
//
//   ... dense_resource<weights> : tensor<2xi32> ...
//   {-# dialect_resources: {builtin: {weights: "0x04000000..."}} #-}

#include "core/ir/dense.h"
#include "core/ir/source.h"
#include "core/text/grammar.h"
#include "holm/text.h"

typedef struct NamedBlob {
  HolmKey key;
  HolmBlob *blob;
} NamedBlob;

// Reads the value of one entry in a group of the section.
typedef bool (*EntryRule)(HolmParser *parser, const HolmAttr *name);

static const HolmAttr *parse_key(HolmParser *parser) {
  if (holm_lex_peek(parser) == '"') return holm_parse_string(parser);
  HolmStr word;
  if (!holm_parse_keyword(parser, &word)) return NULL;
  return holm_attr_string(parser->context, word);
}

static HolmBlob *blob_named(HolmParser *parser, const HolmAttr *name) {
  HolmKey probe = holm_key(0, holm_attr_as_str(name));
  NamedBlob *named = holm_key_set_find(parser->blobs, &probe);
  if (!named) {
    named = holm_key_set_add_new(parser->blobs, parser->arena, &probe,
                                 sizeof *named);
    named->blob =
        HOLM_NEW(holm_worker(parser->context)->node_arena, HolmBlob, 1);
    named->blob->name = name;
  }
  return named->blob;
}

const HolmAttr *holm_parse_dense_resource(HolmParser *parser) {
  if (!holm_lex_require_leader(parser)) return NULL;
  const HolmAttr *name =
      holm_lex_expect(parser, '<') ? parse_key(parser) : NULL;
  if (!name || !holm_lex_expect(parser, '>') || !holm_lex_expect(parser, ':'))
    return NULL;
  const HolmType *type = holm_parse_type(parser);
  if (!type) return NULL;
  if (holm_type_element(type) == type) {
    holm_parser_error(parser, "a dense_resource needs a tensor type");
    return NULL;
  }
  return holm_attr_dense_resource(type, blob_named(parser, name));
}

// Reads `name: value, ...` up to `close`.
static bool parse_entries(HolmParser *parser, EntryRule rule,
                          const char *close) {
  if (holm_parser_accept(parser, close)) return true;
  do {
    const HolmAttr *name = parse_key(parser);
    if (!name || !holm_lex_expect(parser, ':') || !rule(parser, name))
      return false;
  } while (holm_lex_accept(parser, ','));
  return holm_parser_expect(parser, close);
}

static bool parse_blob(HolmParser *parser, const HolmAttr *name) {
  HolmBlob *blob = blob_named(parser, name);
  if (blob->content) {
    return holm_parser_error(parser, "the resource '%s' is given twice",
                             holm_attr_as_str(name).data);
  }
  const HolmAttr *content = holm_parse_hex_string(parser);
  if (!content) return false;
  if (holm_attr_as_str(content).size < HOLM_BLOB_HEADER_SIZE)
    return holm_parser_error(parser,
                             "a resource starts with four bytes of alignment");
  blob->content = content;
  return true;
}

static bool parse_dialect_group(HolmParser *parser, const HolmAttr *dialect) {
  if (!holm_str_is(holm_attr_as_str(dialect), "builtin")) {
    return holm_parser_error(parser, "the dialect '%s' has no resources",
                             holm_attr_as_str(dialect).data);
  }
  return holm_lex_expect(parser, '{') && parse_entries(parser, parse_blob, "}");
}

static bool parse_part(HolmParser *parser, const HolmAttr *name) {
  if (holm_str_is(holm_attr_as_str(name), "dialect_resources")) {
    return holm_lex_expect(parser, '{') &&
           parse_entries(parser, parse_dialect_group, "}");
  }
  if (!holm_str_is(holm_attr_as_str(name), "external_resources")) {
    return holm_parser_error(
        parser, "expected 'dialect_resources' or 'external_resources' here");
  }
  if (holm_lex_peek(parser) != '{') return holm_lex_expected_byte(parser, '{');
  if (!parser->source->has_resource_reader) {
    holm_report(parser->context, HOLM_SEVERITY_WARNING,
                holm_lex_loc(parser, parser->at),
                "external resources are no part of the module, and are left "
                "out");
  }
  return holm_lex_skip_brackets(parser, true);
}

bool holm_parse_resource_section(HolmParser *parser) {
  return holm_parser_expect(parser, "{-#") &&
         parse_entries(parser, parse_part, "#-}");
}

// A reading of one external group alone, whose entries gather in `entries`.
typedef struct GroupReader {
  HolmParser parser;  // First, so that the rules can get here.
  const char *wanted;
} GroupReader;

static bool skip_group(HolmParser *parser) {
  return holm_lex_peek(parser) == '{' ? holm_lex_skip_brackets(parser, true)
                                      : holm_lex_expected_byte(parser, '{');
}

static bool read_external_entry(HolmParser *parser, const HolmAttr *name) {
  bool is_true = holm_parser_accept(parser, "true");
  bool is_bool = is_true || holm_parser_accept(parser, "false");
  if (!is_bool && holm_lex_peek(parser) != '"')
    return holm_lex_expected(parser, "a string, true or false");
  const HolmAttr *value = is_bool ? holm_attr_bool(parser->context, is_true)
                                  : holm_parse_string(parser);
  if (!value) return false;
  HOLM_PUSH(parser->arena, &parser->entries, (HolmNamedAttr){name, value});
  return true;
}

static bool read_external_group(HolmParser *parser, const HolmAttr *name) {
  GroupReader *reader = (GroupReader *)parser;
  if (!holm_str_is(holm_attr_as_str(name), reader->wanted))
    return skip_group(parser);
  parser->entries.size = 0;
  return holm_lex_expect(parser, '{') &&
         parse_entries(parser, read_external_entry, "}");
}

static bool read_external_part(HolmParser *parser, const HolmAttr *name) {
  if (!holm_str_is(holm_attr_as_str(name), "external_resources"))
    return skip_group(parser);
  return holm_lex_expect(parser, '{') &&
         parse_entries(parser, read_external_group, "}");
}

// The ops are not parsed, since that may take plugins that the resources name.
static bool skip_to_section(HolmParser *parser) {
  for (;;) {
    char first = holm_lex_peek(parser);
    if (parser->at == parser->end) return false;
    if (first == '{' && holm_parser_accept(parser, "{-#")) return true;
    const char *at = parser->at + 1;
    if (first == '"') {
      while (at < parser->end && *at != '"' && *at != '\n')
        at += *at == '\\' && at + 1 < parser->end ? 2 : 1;
      at += at < parser->end;
    }
    parser->at = at;
  }
}

const HolmAttr *holm_read_external_resources(HolmSource *source,
                                             const char *group) {
  source->has_resource_reader = true;
  GroupReader reader = {holm_lex_start(source, holm_arena_create()), group};
  HolmParser *parser = &reader.parser;
  bool ok = true;
  while (ok && skip_to_section(parser))
    ok = parse_entries(parser, read_external_part, "#-}");
  const HolmAttr *dict =
      ok ? holm_attr_dict(source->context, parser->entries.data,
                          parser->entries.size)
         : NULL;
  if (ok && !dict) {
    holm_file_error(source->context, source->name,
                    "a key is repeated in the external resources '%s'", group);
  }
  holm_arena_destroy(parser->arena);
  return dict;
}
