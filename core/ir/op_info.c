// Finds dialects and op definitions by name.

#include "core/ir/op_info.h"

#include "core/ir/node.h"
#include "core/support/rows.h"
#include "holm/strings.h"

static HolmStr dialect_name(HolmStr full_name) {
  return holm_str_take_until(&full_name, '.');
}

HolmDialect *holm_dialect_get(HolmContext *context, HolmStr name) {
  HOLM_LOCK_CONTEXT(context);
  HolmKey probe = holm_key(0, dialect_name(name));
  HolmDialect *dialect = holm_key_set_find(context->dialects, &probe);
  if (dialect && dialect->def) return dialect;

  const void *def = NULL;
  if (!context->find_def(context, "dialect", dialect_name(name), &def))
    return NULL;
  if (!dialect) {
    dialect = holm_key_set_add_new(context->dialects, context->arena, &probe,
                                   sizeof *dialect);
  }
  if (!def) return dialect;
  dialect->def = def;
  if (dialect->def->check_types)
    HOLM_PUSH(context->arena, &context->type_checkers, dialect->def);
  return dialect;
}

const HolmDialectDef *holm_dialect_of_attr(HolmContext *context,
                                           const HolmAttr *name) {
  HolmStr text = holm_attr_as_str(name);
  HolmKey probe = holm_key(0, dialect_name(text));
  if (probe.size == text.size) return NULL;
  HOLM_LOCK_CONTEXT(context);
  const HolmDialect *dialect = holm_key_set_find(context->dialects, &probe);
  if (!dialect) dialect = holm_dialect_get(context, text);
  return dialect ? dialect->def : NULL;
}

HolmDialect *holm_dialect_require(HolmContext *context, HolmStr name) {
  HolmDialect *dialect = holm_dialect_get(context, name);
  if (!dialect || dialect->def) return dialect;
  holm_error(context, holm_loc_unknown(),
             "no plugin provides the dialect of '%.*s'", HOLM_STR_ARG(name));
  return NULL;
}

bool holm_dialect_check_known(HolmContext *context, const HolmDialect *dialect,
                              const char *what, HolmLoc loc) {
  return dialect->def || context->allows_unknown_dialects ||
         holm_error(context, loc,
                    "no plugin provides the dialect '%s' of this %s; to accept "
                    "it unchecked, pass --allow-unregistered-dialect",
                    (const char *)dialect->key.data, what);
}

static HolmRows row_of(HolmContext *context, HolmDialect *dialect,
                       HolmStr name) {
  if (!dialect->def) return (HolmRows){0};
  if (!dialect->ops) {
    dialect->ops = holm_row_index_create(context->arena);
    dialect->hooks = holm_row_index_create(context->arena);
    holm_row_index_add(dialect->ops, dialect->def->ops);
    holm_row_index_add(dialect->hooks, dialect->def->hooks);
  }
  return holm_row_index_find(dialect->ops, name);
}

bool holm_dialect_defines(HolmContext *context, HolmDialect *dialect,
                          HolmStr name) {
  return row_of(context, dialect, name).count;
}

HolmSuggestion holm_dialect_suggest_op(const HolmDialectDef *def,
                                       HolmStr name) {
  HolmSuggestion suggestion = {.typed = name};
  for (size_t i = 0; i < def->ops.count; i++)
    holm_suggestion_offer(&suggestion, holm_str(holm_rows_name(def->ops, i)));
  return suggestion;
}

static void report_no_such_op(HolmContext *context, const HolmDialectDef *def,
                              HolmStr name, HolmLoc loc) {
  HolmSuggestion suggestion = holm_dialect_suggest_op(def, name);
  holm_error(context, loc, "the dialect '%s' has no op '%.*s'%s", def->name,
             HOLM_STR_ARG(name),
             holm_suggestion_hint(context->arena, &suggestion, ""));
}

static bool is_pure_unlisted(HolmContext *context, const HolmDialectDef *def,
                             HolmStr name) {
  if (def->unlisted_op_is_pure_in)
    return def->unlisted_op_is_pure_in(context, name);
  return def->unlisted_op_is_pure && def->unlisted_op_is_pure(name);
}

