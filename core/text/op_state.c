// Collects the parts of the op that is being read, and then makes it.

#include "core/ir/handles.h"
#include "core/text/op_reader.h"
#include "holm/text.h"

// How many results a file may ask for by number, beyond one for each byte.
enum { RESULT_ALLOWANCE = 1 << 20 };

bool holm_parser_op_error(HolmParser *parser, const char *format, ...) {
  const HolmPendingOp *op = parser->ops->op;
  va_list args;
  va_start(args, format);
  holm_vreport(parser->context, HOLM_SEVERITY_ERROR,
               holm_lex_loc(parser, op->start), op->info->name.data, format,
               args);
  va_end(args);
  return false;
}

static bool parse_result_number(HolmParser *parser, size_t *number) {
  int64_t value = 0;
  if (!holm_str_to_int(holm_lex_sigil_name(parser), &value) || value < 0)
    return holm_parser_error(parser, "expected a result number after '#'");
  *number = (size_t)value;
  return true;
}

static inline bool parse_operand(HolmParser *parser) {
  if (!holm_parse_seek_value_name(parser)) return false;
  HolmValueName operand = {.sigil = parser->at};
  operand.binding = holm_lex_binding(parser);
  // The value may be far back, and the rest of the op gives it time to come.
  __builtin_prefetch(operand.binding->first);
  const char *at = parser->at;
  if (at[0] == '#') {
    if (holm_byte_is(at[1], HOLM_BYTE_DIGIT) &&
        !holm_byte_is(at[2], HOLM_BYTE_NAME)) {
      operand.index = (size_t)(at[1] - '0');
      parser->at += 2;
    } else if (!parse_result_number(parser, &operand.index)) {
      return false;
    }
  }
  HOLM_PUSH(parser->arena, &parser->ops->operands, operand);
  return true;
}

bool holm_parse_operand(HolmParser *parser) { return parse_operand(parser); }

bool holm_parse_operands(HolmParser *parser) {
  if (holm_lex_peek(parser) != '%') return true;
  do {
    if (!parse_operand(parser)) return false;
  } while (holm_lex_accept(parser, ','));
  return true;
}

size_t holm_parser_num_operands(const HolmParser *parser) {
  return parser->ops->operands.size - parser->ops->op->first_operand;
}

static HolmValueName *operand_at(const char *function, HolmParser *parser,
                                 size_t index) {
  HOLM_CHECK_IN(function, index < holm_parser_num_operands(parser),
                "no such operand");
  return &parser->ops->operands.data[parser->ops->op->first_operand + index];
}

void holm_parser_type_operand(HolmParser *parser, size_t index,
                              const HolmType *type) {
  operand_at(__func__, parser, index)->type = type;
}

bool holm_parse_operand_types(HolmParser *parser, size_t first) {
  for (size_t i = first; i < holm_parser_num_operands(parser); i++) {
    if (i > first && !holm_lex_accept(parser, ','))
      return holm_lex_expected(parser, "',' and a type for each operand");
    const HolmType *type = holm_parse_type(parser);
    if (!type) return false;
    holm_parser_type_operand(parser, i, type);
  }
  return true;
}

bool holm_parse_typed_operands(HolmParser *parser) {
  size_t first = holm_parser_num_operands(parser);
  return holm_lex_peek(parser) != '%' ||
         (holm_parse_operands(parser) && holm_lex_expect(parser, ':') &&
          holm_parse_operand_types(parser, first));
}

void holm_parser_reorder_operands(HolmParser *parser, const size_t *order) {
  size_t count = holm_parser_num_operands(parser);
  HolmValueName *reordered = HOLM_NEW(parser->hook_arena, HolmValueName, count);
  for (size_t i = 0; i < count; i++)
    reordered[i] = *operand_at(__func__, parser, order[i]);
  for (size_t i = 0; i < count; i++)
    *operand_at(__func__, parser, i) = reordered[i];
}

void holm_parser_add_result(HolmParser *parser, const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  HOLM_PUSH(parser->arena, &parser->ops->results, type);
}

static size_t result_limit(const HolmParser *parser) {
  return RESULT_ALLOWANCE + parser->source->bytes.size;
}

size_t holm_parser_results_left(const HolmParser *parser) {
  return result_limit(parser) - parser->ops->num_counted_results;
}

bool holm_parser_add_results(HolmParser *parser, const HolmType *type,
                             uint64_t count) {
  HOLM_CHECK_HANDLE(type);
  if (count > holm_parser_results_left(parser)) {
    return holm_parser_op_error(
        parser, "has too many results; a file of this size may have %zu",
        result_limit(parser));
  }
  parser->ops->num_counted_results += count;
  while (count--) holm_parser_add_result(parser, type);
  return true;
}

bool holm_parser_apply_signature(HolmParser *parser, size_t first,
                                 const HolmType *signature) {
  if (!signature) return false;
  if (holm_node_kind(&signature->node) != HOLM_TYPE_FUNCTION) {
    return holm_parser_op_error(parser, "needs a function type, not %.80s",
                                holm_type_text(signature));
  }
  HolmOpReader *reader = parser->ops;
  HolmTypeList types = holm_node_types(&signature->node);
  size_t num_inputs = holm_node_extra(&signature->node);
  size_t count = holm_parser_num_operands(parser) - first;
  if (num_inputs != count) {
    return holm_parser_op_error(
        parser, "has %zu operands, but its type lists %zu", count, num_inputs);
  }
  for (size_t i = 0; i < count; i++)
    reader->operands.data[reader->operands.size - count + i].type =
        types.data[i];
  for (size_t i = count; i < types.size; i++)
    HOLM_PUSH(parser->arena, &reader->results, types.data[i]);
  return true;
}

