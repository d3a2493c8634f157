// Brings a module into the form that a GraphDef has, by running the passes that
// it needs on a copy.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/pipeline.h"
#include "holm/sdk/outlined.h"
#include "plugins/formats/graphdef/export/export.h"

#define BREAK_UP "tf-executor-break-up-islands"

// In the order that they are taken in.
typedef enum Stage {
  INLINE,
  TO_FUNCTIONAL,
  TO_EXECUTOR,
  REPLICATE,
  PARALLEL_EXECUTE,
  LAUNCH,
  SPLIT,
  NO_STAGE,
} Stage;

static const char *const PASSES[NO_STAGE] = {
    [INLINE] = "tf-executor-tpu-v1-island-inlining",
    [TO_FUNCTIONAL] = "tf-region-control-flow-to-functional",
    [TO_EXECUTOR] =
        "tf-prepare-for-export,tf-functional-to-executor-conversion",
    [REPLICATE] = BREAK_UP ",tf-replicate-to-island",
    [PARALLEL_EXECUTE] = BREAK_UP ",tf-parallel-execute-to-islands",
    [LAUNCH] = "tf-launch-to-device-attribute",
    [SPLIT] = BREAK_UP,
};

static bool is_nodes(const HolmOp *func) {
  return !holm_func_body(func) || (holm_tf_executor_graph_of(func) &&
                                   !holm_op_attr(func, HOLM_TF_EDGES_ATTR));
}

static bool is_node(const HolmOp *island) {
  return holm_tf_executor_wrapped_op(island) ||
         !holm_op_prev(holm_tf_executor_terminator(island));
}

static Stage stage_for(const HolmOp *op) {
  HolmStr dialect = holm_op_dialect(op);
  if (holm_str_is(dialect, "tf")) {
    if (holm_op_num_regions(op)) return TO_FUNCTIONAL;
    return holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR) ||
                   !holm_op_attr(op, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR)
               ? NO_STAGE
               : SPLIT;
  }
  if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND))
    return is_node(op) ? NO_STAGE : SPLIT;
  if (holm_op_is(op, HOLM_FUNC)) return is_nodes(op) ? NO_STAGE : SPLIT;
  if (holm_op_is(op, HOLM_MODULE)) {
    return holm_str_is(holm_attr_as_str(holm_symbol_name(op)),
                       HOLM_OUTLINED_MODULE)
               ? INLINE
               : NO_STAGE;
  }
  if (holm_op_is(op, HOLM_TF_DEVICE_REPLICATE)) return REPLICATE;
  if (holm_op_is(op, HOLM_TF_DEVICE_PARALLEL_EXECUTE)) return PARALLEL_EXECUTE;
  if (holm_op_is(op, HOLM_TF_DEVICE_LAUNCH)) return LAUNCH;
  return holm_op_is(op, HOLM_FUNC_CALL) || holm_str_is(dialect, "arith")
             ? SPLIT
             : NO_STAGE;
}

// Returns whether any is needed.
static bool find_stages(const HolmOp *module, bool *is_needed) {
  HOLM_WALK (op, (HolmOp *)module) is_needed[stage_for(op)] = true;
  for (Stage stage = INLINE; stage < NO_STAGE; stage++) {
    if (is_needed[stage])
      return is_needed[TO_EXECUTOR] = is_needed[SPLIT] = true;
  }
  return false;
}

HolmOp *graphdef_lower(const HolmOp *module) {
  bool is_needed[NO_STAGE + 1] = {0};
  if (!find_stages(module, is_needed)) return (HolmOp *)module;
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(module));
  holm_pipeline_set_verify_each(pipeline, false);
  bool ok = true;
  for (Stage stage = INLINE; ok && stage < NO_STAGE; stage++) {
    if (is_needed[stage])
      ok = holm_pipeline_parse(pipeline, holm_str(PASSES[stage]));
  }
  HolmOp *copy = ok ? holm_op_clone(module, NULL) : NULL;
  if (copy && !holm_pipeline_run(pipeline, copy)) {
    holm_op_erase(copy);
    copy = NULL;
  }
  holm_pipeline_destroy(pipeline);
  return copy;
}