// Another thread may have added it since this one looked. Returns NULL after a
// muted diagnostic.
static HolmOpInfo *add_info(HolmContext *context, HolmKey *probe,
                            HolmDialect *dialect) {
  HolmOpInfo *info = holm_key_set_find(context->op_infos, probe);
  if (info) return info;
  const HolmDialectDef *def = dialect->def;
  HolmStr name = holm_key_bytes(probe);
  HolmRows row = row_of(context, dialect, name);
  uint64_t num_muted = holm_num_muted(context);
  bool is_pure = def && !row.count && is_pure_unlisted(context, def, name);
  if (holm_num_muted(context) != num_muted) return NULL;

  info = holm_key_set_add_new(
      context->op_infos, holm_worker(context)->node_arena, probe, sizeof *info);
  info->context = context;
  info->name = holm_key_bytes(&info->key);
  info->dialect = holm_key_bytes(&dialect->key);
  info->inherent = probe->first ? probe->first : context->empty_dict;
  info->effects.is_known = is_pure;
  if (!row.count) return info;

  HolmOpDef op_def;
  holm_descriptor_read(&op_def, sizeof op_def, row.rows, row.row_size);
  holm_op_info_define(info, &op_def);
  info->parses_in_parallel = def->parses_in_parallel;
  HolmRows hooks = holm_row_index_find(dialect->hooks, info->name);
  if (hooks.count)
    holm_descriptor_read(&info->hooks, sizeof info->hooks, hooks.rows,
                         hooks.row_size);
  return info;
}

static bool has_op(HolmContext *context, HolmDialect *dialect, HolmStr name) {
  return dialect->def->is_open || holm_dialect_defines(context, dialect, name);
}

const HolmOpInfo *holm_op_info_find(HolmContext *context, HolmStr name) {
  HolmKey probe = holm_key(0, name);
  return holm_context_find(context, context->op_infos, &probe);
}

const HolmOpInfo *holm_op_info_get(HolmContext *context, HolmStr name,
                                   HolmLoc loc) {
  HolmKey probe = holm_key(0, name);
  const HolmOpInfo *info =
      holm_context_find(context, context->op_infos, &probe);
  if (info) return info;

  HOLM_LOCK_CONTEXT(context);
  HolmDialect *dialect = holm_dialect_get(context, name);
  if (!dialect || !holm_dialect_check_known(context, dialect, "op", loc))
    return NULL;
  if (dialect->def && !has_op(context, dialect, name) &&
      !context->allows_unknown_dialects) {
    report_no_such_op(context, dialect->def, name, loc);
    return NULL;
  }
  return add_info(context, &probe, dialect);
}

const HolmOpInfo *holm_op_info_with_properties(const HolmOpInfo *info,
                                               const HolmAttr *properties) {
  HolmContext *context = info->context;
  size_t count = holm_dict_size(properties);
  HolmNamedAttr *names =
      HOLM_NEW(holm_worker(context)->scratch, HolmNamedAttr, count);
  for (size_t i = 0; i < count; i++)
    names[i].name = names[i].value = holm_dict_entry(properties, i).name;
  HolmKey probe = holm_key(0, info->name);
  probe.first = holm_attr_dict(context, names, count);
  holm_arena_reset(holm_worker(context)->scratch);

  const HolmOpInfo *variant =
      holm_context_find(context, context->op_infos, &probe);
  if (variant) return variant;
  HOLM_LOCK_CONTEXT(context);
  variant = add_info(context, &probe, holm_dialect_get(context, info->name));
  return variant ? variant : info;
}

HolmEffectList holm_declared_effects(HolmContext *context, HolmStr name) {
  HOLM_LOCK_CONTEXT(context);
  HolmDialect *dialect = holm_dialect_get(context, name);
  if (!dialect || !dialect->def || !has_op(context, dialect, name))
    return (HolmEffectList){0};
  const HolmOpInfo *info = holm_op_info_get(context, name, holm_loc_unknown());
  return info ? info->effects : (HolmEffectList){0};
}
