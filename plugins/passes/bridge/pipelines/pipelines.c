// TensorFlow's pipelines for its bridge, under their names, and Holm's own that
// take a whole model through them.

#include "holm/plugin.h"

// The steps that each half of the bridge is made of.

#define TO_FUNCTIONS                                                     \
  "tf-canonicalize-compile-and-replicate-attributes,"                    \
  "tf-executor-graph-pruning{ops-to-preserve=tf.TPUReplicateMetadata,"   \
  "tf.TPUCompilationResult,tf.TPUReplicatedOutput},"                     \
  "tf-executor-to-functional-conversion,tf-guarantee-all-funcs-one-use," \
  "tf-shape-inference,"

#define FORM_CLUSTERS                                                         \
  "tf-tpu-partitioned-op-conversion,"                                         \
  "tf-tpu-reorder-replicate-partitioned-inputs,tf-decompose-reduce-dataset,"  \
  "tf-embedding-pipelining,tf-embedding-sequencing,tf-tpu-cluster-formation," \
  "tf-guarantee-all-funcs-one-use,tf-tpu-cleanup-cluster-attributes,"

#define LIFT_VARIABLES                                                  \
  "tf-tpu-host-computation-expansion,"                                  \
  "tf-tpu-update-embedding-enqueue-op-inputs,"                          \
  "tf-functional-control-flow-to-regions,inline-calls,"                 \
  "tf-drop-while-shape-invariant-in-device-cluster,tf-shape-inference," \
  "func.func(canonicalize{max-iterations=1}),"                          \
  "tf-device-decompose-resource-ops-in-cluster,"                        \
  "tf-tpu-cleanup-cluster-attributes,"                                  \
  "tf-resource-op-lifting,func.func(canonicalize,cse),"

#define EXTRACT_HOST_OPS                                                     \
  "tf-merge-control-flow,tf-mark-ops-for-outside-compilation,"               \
  "tf-extract-head-tail-outside-compilation,tf-extract-outside-compilation," \
  "verify-no-outside-compilation-markers,"

#define OUTLINE_PROGRAMS                                                  \
  "tf-device-constant-sinking,tf-resource-device-inference,"              \
  "tf-hoist-broadcast-read,tf-xla-broadcast,tf-device-cluster-outlining," \
  "tf-tpu-resource-read-for-write,tf-device-mark-input-output-aliases,"   \
  "tf-tpu-sharding-identification,tf-tpu-resource-partition,"             \
  "tf-annotate-parameter-replication,tf-rewrite-tpu-embedding-ops,"       \
  "tf-tpu-annotate-dynamic-shape-inputs,"                                 \
  "tf-hoist-replicate-invariant-resource-writes,verify-clustering-pass"

#define PLACE_NODES \
  "tf-tpu-device-propagation,tf-tpu-colocate-splits,symbol-dce,"

