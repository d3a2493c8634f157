// Checks the name of an op that a plugin waits for, as an anchor or the root of
// a pattern does. A wrong one would only ever match nothing.

#include "core/ir/op_info.h"
#include "holm/strings.h"

// An open dialect also has custom ops, of which nothing is known. So a name is
// suspect only if no plugin knows it, and it is nearly that of a defined op.
static void check_in_open_dialect(HolmContext *context,
                                  const HolmDialectDef *def, HolmStr name,
                                  const char *user) {
  enum { MAX_SLIPS = 2 };
  if (def->unlisted_op_is_pure && def->unlisted_op_is_pure(name)) return;
  HolmSuggestion suggestion = holm_dialect_suggest_op(def, name);
  if (!suggestion.best.size || suggestion.distance > MAX_SLIPS ||
      context->has_interface_row(context, name))
    return;
  holm_report(context, HOLM_SEVERITY_WARNING, holm_loc_unknown(),
              "%s '%s', which no plugin knows%s", user, name.data,
              holm_suggestion_hint(context->arena, &suggestion, ""));
}

bool holm_context_check_op_name(HolmContext *context, const char *op,
                                const char *user) {
  HolmStr name = holm_str(op);
  if (holm_op_info_find(context, name)) return true;
  HOLM_LOCK_CONTEXT(context);
  HolmDialect *dialect = holm_dialect_get(context, name);
  if (!dialect) return false;
  const HolmDialectDef *def = dialect->def;
  if (!def) {
    if (!context->allows_unknown_dialects)
      holm_report(context, HOLM_SEVERITY_WARNING, holm_loc_unknown(),
                  "%s '%s', but no plugin provides its dialect", user, op);
    return true;
  }
  if (holm_dialect_defines(context, dialect, name)) return true;
  if (def->is_open) {
    check_in_open_dialect(context, def, name, user);
    return true;
  }
  HolmSuggestion suggestion = holm_dialect_suggest_op(def, name);
  return holm_error(context, holm_loc_unknown(),
                    "%s '%s', but the dialect '%s' has no such op%s", user, op,
                    def->name,
                    holm_suggestion_hint(context->arena, &suggestion, ""));
}

bool holm_dialect_is_dormant(HolmContext *context, HolmStr name) {
  HolmStr dialect = holm_str_take_until(&name, '.');
  HolmKey probe = holm_key(0, dialect);
  HOLM_LOCK_CONTEXT(context);
  return !holm_key_set_find(context->dialects, &probe) &&
         context->has_provider(context, "dialect", dialect);
}
