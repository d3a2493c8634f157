// The pipeline that makes a trained model ready to ship.

#include "holm/plugin.h"

// A pass with some of the options, if `needed` is one of those that are given.
static const char *optional(HolmArena *arena, const HolmPass *options,
                            const char *pass, const char *needed) {
  if (!holm_pass_list(options, needed).size) return "";
  return holm_arena_format(arena, "%s{%s},", pass,
                           holm_pass_settings(options, needed));
}

static const char *expand(HolmContext *context, HolmArena *arena,
                          const HolmPass *options) {
  (void)context;
  return holm_arena_format(
      arena,
      "freeze{note-size %s},%sfunctionalize-control-flow,%sfunc.func("
      "strip-debug-ops{%s}),simplify-for-inference,report-size",
      holm_pass_settings(options,
                         "signature outputs checkpoint tags to-directory"),
      optional(arena, options, "cut", "inputs"),
      optional(arena, options, "set-input-shapes", "shapes"),
      holm_pass_bool(options, "strip-assertions") ? "assertions" : "");
}

static const HolmOptionDef OPTIONS[] = {
    {"signature", HOLM_OPTION_LIST, NULL,
     "The signatures to keep: serving_default, or all for a SavedModel"},
    {"inputs", HOLM_OPTION_LIST, NULL,
     "Tensors that callers will feed, as for --cut"},
    {"outputs", HOLM_OPTION_LIST, NULL,
     "The nodes to keep, in place of a signature"},
    {"shapes", HOLM_OPTION_LIST, NULL,
     "Sizes for inputs, as for --set-input-shapes"},
    {"checkpoint", HOLM_OPTION_STRING, "",
     "Where the values are, if not in the SavedModel"},
    {"tags", HOLM_OPTION_STRING, "serve",
     "Which of several meta graphs to take"},
    {"strip-assertions", HOLM_OPTION_BOOL, "false",
     "Also remove Assert and CheckNumerics"},
    {"to-directory", HOLM_OPTION_BOOL, "false",
     "The result will be a SavedModel; holm-opt sets this for -o DIR/"},
};

HOLM_PASS_PLUGIN(.name = "optimize-for-inference",
                 .summary =
                     "Freeze, inline, infer and fold a model, so that it is "
                     "ready to ship",
                 .needs =
                     "pass:cut pass:freeze pass:functionalize-control-flow "
                     "pass:report-size pass:set-input-shapes "
                     "pass:simplify-for-inference pass:strip-debug-ops",
                 .options = HOLM_ROWS(OPTIONS), .expand = expand);
