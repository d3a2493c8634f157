// An op: its result names, its name, and its generic or custom form.

#include "core/text/speculation.h"

enum { READ_AHEAD = 1024 };

static bool parse_successors(HolmParser *parser) {
  if (!holm_lex_accept(parser, '[')) return true;
  do {
    if (!holm_parse_successor(parser)) return false;
  } while (holm_lex_accept(parser, ','));
  return holm_lex_expect(parser, ']');
}

static void set_properties(HolmPendingOp *op, const HolmAttr *properties) {
  if (properties && !op->info->is_defined)
    op->info = holm_op_info_with_properties(op->info, properties);
}

static bool parse_properties(HolmParser *parser, const HolmAttr **properties) {
  if (!holm_lex_accept(parser, '<')) return true;
  *properties = holm_parse_dict(parser);
  if (!holm_pending_op_add_attrs(parser, *properties)) return false;
  set_properties(parser->ops->op, *properties);
  return holm_lex_expect(parser, '>');
}

static bool parse_regions(HolmParser *parser) {
  if (!holm_lex_accept(parser, '(')) return true;
  do {
    if (!holm_parse_generic_region(parser)) return false;
  } while (holm_lex_accept(parser, ','));
  return holm_lex_expect(parser, ')');
}

static bool parse_new_tail(HolmParser *parser, HolmMemoProbe probe) {
  const HolmOpReader *reader = parser->ops;
  const HolmPendingOp *op = reader->op;
  HolmMeaning meaning = {.tail = {0}};
  if (!holm_lex_expect(parser, ')') || !parse_successors(parser) ||
      !parse_properties(parser, &meaning.tail.properties) ||
      !parse_regions(parser) || !holm_parse_op_attrs(parser) ||
      !holm_lex_expect(parser, ':'))
    return false;
  meaning.tail.attrs = op->attrs;
  meaning.tail.signature = holm_parse_signature(parser);
  if (!holm_parser_apply_signature(parser, 0, meaning.tail.signature))
    return false;
  if (reader->regions.size == op->first_region &&
      reader->successors.size == op->first_successor)
    holm_memo_keep(parser, probe, meaning);
  return true;
}

// Reads all from the end of the operands on, which most ops share with others.
static bool parse_tail(HolmParser *parser) {
  HolmPendingOp *op = parser->ops->op;
  HolmMemoProbe probe =
      holm_memo_probe(parser, HOLM_MEMO_OP_TAIL,
                      op->attrs ? NULL : holm_memo_guess_op_end(parser));
  const HolmMeaning *known = holm_memo_recall(parser, probe);
  if (!known) return parse_new_tail(parser, probe);
  op->attrs = known->tail.attrs;
  set_properties(op, known->tail.properties);
  return holm_parser_apply_signature(parser, 0, known->tail.signature);
}

bool holm_parse_generic_form(HolmParser *parser) {
  return holm_lex_expect(parser, '(') && holm_parse_operands(parser) &&
         parse_tail(parser);
}

bool holm_parse_return_form(HolmParser *parser) {
  return holm_parse_op_attrs(parser) && holm_parse_typed_operands(parser);
}

static const HolmOpInfo *find_op(HolmParser *parser, HolmStr name,
                                 const char *start) {
  if (name.size && !memchr(name.data, 0, name.size))
    return holm_op_info_get(parser->context, name, holm_lex_loc(parser, start));
  holm_lex_error_at(parser, start, "an op needs a name, without a NUL in it");
  return NULL;
}

static const HolmOpInfo *parse_quoted_name(HolmParser *parser) {
  const char *start = parser->at;
  const char *quote = holm_memo_find_near(parser, start + 1, '"');
  HolmMemoProbe probe =
      holm_memo_probe(parser, HOLM_MEMO_OP_NAME, quote ? quote + 1 : NULL);
  const HolmMeaning *known = holm_memo_recall(parser, probe);
  if (known) return known->op;

  HolmStr name;
  if (!holm_lex_string(parser, &name)) return NULL;
  HolmMeaning meaning = {.op = find_op(parser, name, start)};
  if (meaning.op) holm_memo_keep(parser, probe, meaning);
  return meaning.op;
}

// The full name of an op that is written without its dialect.
static HolmStr complete_name(HolmParser *parser, HolmStr word) {
  const char *dialect =
      holm_str_is(word, "module") ? "builtin" : parser->ops->default_dialect;
  if (!dialect) {
    dialect = parser->run->default_dialect;
    parser->run->needs_default_dialect = true;
  }
  parser->bytes.size = 0;
  for (const char *c = dialect; *c; c++)
    HOLM_PUSH(parser->arena, &parser->bytes, *c);
  HOLM_PUSH(parser->arena, &parser->bytes, '.');
  for (size_t i = 0; i < word.size; i++)
    HOLM_PUSH(parser->arena, &parser->bytes, word.data[i]);
  return (HolmStr){parser->bytes.data, parser->bytes.size};
}

