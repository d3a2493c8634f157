// A pass with an option of each kind and a statistic, and a named pipeline.

#include "holm/plugin.h"

static bool is_skipped(const HolmPass *pass, const HolmOp *func) {
  HolmAttrList names = holm_pass_list(pass, "skip");
  for (size_t i = 0; i < names.size; i++) {
    if (names.data[i] == holm_symbol_name(func)) return true;
  }
  return !holm_symbol_is_public(func) && !holm_pass_bool(pass, "private");
}

// Appends the label and the weight to an attribute of the function.
static bool stamp(HolmPass *pass, HolmOp *func) {
  if (is_skipped(pass, func)) return true;
  HolmStr old = holm_attr_as_str(holm_op_attr(func, "stamps"));
  const char *text = holm_arena_format(
      holm_pass_arena(pass), "%.*s[%.*s %lld]", HOLM_STR_ARG(old),
      HOLM_STR_ARG(holm_pass_string(pass, "label")),
      (long long)holm_pass_int(pass, "weight"));
  holm_op_set_attr(func, "stamps",
                   holm_attr_string(holm_op_context(func), holm_str(text)));
  holm_pass_add_statistic(pass, "stamped", 1);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"label", HOLM_OPTION_STRING, "plain", "The text of the stamp"},
    {"weight", HOLM_OPTION_INT, "1", "The number in the stamp"},
    {"private", HOLM_OPTION_BOOL, NULL, "Also stamp private functions"},
    {"skip", HOLM_OPTION_LIST, NULL, "Functions to leave alone"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"stamped", "Functions that were stamped"}};

static const HolmPassDef PASSES[] = {{
    .name = "stamp",
    .summary = "Stamp each function",
    .anchor = "func.func",
    .needs = "dialect:func",
    .run = stamp,
    .options = HOLM_ROWS(OPTIONS),
    .statistics = HOLM_ROWS(STATISTICS),
}};

static const HolmPipelineDef PIPELINES[] = {
    {"stamp-twice", "Stamp each function twice",
     "stamp{label=first},stamp{label=second weight=2}"},
    {"stamp-forever", "Hold itself", "stamp-forever"},
};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES), .pipelines = HOLM_ROWS(PIPELINES));
