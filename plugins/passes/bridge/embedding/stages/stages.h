// Cutting the body of a training loop with embeddings into stages, each a
// function with a TPU program of its own.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_EMBEDDING_STAGES_STAGES_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_EMBEDDING_STAGES_STAGES_H_

#include "plugins/passes/bridge/lib/ops.h"

typedef enum Stage {
  STAGE_HOST,
  STAGE_FORWARD,   // The lookups.
  STAGE_DENSE,     // The rest of the model.
  STAGE_BACKWARD,  // The updates of the tables.
  NUM_STAGES,
} Stage;

typedef struct Step {
  HolmPass *pass;
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmOp *loop;
  HolmOp *body;  // The function.
  HolmOp *metadata;
  HolmOp *status;  // May be NULL.
  HolmTable *stages;
  HolmOp *calls[NUM_STAGES];  // All that the body holds once it is cut.
} Step;

// Whether an op of `func` is marked as a part of a stage.
bool has_stages(const HolmOp *func);

// Checks such a function and its loop, and gives each op a stage. Returns false
// after an error.
bool step_read(HolmPass *pass, HolmSymbols *symbols, HolmOp *func, Step *step);

Stage *stage_of(const Step *step, const HolmOp *op);

// Cuts it into functions with the given names.
void step_cut(Step *step, const char *const names[NUM_STAGES]);

// Moves `ops` to a new function, and returns its call just before `anchor`.
HolmOp *outline_ops(const Step *step, HolmOpList ops, HolmOp *anchor,
                    const char *name);

// Replaces the loop of a step that is cut with one in which the stages of
// neighbouring rounds overlap. Returns why it cannot, or NULL if it can.
const char *pipelining_obstacle(const Step *step);
void step_pipeline(const Step *step);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_EMBEDDING_STAGES_STAGES_H_
