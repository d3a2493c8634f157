// Instruments: plugins that watch the passes of a pipeline, to check them or to
// show what they did.

#ifndef HOLM_INSTRUMENT_H_
#define HOLM_INSTRUMENT_H_

#include "holm/diagnostic.h"
#include "holm/location.h"
#include "holm/pipeline.h"

HOLM_BEGIN_DECLS

// How a job ended: its runs of a pipeline, and the reading and writing around
// them.
typedef struct HolmConclusion {
  const char *input;  // The name of the file, or NULL.
  bool ok;
  HolmNameList errors;  // As the user saw them, if the caller has kept them.
} HolmConclusion;

// An instrument. Every field but the name and `start` may be left zero. None of
// its functions may change the IR.
typedef struct HolmInstrumentDef {
  // Its flag, without dashes.
  const char *name;
  // One line for --help.
  const char *summary;
  // What to call the value of its flag in the help, such as "FILE".
  const char *value_name;
  // Begins one run of a pipeline. `value` is that of the flag, and may be
  // empty. Returns the state for the other functions, or NULL after reporting
  // an error. The arena lasts through `finish` and `conclude`.
  void *(*start)(const HolmPipeline *pipeline, HolmArena *arena, HolmOp *module,
                 HolmStr value);
  // Returns false, after reporting an error, to end the run. The analyses of
  // `pass` may be asked for at HOLM_PASS_STARTED and HOLM_PASS_VERIFIED.
  bool (*observe)(void *state, HolmPassEvent event, const HolmPass *pass,
                  HolmOp *op);
  // Receives what a pass gives to holm_pass_explain.
  void (*explain)(void *state, const HolmPass *pass, HolmLoc loc,
                  const char *message);
  // Ends the run. Unless `ok`, the module may be invalid. Returns false after
  // reporting an error.
  bool (*finish)(void *state, HolmOp *module, bool ok);
  // Sees each diagnostic between `start` and `finish`, as the context's handler
  // does, except those that an instrument makes of an explanation.
  void (*diagnose)(void *state, const HolmDiagnostic *diagnostic);
  // Follows `finish` of a job's last run. Returns false after reporting an
  // error.
  bool (*conclude)(void *state, const HolmConclusion *conclusion);
} HolmInstrumentDef;

// Adds an instrument, loading its plugin if need be. The module is then
// verified after each pass. Returns false after a diagnostic.
HOLM_API bool holm_pipeline_add_instrument(HolmPipeline *pipeline, HolmStr name,
                                           HolmStr value);

// Makes the runs from here to holm_pipeline_end_job one job. Otherwise each run
// is a job by itself.
HOLM_API void holm_pipeline_begin_job(HolmPipeline *pipeline);

// If no run began, instruments that conclude get a failed one on an empty
// module. Returns false after a diagnostic.
HOLM_API bool holm_pipeline_end_job(HolmPipeline *pipeline,
                                    const HolmConclusion *conclusion);

// Whether any instrument listens to holm_pass_explain. A pass asks before it
// works out an explanation that costs time.
HOLM_API bool holm_pass_is_explaining(const HolmPass *pass);

// Says what the pass did at `loc`, or why it did not do more.
HOLM_API void holm_pass_explain(const HolmPass *pass, HolmLoc loc,
                                const char *format, ...) HOLM_PRINTF(3);

// Whether the IR has changed since the pass started.
HOLM_API bool holm_pass_has_changed_ir(const HolmPass *pass);

HOLM_END_DECLS

#endif  // HOLM_INSTRUMENT_H_
