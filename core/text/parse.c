// Reads a whole text: ops, aliases and the resource section.

#include "core/text/parse.h"

#include "core/ir/handles.h"
#include "core/text/speculation.h"
#include "holm/text.h"

static bool parse_top_level(HolmParser *parser, HolmBlock *body) {
  for (;;) {
    char first = holm_lex_peek(parser);
    if (parser->at == parser->end) return true;
    bool ok = false;
    if (first == '#' || first == '!') {
      ok = holm_parse_alias_definition(parser);
    } else if (first == '{') {
      ok = holm_parse_resource_section(parser);
    } else {
      ok = holm_parse_op(parser, body);
    }
    if (!ok) return false;
  }
}

// The one module that is all of `module`, or NULL.
static HolmOp *lone_module(const HolmOp *module) {
  HolmOp *first = holm_block_first(holm_op_body(module, 0));
  return holm_op_is(first, HOLM_MODULE) && !holm_op_next(first) ? first : NULL;
}

// A module that the text leaves out is printed, and so counts.
static bool check_depth(HolmParser *parser, const HolmOp *module) {
  const char *deepest = parser->scopes->deepest;
  return !deepest || lone_module(module) ||
         holm_lex_error_at(parser, deepest,
                           "regions may nest at most %d deep, counting the "
                           "module around them",
                           HOLM_MAX_REGION_DEPTH);
}

HolmParser holm_parser_start(HolmSource *source) {
  HolmParser parser =
      holm_lex_start(source, holm_arena_create_linked(source->context));
  parser.hook_arena = holm_arena_create();
  holm_memos_create(&parser);
  parser.aliases = holm_key_set_create(parser.arena);
  parser.blobs = holm_key_set_create(parser.arena);
  parser.ops = HOLM_NEW(parser.arena, HolmOpReader, 1);
  return parser;
}

void holm_parser_finish(HolmParser *parser) {
  holm_arena_destroy(parser->hook_arena);
  holm_arena_destroy(parser->arena);
}

static bool parse_into(HolmSource *source, HolmOp *module) {
  HolmStr text = holm_source_bytes(source);
  HolmParser parser = holm_parser_start(source);
  HolmArena *arena = parser.arena;
  parser.bindings = holm_bindings_create(arena);
  parser.scopes = holm_scopes_create(arena);
  parser.ops->default_dialect = parser.ops->recent_default_dialect = "builtin";
  parser.at = holm_str_without_bom(text).data;

  HolmScope scope;
  bool ok =
      holm_scope_enter(&parser, &scope, holm_op_region(module, 0), true) &&
      parse_top_level(&parser, holm_op_body(module, 0)) &&
      holm_scope_leave(&parser) && check_depth(&parser, module);
  holm_speculation_stop(&parser);
  holm_parser_finish(&parser);
  return ok;
}

HolmOp *holm_parse_module(HolmSource *source) {
  HolmContext *context = holm_source_context(source);
  HolmFileRange whole_file = {.file = holm_str(holm_source_name(source))};
  HolmOp *module =
      holm_module_create(context, holm_loc_file(context, whole_file));
  // After an error the ops may use placeholders that are gone, so they cannot
  // be erased. They are freed with the context.
  if (!parse_into(source, module)) return NULL;

  HolmOp *inner = lone_module(module);
  if (!inner) return module;
  holm_op_detach(inner);
  holm_op_erase(module);
  return inner;
}

static bool expect_end(HolmParser *parser) {
  holm_lex_peek(parser);
  return parser->at == parser->end ||
         holm_lex_expected(parser, "the end of the attribute");
}

const HolmAttr *holm_read_attr(HolmSource *source) {
  HOLM_CHECK_HANDLE(source);
  HolmParser parser = holm_parser_start(source);
  const HolmAttr *attr = holm_parse_attr(&parser);
  bool ok =
      attr &&
      (holm_lex_peek(&parser) != '{' || holm_parse_resource_section(&parser)) &&
      expect_end(&parser);
  holm_parser_finish(&parser);
  return ok ? attr : NULL;
}
