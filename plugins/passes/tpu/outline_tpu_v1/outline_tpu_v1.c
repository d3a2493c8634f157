// The pipeline that takes a freshly imported TensorFlow 1 graph to the form in
// which each TPU cluster is a function of a nested module.

#include "holm/plugin.h"

static const HolmPipelineDef PIPELINES[] = {{
    .name = "outline-tpu-v1",
    .summary = "Gather each TPU cluster of a graph, and move it to a function",
    .passes = "func.func(tf-canonicalize-compile-and-replicate-attributes),"
              "tf-executor-tpu-v1-island-coarsening,"
              "tf-executor-tpu-v1-island-outlining",
}};

HOLM_PLUGIN(.needs =
                "pass:tf-canonicalize-compile-and-replicate-attributes "
                "pass:tf-executor-tpu-v1-island-coarsening "
                "pass:tf-executor-tpu-v1-island-outlining",
            .pipelines = HOLM_ROWS(PIPELINES));
