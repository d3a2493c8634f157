// A pass in a pipeline, and the pipeline's layout.

#ifndef HOLM_CORE_PASS_PASS_H_
#define HOLM_CORE_PASS_PASS_H_

#include "core/ir/context.h"
#include "core/support/pool.h"
#include "holm/instrument.h"
#include "holm/pipeline.h"

HOLM_BEGIN_DECLS

// The ops that lead from the module to where a pass runs, innermost first. The
// module itself is NULL.
typedef struct HolmAnchor {
  const struct HolmAnchor *outer;
  const char *op_name;
} HolmAnchor;

// In place of an op's name, this stands for every isolated op.
#define HOLM_ANY_ANCHOR "any"

struct HolmPass {
  HolmPipeline *pipeline;
  const HolmPassDef *def;
  const HolmAnchor *anchor;
  const HolmAttr **options;  // In the order of their definitions.
  const char *options_text;  // Those that were given, fit to stand in braces.
  uint64_t *statistics;      // Atomic.
  uint64_t first_epoch;      // The context's, when it last started.
  bool is_inner;             // A step of a named pipeline, and not its last.
  bool repeats;              // Atomic.
};

struct HolmAnalyses {
  HolmOp *module;
  HolmArena *arena;
  HolmMap *results;  // By definition. NULL until the first is asked for.
};

typedef struct HolmObserver {
  HolmPassObserver notify;
  void *user;
  bool is_coarse;
} HolmObserver;

typedef struct HolmInstrument {
  const HolmInstrumentDef *def;
  HolmStr value;
  HolmArena *arena;  // These two are NULL between jobs.
  void *state;
} HolmInstrument;

struct HolmPipeline {
  HolmContext *context;
  HolmArena *arena;                      // Holds this struct.
  HolmArena *scratch[HOLM_MAX_THREADS];  // Of the running pass, by worker.
  HOLM_LIST(HolmPass *) passes;
  HOLM_LIST(HolmObserver) observers;
  bool is_in_job;
  HOLM_LIST(HolmInstrument) instruments;
  HolmAnalyses analyses;
  bool verifies_each;
  // The context's own handler, while the instruments stand in front of it.
  HolmDiagnosticHandler handler;
  void *handler_user;
  bool is_explaining;
};

// Sets the options of a pass to their defaults, and then as `text` says.
bool holm_pass_read_options(HolmPass *pass, HolmStr text);

// The length of the start of `text` that comes before any of `stops`, not
// counting those in quotes or braces. SIZE_MAX if a quote or brace is not
// closed.
size_t holm_pipeline_span(HolmStr text, const char *stops);

// Runs a pass on one op, and holds it to its side of the contract.
bool holm_pass_call(HolmPass *pass, HolmOp *op);

// Whether a pass can run on all of `targets` at once, and that would pay.
bool holm_pass_can_fork(const HolmPass *pass, HolmOpList targets);
bool holm_pass_run_forked(HolmPass *pass, HolmOpList targets);

void holm_analyses_clear(HolmAnalyses *analyses);

// Each of these returns false if an instrument ends the run. The second also
// tells the observers, and the third follows the first even if that fails.
bool holm_instruments_start(HolmPipeline *pipeline, HolmOp *module);
bool holm_instruments_notify(const HolmPass *pass, HolmPassEvent event,
                             HolmOp *op);
// Frees what the instruments keep of the latest run.
void holm_instruments_release(HolmPipeline *pipeline);

bool holm_instruments_finish(HolmPipeline *pipeline, HolmOp *module, bool ok);

HOLM_END_DECLS

#endif  // HOLM_CORE_PASS_PASS_H_
