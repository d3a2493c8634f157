// Pipelines: passes in order, each with its options.

#ifndef HOLM_PIPELINE_H_
#define HOLM_PIPELINE_H_

#include "holm/base.h"
#include "holm/pass.h"

HOLM_BEGIN_DECLS

// A pipeline that runs on a module.
typedef struct HolmPipeline HolmPipeline;

// A pipeline that a plugin offers under a name.
typedef struct HolmPipelineDef {
  // Its flag, without dashes.
  const char *name;
  // One line for --help.
  const char *summary;
  // Its passes, as holm_pipeline_parse reads them.
  const char *passes;
} HolmPipelineDef;

// Returns an empty pipeline. The caller destroys it, before the context.
HOLM_API HolmPipeline *holm_pipeline_create(HolmContext *context);

// Frees a pipeline. Accepts NULL.
HOLM_API void holm_pipeline_destroy(HolmPipeline *pipeline);

// Appends a pass or a named pipeline, loading its plugin if need be. `options`
// is as in "name=value other=value". A pass for another op than a module runs
// on each such op directly in the module. Returns false after a diagnostic.
HOLM_API bool holm_pipeline_add(HolmPipeline *pipeline, HolmStr name,
                                HolmStr options);

// Appends passes given as text, as in "a,func.func(b{name=value},c)". All of it
// may stand in "builtin.module(...)". Returns false after a diagnostic.
HOLM_API bool holm_pipeline_parse(HolmPipeline *pipeline, HolmStr text);

// Sets whether the module is verified after each pass, as it is at first, or
// only after the last.
HOLM_API void holm_pipeline_set_verify_each(HolmPipeline *pipeline, bool each);

// Runs the passes on a module that verifies. Each pass finishes with all its
// ops before the next starts. Returns false after a diagnostic; the module may
// then be half changed, and is fit only to be erased.
HOLM_API bool holm_pipeline_run(HolmPipeline *pipeline, HolmOp *module);

// The moments in a pass's run, in order.
typedef enum HolmPassEvent {
  HOLM_PASS_STARTED,    // The op is the module.
  HOLM_PASS_BEFORE_OP,  // Once for each op that the pass runs on.
  HOLM_PASS_AFTER_OP,
  HOLM_PASS_FINISHED,  // The op is the module.
  HOLM_PASS_VERIFIED,  // The same, once any verification has passed.
  HOLM_PASS_FAILED,    // Ends the run at any point. The module may be invalid.
} HolmPassEvent;

// The number of passes in a pipeline.
HOLM_API size_t holm_pipeline_num_passes(const HolmPipeline *pipeline);

// One of its passes, in the order in which they run.
HOLM_API const HolmPass *holm_pipeline_pass(const HolmPipeline *pipeline,
                                            size_t index);

// The definition of a pass. Its rows have at least the fields of these headers;
// step through them with holm_rows_at.
HOLM_API const HolmPassDef *holm_pass_def(const HolmPass *pass);

// The total so far of one of the statistics in a pass's definition.
HOLM_API uint64_t holm_pass_statistic(const HolmPass *pass, size_t index);

// The passes with their options, as text for holm_pipeline_parse. A named
// pipeline is expanded.
HOLM_API const char *holm_pipeline_text(HolmArena *arena,
                                        const HolmPipeline *pipeline);

// Watches a pipeline run. It must not change the IR.
typedef void (*HolmPassObserver)(void *user, HolmPassEvent event,
                                 const HolmPass *pass, const HolmOp *op);

// Adds an observer, which is the closest to each pass: instruments run outside
// it. Unlike one of those, it makes no verification due.
HOLM_API void holm_pipeline_add_observer(HolmPipeline *pipeline,
                                         HolmPassObserver observer, void *user);

// An ordinary observer keeps each pass to one thread. This kind does not, and
// is not told of each op while a pass runs on several at once.
HOLM_API void holm_pipeline_add_coarse_observer(HolmPipeline *pipeline,
                                                HolmPassObserver observer,
                                                void *user);

// The op that a pass is running on in this thread, or NULL. A handler of
// crashes may ask.
HOLM_API const HolmOp *holm_context_anchor(HolmContext *context);

HOLM_END_DECLS

#endif  // HOLM_PIPELINE_H_