static const HolmPipelineDef PIPELINES[] = {
    {"tf-replicated-clustering-bridge-v2",
     "Make each TPU cluster a function that computes on values",
     "tf-tpu-validate-inputs,isolate-compiled-programs," TO_FUNCTIONS
         FORM_CLUSTERS LIFT_VARIABLES EXTRACT_HOST_OPS OUTLINE_PROGRAMS},
    {"tf-replicated-clustering-bridge-v1",
     "Move each TPU cluster of a graph to a nested module",
     "tf-tpu-validate-session-inputs,"
     "tf-canonicalize-compile-and-replicate-attributes,"
     "tf-guarantee-all-funcs-one-use,tf-shape-inference,"
     "tf-executor-tpu-v1-island-coarsening,"
     "tf-executor-tpu-v1-island-outlining"},
    {"tf-xla-clustering-bridge",
     "Make each call that XLA is to compile a function that computes on values",
     "tf-xla-validate-inputs,isolate-compiled-programs{xla}," TO_FUNCTIONS
     "tf-xla-cluster-formation,func.func(canonicalize),"
     "tf-device-decompose-resource-ops-in-cluster,"
     "tf-functional-control-flow-to-regions,"
     "inline,tf-shape-inference,func.func(canonicalize),tf-resource-op-lifting,"
     "tf-device-constant-sinking,tf-device-cluster-outlining,"
     "verify-clustering-pass"},
    {"tfrt-lower-cluster-to-runtime-ops-tpu",
     "Replace those functions with ops that compile and run them on TPUs",
     "tf-tpu-rewrite,symbol-dce,tf-replicate-invariant-op-hoisting,"
     "tf-embedding-program-key,tf-tpu-merge-variables-with-execute,"
     "tf-extract-tpu-copy-with-dynamic-shape-op,"
     "tf-tpu-colocate-composite-resource-ops,"
     "tf-tpu-variable-runtime-reformatting"},
    {"tfrt-lower-cluster-to-runtime-ops-non-tpu", "The same for CPUs and GPUs",
     "tf-xla-rewrite,func.func(canonicalize,cse),symbol-dce"},
    {"tf-dialect-to-executor-v2",
     "Make each function a graph that a runtime can take",
     "tf-region-control-flow-to-functional,"
     "tf-functional-to-executor-conversion,"
     "tf-executor-split-into-island-per-op,"
     "tf-replicate-to-island{legacy-graph-export=false},"
     "tf-replica-id-to-device-ordinal,"
     "tf-parallel-execute-to-islands{legacy-graph-export=false},"
     "tf-launch-to-device-attribute{legacy-graph-export=false},"
     "tf-executor-update-control-dependencies," PLACE_NODES
     "tf-executor-graph-pruning,inline-compiled-programs,tf-verify-for-export"},
    {"tf-dialect-to-executor-v1",
     "The same after bridging by way of a nested module",
     "tf-executor-tpu-v1-island-inlining,"
     "tf-convert-to-legacy-compile-and-replicate-attributes,"
     "tf-region-control-flow-to-functional,"
     "tf-functional-to-executor-conversion,"
     "tf-executor-break-up-islands,"
     "tf-replicate-to-island{legacy-graph-export=true},"
     "tf-executor-break-up-islands,"
     "tf-replica-id-to-device-ordinal,"
     "tf-parallel-execute-to-islands{legacy-graph-export=true},"
     "tf-executor-break-up-islands,"
     "tf-launch-to-device-attribute{legacy-graph-export=true},"
     "tf-executor-break-up-islands," PLACE_NODES
     "inline-compiled-programs,tf-verify-for-export"},
    {"xla-bridge", "Lower the calls that XLA is to compile for a CPU or a GPU",
     "functionalize-control-flow,tf-xla-clustering-bridge,"
     "tfrt-lower-cluster-to-runtime-ops-non-tpu,tf-dialect-to-executor-v2"},
};

#define LOWER                                                                 \
  "tf-replicated-clustering-bridge-v2,tfrt-lower-cluster-to-runtime-ops-tpu," \
  "tf-move-tpu-compile-to-front"

static const char *expand(HolmContext *context, HolmArena *arena,
                          const HolmPass *options) {
  (void)context;
  return holm_arena_format(
      arena,
      "tf-set-devices{%s},functionalize-control-flow,isolate-compiled-programs,"
      "prune-loops,%s,tf-dialect-to-executor-v1",
      holm_pass_settings(options, "devices"),
      holm_pass_bool(options, "v1")
          ? "tf-replicated-clustering-bridge-v1,builtin.module(" LOWER ")"
          : LOWER);
}

static const HolmOptionDef OPTIONS[] = {
    {"devices", HOLM_OPTION_LIST, NULL,
     "A number of TPU cores on one host, or the names of all devices; by "
     "default the module's"},
    {"v1", HOLM_OPTION_BOOL, "false", "Go by way of island outlining"},
};

static const HolmPassDef PASSES[] = {
    {.name = "tpu-bridge",
     .summary = "Lower a model's TPU clusters to ops that compile and run them",
     .options = HOLM_ROWS(OPTIONS),
     .expand = expand},
};