static const HolmOpInfo *parse_bare_name(HolmParser *parser) {
  HolmStr word = holm_lex_word(parser);
  if (!word.size) {
    parser->gap.size = 0;  // The fault is here, not on the line before.
    holm_lex_expected(parser, "an op");
    return NULL;
  }
  bool has_dialect = memchr(word.data, '.', word.size) != NULL;
  const HolmOpInfo *info = find_op(
      parser, has_dialect ? word : complete_name(parser, word), word.data);
  if (!info || info->hooks.parse) return info;
  holm_lex_error_at(parser, word.data,
                    "'%s' has no custom form; write it as \"%s\"(...) : "
                    "(...) -> (...)",
                    info->name.data, info->name.data);
  return NULL;
}

static bool parse_custom_form(HolmParser *parser, const HolmOpInfo *info) {
  if (!info->parses_in_parallel && !holm_lex_require_leader(parser))
    return false;
  HolmOpReader *reader = parser->ops;
  const char *outer_dialect = reader->default_dialect;
  if (info->hooks.default_dialect)
    reader->default_dialect = reader->recent_default_dialect =
        info->hooks.default_dialect;
  HolmArena before = *parser->hook_arena;
  bool ok = info->hooks.parse(parser);
  holm_arena_rewind(parser->hook_arena, before);
  reader->default_dialect = outer_dialect;
  return ok;
}

static HolmOp *parse_op_after_results(HolmParser *parser, HolmBlock *block) {
  bool is_generic = holm_lex_peek(parser) == '"';
  const char *start = parser->at;
  const HolmOpInfo *info =
      is_generic ? parse_quoted_name(parser) : parse_bare_name(parser);
  if (!info) return NULL;

  HolmPendingOp pending;
  holm_pending_op_begin(parser, &pending, info, start);
  bool ok = (is_generic ? holm_parse_generic_form(parser)
                        : parse_custom_form(parser, info)) &&
            (holm_lex_peek(parser) != 'l' ||
             holm_parse_optional_loc(parser, &pending.loc));
  HolmOp *op = ok ? holm_pending_op_finish(parser, block) : NULL;
  parser->ops->op = pending.outer;
  return op;
}

HolmOp *holm_parse_unnamed_op(HolmParser *parser, HolmBlock *block) {
  if (holm_lex_peek(parser) == '"')
    return parse_op_after_results(parser, block);
  holm_lex_expected(parser,
                    "an op in the generic form, with its name in quotes");
  return NULL;
}

// Reads `%a, %b:2 =` onto the stack, and counts the results.
static bool parse_result_names(HolmParser *parser, size_t *total) {
  do {
    // Each helper could take a long list of operands for this, up to its end.
    if (parser->run && parser->at >= parser->checkpoint)
      return holm_lex_require_leader(parser);
    if (!holm_parse_seek_value_name(parser)) return false;
    HolmValueName group = {.sigil = parser->at};
    group.binding = holm_lex_binding(parser);
    int64_t count = 1;
    if (holm_lex_accept(parser, ':') && !holm_parse_int(parser, &count))
      return false;
    if (count < 1 || count > HOLM_MAX_VALUES)
      return holm_parser_error(parser,
                               "this number of results is out of range");
    group.index = (size_t)count;
    *total += group.index;
    HOLM_PUSH(parser->arena, &parser->ops->result_names, group);
  } while (holm_lex_accept(parser, ','));
  return holm_lex_expect(parser, '=');
}

static bool define_results(HolmParser *parser, HolmOp *op, size_t first_name,
                           size_t total) {
  HolmOpReader *reader = parser->ops;
  if (total && total != op->num_results) {
    return holm_lex_error_at(
        parser, reader->result_names.data[first_name].sigil,
        "%zu results are named here, but '%s' has %u", total,
        HOLM_AT(op->info)->name.data, op->num_results);
  }
  size_t result = 0;
  for (size_t i = first_name; i < reader->result_names.size; i++) {
    const HolmValueName *group = &reader->result_names.data[i];
    if (!holm_scope_define(parser, group, holm_op_result_at(op, result)))
      return false;
    result += group->index;
  }
  reader->result_names.size = first_name;
  return true;
}

bool holm_parse_op(HolmParser *parser, HolmBlock *block) {
  if ((uintptr_t)parser->at >= (uintptr_t)parser->checkpoint) {
    if (!holm_lex_require_leader(parser)) return false;
    if (holm_speculation_meet(parser, block)) return true;
  }
  holm_lex_release_behind(parser);
  // The processor does not look beyond a page, and a file is in small ones.
  __builtin_prefetch((const void *)((uintptr_t)parser->at + READ_AHEAD));
  __builtin_prefetch((const void *)((uintptr_t)parser->at + READ_AHEAD + 64));
  size_t first_name = parser->ops->result_names.size;
  size_t total = 0;
  if (holm_lex_peek(parser) == '%' && !parse_result_names(parser, &total))
    return false;
  HolmOp *op = parse_op_after_results(parser, block);
  return op && define_results(parser, op, first_name, total);
}
