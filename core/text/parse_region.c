// Regions, their blocks, and the arguments of those.

#include "core/support/check.h"
#include "core/text/op_reader.h"

static bool parse_arg(HolmParser *parser, HolmArgDecl *arg, bool takes_attrs) {
  *arg = (HolmArgDecl){0};
  if (!holm_parse_seek_value_name(parser)) return false;
  arg->name = holm_lex_sigil_name(parser);
  if (!holm_lex_expect(parser, ':')) return false;
  arg->loc = holm_lex_loc(parser, arg->name.data - 1);
  arg->type = holm_parse_type(parser);
  if (!arg->type) return false;
  if (takes_attrs && holm_lex_peek(parser) == '{') {
    arg->attrs = holm_parse_dict(parser);
    if (!arg->attrs) return false;
  }
  return holm_parse_optional_loc(parser, &arg->loc);
}

bool holm_parse_arg_decl(HolmParser *parser, HolmArgDecl *arg) {
  return parse_arg(parser, arg, true);
}

static bool add_arg(HolmParser *parser, HolmBlock *block,
                    const HolmArgDecl *arg) {
  HolmValueName name = {.binding = holm_binding_find(parser, arg->name),
                        .sigil = arg->name.data - 1,
                        .index = 1};
  return holm_scope_define(parser, &name,
                           holm_block_add_arg(block, arg->type, arg->loc));
}

// Reads `^name(%a: T, ...):`.
static HolmBlock *parse_block_header(HolmParser *parser) {
  HolmStr name = holm_lex_sigil_name(parser);
  if (!name.size) {
    holm_parser_error(parser, "expected the name of a block after '^'");
    return NULL;
  }
  HolmBlock *block = holm_scope_define_label(parser, name);
  if (!block) return NULL;
  if (holm_lex_accept(parser, '(') && !holm_lex_accept(parser, ')')) {
    do {
      HolmArgDecl arg;
      if (!parse_arg(parser, &arg, false) || !add_arg(parser, block, &arg))
        return NULL;
    } while (holm_lex_accept(parser, ','));
    if (!holm_lex_expect(parser, ')')) return NULL;
  }
  return holm_lex_expect(parser, ':') ? block : NULL;
}

static bool parse_blocks(HolmParser *parser, HolmRegion *region,
                         HolmArgDeclList args) {
  HolmBlock *block = args.size ? holm_region_add_block(region) : NULL;
  for (size_t i = 0; i < args.size; i++) {
    if (!add_arg(parser, block, &args.data[i])) return false;
  }
  if (block && holm_lex_peek(parser) == '^') {
    return holm_parser_error(
        parser,
        "the entry block has its arguments already, and takes no label");
  }
  while (!holm_lex_accept(parser, '}')) {
    if (parser->at == parser->end) return holm_lex_expected_byte(parser, '}');
    if (*parser->at == '^') {
      block = parse_block_header(parser);
      if (!block) return false;
      continue;
    }
    if (!block) block = holm_region_add_block(region);
    if (!holm_parse_op(parser, block)) return false;
  }
  return true;
}

HolmRegion *holm_parser_add_region(HolmParser *parser) {
  HolmRegion *region = holm_region_alloc(parser->context);
  HOLM_PUSH(parser->arena, &parser->ops->regions, region);
  return region;
}

static HolmRegion *parse_region(HolmParser *parser, HolmArgDeclList args,
                                bool is_isolated) {
  HolmRegion *region = holm_parser_add_region(parser);
  HolmScope scope;
  bool ok = holm_lex_expect(parser, '{') &&
            holm_scope_enter(parser, &scope, region, is_isolated) &&
            parse_blocks(parser, region, args) && holm_scope_leave(parser);
  return ok ? region : NULL;
}

bool holm_parse_generic_region(HolmParser *parser) {
  return parse_region(parser, (HolmArgDeclList){0}, false) != NULL;
}

HolmRegion *holm_parse_region(HolmParser *parser, HolmArgDeclList args) {
  return parse_region(parser, args,
                      parser->ops->op->info->traits & HOLM_TRAIT_ISOLATED);
}

static const char *terminator_name(const HolmParser *parser) {
  const char *name = parser->ops->op->info->terminator;
  HOLM_CHECK(name, "the op's definition must name its terminator");
  return name;
}

static const HolmOpInfo *find_terminator(HolmParser *parser) {
  const HolmPendingOp *op = parser->ops->op;
  const HolmOpInfo **known = &((HolmOpInfo *)op->info)->known_terminator;
  const HolmOpInfo *info = __atomic_load_n(known, __ATOMIC_ACQUIRE);
  if (info) return info;
  info = holm_op_info_get(parser->context, holm_str(terminator_name(parser)),
                          holm_lex_loc(parser, op->start));
  __atomic_store_n(known, info, __ATOMIC_RELEASE);
  return info;
}

// Appends a terminator that takes the results of `producer`, if there is one.
static HolmOp *add_terminator(HolmParser *parser, HolmBlock *block,
                              const HolmOp *producer) {
  HolmLoc loc = parser->ops->op->loc;
  const HolmOpInfo *info = find_terminator(parser);
  if (!info) return NULL;
  HolmOpCounts counts = {.operands = producer ? producer->num_results : 0};
  HolmOp *terminator = holm_op_alloc(info, loc, NULL, counts);
  for (size_t i = 0; i < counts.operands; i++)
    holm_use_attach(&holm_op_uses(terminator)[i],
                    holm_op_result_at(producer, i));
  holm_block_append_new(block, terminator);
  return terminator;
}

HolmBlock *holm_parse_body(HolmParser *parser, HolmArgDeclList args) {
  HolmRegion *region = holm_parse_region(parser, args);
  if (!region) return NULL;
  if (holm_region_has_many_blocks(region)) {
    holm_parser_op_error(parser, "needs a region of one block");
    return NULL;
  }
  HolmBlock *block = HOLM_AT(region->first) ? HOLM_AT(region->first)
                                            : holm_region_add_block(region);
  const HolmOp *terminator = holm_block_terminator(block);
  if (!terminator) return add_terminator(parser, block, NULL) ? block : NULL;
  if (holm_op_is(terminator, terminator_name(parser))) return block;
  holm_parser_op_error(parser, "needs its region to end in '%s', not '%s'",
                       terminator_name(parser),
                       HOLM_AT(terminator->info)->name.data);
  return NULL;
}

HolmOp *holm_parse_wrapped_op(HolmParser *parser) {
  HolmRegion *region = holm_parser_add_region(parser);
  HolmBlock *block = holm_region_add_block(region);
  HolmScope scope;
  if (!holm_scope_enter(parser, &scope, region, false)) return NULL;
  const HolmOp *wrapped = holm_parse_unnamed_op(parser, block);
  if (!wrapped || !holm_scope_leave(parser)) return NULL;
  parser->ops->op->loc = wrapped->loc;
  return add_terminator(parser, block, wrapped);
}