static const char NEEDS[] =
    "pass:canonicalize pass:cse pass:functionalize-control-flow pass:inline "
    "pass:inline-calls pass:inline-compiled-programs "
    "pass:isolate-compiled-programs pass:prune-loops pass:symbol-dce "
    "pass:tf-annotate-parameter-replication "
    "pass:tf-canonicalize-compile-and-replicate-attributes "
    "pass:tf-convert-to-legacy-compile-and-replicate-attributes "
    "pass:tf-decompose-reduce-dataset pass:tf-device-cluster-outlining "
    "pass:tf-device-constant-sinking "
    "pass:tf-device-decompose-resource-ops-in-cluster "
    "pass:tf-device-mark-input-output-aliases "
    "pass:tf-drop-while-shape-invariant-in-device-cluster "
    "pass:tf-embedding-pipelining pass:tf-embedding-program-key "
    "pass:tf-embedding-sequencing pass:tf-executor-break-up-islands "
    "pass:tf-executor-graph-pruning pass:tf-executor-split-into-island-per-op "
    "pass:tf-executor-to-functional-conversion "
    "pass:tf-executor-tpu-v1-island-coarsening "
    "pass:tf-executor-tpu-v1-island-inlining "
    "pass:tf-executor-tpu-v1-island-outlining "
    "pass:tf-executor-update-control-dependencies "
    "pass:tf-extract-head-tail-outside-compilation "
    "pass:tf-extract-outside-compilation "
    "pass:tf-extract-tpu-copy-with-dynamic-shape-op "
    "pass:tf-functional-control-flow-to-regions "
    "pass:tf-functional-to-executor-conversion "
    "pass:tf-guarantee-all-funcs-one-use pass:tf-hoist-broadcast-read "
    "pass:tf-hoist-replicate-invariant-resource-writes "
    "pass:tf-launch-to-device-attribute "
    "pass:tf-mark-ops-for-outside-compilation pass:tf-merge-control-flow "
    "pass:tf-move-tpu-compile-to-front pass:tf-parallel-execute-to-islands "
    "pass:tf-region-control-flow-to-functional "
    "pass:tf-replica-id-to-device-ordinal "
    "pass:tf-replicate-invariant-op-hoisting pass:tf-replicate-to-island "
    "pass:tf-resource-device-inference pass:tf-resource-op-lifting "
    "pass:tf-rewrite-tpu-embedding-ops pass:tf-set-devices "
    "pass:tf-shape-inference pass:tf-tpu-annotate-dynamic-shape-inputs "
    "pass:tf-tpu-cleanup-cluster-attributes pass:tf-tpu-cluster-formation "
    "pass:tf-tpu-colocate-composite-resource-ops pass:tf-tpu-colocate-splits "
    "pass:tf-tpu-device-propagation pass:tf-tpu-host-computation-expansion "
    "pass:tf-tpu-merge-variables-with-execute "
    "pass:tf-tpu-partitioned-op-conversion "
    "pass:tf-tpu-reorder-replicate-partitioned-inputs "
    "pass:tf-tpu-resource-partition pass:tf-tpu-resource-read-for-write "
    "pass:tf-tpu-rewrite pass:tf-tpu-sharding-identification "
    "pass:tf-tpu-update-embedding-enqueue-op-inputs "
    "pass:tf-tpu-validate-inputs pass:tf-tpu-validate-session-inputs "
    "pass:tf-tpu-variable-runtime-reformatting pass:tf-verify-for-export "
    "pass:tf-xla-broadcast pass:tf-xla-cluster-formation pass:tf-xla-rewrite "
    "pass:tf-xla-validate-inputs pass:verify-clustering-pass "
    "pass:verify-no-outside-compilation-markers";

HOLM_PLUGIN(.name = "bridge-pipelines",
            .summary = "The pipelines of the TPU and XLA bridges",
            .needs = NEEDS, .passes = HOLM_ROWS(PASSES),
            .pipelines = HOLM_ROWS(PIPELINES));
