// The pipeline that cleans up a freshly imported graph.

#include "holm/plugin.h"

static const char *expand(HolmContext *context, HolmArena *arena,
                          const HolmPass *options) {
  (void)context;
  return holm_arena_format(
      arena,
      "func.func(tf-executor-graph-pruning,tf-executor-island-coarsening,"
      "canonicalize),%stf-shape-inference,%ssymbol-dce,"
      "func.func(canonicalize,tf-optimize,cse)",
      holm_pass_bool(options, "form-clusters") ? "tf-device-cluster-formation,"
                                               : "",
      holm_pass_bool(options, "enable-inliner") ? "inline,tf-shape-inference,"
                                                : "");
}

static const HolmOptionDef OPTIONS[] = {
    {"enable-inliner", HOLM_OPTION_BOOL, "false", "Also inline calls"},
    {"form-clusters", HOLM_OPTION_BOOL, "false",
     "Also gather the ops of each device into launches"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-standard-pipeline",
        .summary = "Prune and coarsen a graph, infer shapes, fold and merge",
        .needs =
            "pass:canonicalize pass:cse pass:inline pass:symbol-dce "
            "pass:tf-device-cluster-formation pass:tf-executor-graph-pruning "
            "pass:tf-executor-island-coarsening pass:tf-optimize "
            "pass:tf-shape-inference",
        .options = HOLM_ROWS(OPTIONS), .expand = expand);
