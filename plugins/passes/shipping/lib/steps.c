#include "plugins/passes/shipping/lib/steps.h"

#include "holm/pipeline.h"

bool steps_run(HolmOp *module, const char *passes) {
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(module));
  holm_pipeline_set_verify_each(pipeline, false);
  bool ok = holm_pipeline_parse(pipeline, holm_str(passes)) &&
            holm_pipeline_run(pipeline, module);
  holm_pipeline_destroy(pipeline);
  return ok;
}
