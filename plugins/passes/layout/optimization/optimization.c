// The pipeline that changes the data format of a function, and then removes the
// transposes between its ops.

#include "holm/plugin.h"

static const char *expand(HolmContext *context, HolmArena *arena,
                          const HolmPass *options) {
  (void)context;
  const char *folds =
      holm_pass_bool(options, "skip-fold-transpose-in-ops") ? "false" : "true";
  return holm_arena_format(
      arena,
      "tf-layout-assignment{%s},tf-move-transposes{direction=begin},"
      "tf-move-transposes{direction=end fold-transpose-in-ops=%s}",
      holm_pass_settings(options, "force-data-format"), folds);
}

static const HolmOptionDef OPTIONS[] = {
    {"force-data-format", HOLM_OPTION_STRING, "",
     "NHWC or NCHW; without it, the module's GPUs decide"},
    {"skip-fold-transpose-in-ops", HOLM_OPTION_BOOL, "false",
     "Let transposes pass only elementwise ops"},
};

HOLM_PASS_PLUGIN(.name = "tf-layout-optimization",
                 .summary =
                     "Change the data format of ops, with few transposes",
                 .needs = "pass:tf-layout-assignment pass:tf-move-transposes",
                 .options = HOLM_ROWS(OPTIONS), .expand = expand);
