// What the tools ask of a pipeline. Others watch one with an instrument.

#ifndef HOLM_CORE_PASS_PIPELINE_H_
#define HOLM_CORE_PASS_PIPELINE_H_

#include "holm/pipeline.h"

HOLM_BEGIN_DECLS

// The passes with their options, as text for holm_pipeline_parse. A named
// pipeline is spelled out.
const char *holm_pipeline_text(HolmArena *arena, const HolmPipeline *pipeline);

// Watches a pipeline run. It must not change the IR.
typedef void (*HolmPassObserver)(void *user, HolmPassEvent event,
                                 const HolmPass *pass, const HolmOp *op);

void holm_pipeline_add_observer(HolmPipeline *pipeline,
                                HolmPassObserver observer, void *user);

HOLM_END_DECLS

#endif  // HOLM_CORE_PASS_PIPELINE_H_