bool holm_parser_add_attr(HolmParser *parser, const char *name,
                          const HolmAttr *value) {
  if (!value) return false;
  HOLM_PUSH(parser->arena, &parser->entries,
            holm_named_attr(parser->context, name, value));
  return true;
}

const HolmAttr *holm_parser_attr(const HolmParser *parser, const char *name) {
  const HolmPendingOp *op = parser->ops->op;
  for (size_t i = op->first_entry; i < parser->entries.size; i++) {
    HolmNamedAttr entry = parser->entries.data[i];
    if (holm_str_is(holm_attr_as_str(entry.name), name)) return entry.value;
  }
  return holm_dict_get(op->attrs, holm_str(name));
}

static void push_entries(HolmParser *parser, const HolmAttr *dict) {
  for (size_t i = 0; i < holm_dict_size(dict); i++)
    HOLM_PUSH(parser->arena, &parser->entries, holm_dict_entry(dict, i));
}

static const HolmAttr *merge(HolmParser *parser, const HolmAttr *first,
                             const HolmAttr *second) {
  HolmMerge *recent = &parser->ops->recent_merges[holm_hash_slot(
      first, second, HOLM_NUM_RECENT_MERGES)];
  if (recent->first == first && recent->second == second) return recent->merged;
  size_t base = parser->entries.size;
  push_entries(parser, first);
  push_entries(parser, second);
  *recent = (HolmMerge){
      first, second, holm_parse_pop_dict(parser, base, parser->ops->op->start)};
  return recent->merged;
}

bool holm_pending_op_add_attrs(HolmParser *parser, const HolmAttr *dict) {
  if (!dict) return false;
  if (dict == parser->context->empty_dict) return true;
  HolmPendingOp *op = parser->ops->op;
  op->attrs = op->attrs ? merge(parser, op->attrs, dict) : dict;
  return op->attrs != NULL;
}

bool holm_parse_op_attrs(HolmParser *parser) {
  // `{-#` starts the resource section.
  return holm_lex_peek(parser) != '{' || parser->at[1] == '-' ||
         holm_pending_op_add_attrs(parser, holm_parse_dict(parser));
}

bool holm_parse_successor(HolmParser *parser) {
  if (holm_lex_peek(parser) != '^' ||
      !holm_byte_is(parser->at[1], HOLM_BYTE_NAME))
    return holm_lex_expected(parser, "a block such as ^name");
  if (!parser->scopes->current->region && !holm_lex_require_leader(parser))
    return false;
  HolmBlock *block = holm_scope_use_label(parser, holm_lex_sigil_name(parser));
  HOLM_PUSH(parser->arena, &parser->ops->successors, block);
  return true;
}

static bool attach_operands(HolmParser *parser, HolmOp *op) {
  size_t first = parser->ops->op->first_operand;
  HolmUse *uses = holm_op_uses(op);
  for (size_t i = 0, count = op->num_operands; i < count; i++) {
    const HolmValueName *operand = &parser->ops->operands.data[first + i];
    if (!operand->type)
      return holm_parser_op_error(parser, "has no type for operand #%zu", i);
    HolmValue *value = holm_scope_use(parser, operand);
    if (!value) return false;
    holm_use_attach(&uses[i], value);
  }
  return true;
}

HolmOp *holm_pending_op_finish(HolmParser *parser, HolmBlock *block) {
  HolmOpReader *reader = parser->ops;
  HolmPendingOp *pending = reader->op;
  if (parser->entries.size > pending->first_entry) {
    push_entries(parser, pending->attrs);
    pending->attrs =
        holm_parse_pop_dict(parser, pending->first_entry, pending->start);
    if (!pending->attrs) return NULL;
  }
  HolmOpCounts counts = {reader->operands.size - pending->first_operand,
                         reader->results.size - pending->first_result,
                         reader->regions.size - pending->first_region,
                         reader->successors.size - pending->first_successor};
  HolmOp *op =
      holm_op_alloc(pending->info, pending->loc, pending->attrs, counts);
  if (!attach_operands(parser, op)) return NULL;
  for (size_t i = counts.results; i--;)
    HOLM_SET(holm_op_result_at(op, i)->type, HOLM_POP(&reader->results));
  for (size_t i = counts.regions; i--;)
    holm_op_adopt_region(op, i, HOLM_POP(&reader->regions));
  for (size_t i = counts.successors; i--;)
    holm_op_successors(op)->blocks[i] = HOLM_POP(&reader->successors);
  reader->operands.size = pending->first_operand;
  reader->op = pending->outer;

  if (parser->has_trailing_locs) {
    HOLM_LOCK_CONTEXT(parser->context);
    *(HolmLoc *)holm_table_op(parser->context->text_locs, op) =
        holm_lex_loc(parser, pending->start);
  }
  holm_block_append_new(block, op);
  return op;
}
