// The side-effect analysis: what running an op can read and write, counting its
// regions and all that it calls, and which ops must therefore wait for which.

#ifndef HOLM_ANALYSES_EFFECTS_H_
#define HOLM_ANALYSES_EFFECTS_H_

#include "holm/analyses/aliases.h"
#include "holm/plugin.h"

// The name of the analysis.
#define HOLM_EFFECTS "effects.v1"

// The name of the same analysis for ops that TensorFlow Lite will run. It knows
// variable tensors, and that an unknown op reaches only the handles it takes.
#define HOLM_LITE_EFFECTS "lite-effects.v1"

// The name of an analysis that looks at one op at a time, when it is asked, and
// so needs no walk of the module. It says how far an op goes with each handle,
// and must not decide what may move: it leaves out callees, and takes each
// handle for a resource of its own, which its aliases make when first asked.
#define HOLM_LOCAL_EFFECTS "local-effects.v1"

// How far an op goes with a resource. Each level includes those before it.
typedef enum HolmAccessLevel {
  HOLM_ACCESS_NONE,
  HOLM_ACCESS_OPEN,  // It gives a handle, which orders nothing.
  HOLM_ACCESS_READ,
  HOLM_ACCESS_WRITE,
} HolmAccessLevel;

// What an op does to one resource.
typedef struct HolmAccess {
  const HolmResource *resource;  // NULL if it can be any.
  // What the op can really do.
  HolmAccessLevel actual;
  // What TensorFlow's graphs take it to do. For example, a call is taken to
  // write each handle that it is passed, and a fetch to write everything.
  HolmAccessLevel customary;
} HolmAccess;

// What an op can do. A zeroed one is that of a pure op.
typedef struct HolmFootprint {
  const HolmAccess *accesses;  // No resource is repeated.
  size_t num_accesses;
  HolmAccessLevel level;  // The highest actual one.
  bool must_execute;
} HolmFootprint;

// Which levels order the ops of a sequence.
typedef enum HolmOrdering {
  // The actual ones. All state that no handle names counts as one resource.
  // This is for deciding what may move.
  HOLM_ORDER_ACTUAL,
  // The customary ones. This gives the control edges that TensorFlow does.
  HOLM_ORDER_CUSTOMARY,
} HolmOrdering;

// Ops in the order in which they are meant to run, such as those of a block.
typedef struct HolmSequence HolmSequence;

// The result of the analysis.
typedef struct HolmEffects {
  size_t size;
  // The footprint of an op, which lasts as long as the analysis. An op that was
  // made after the analysis and has regions or callees may do anything.
  HolmFootprint (*footprint)(const struct HolmEffects *effects,
                             const HolmOp *op);
  // Returns an empty sequence.
  HolmSequence *(*sequence)(const struct HolmEffects *effects, HolmArena *arena,
                            HolmOrdering ordering);
  // Adds an op, and returns earlier ones that it must wait for, in order. Any
  // two ops that conflict are joined by a path of such edges; across a fork or
  // a join, data edges count too, and a read may be left out that nothing
  // looks at, or that its `_parallel_execution_ids` put in another branch. The
  // list lasts until the next call.
  HolmOpList (*append)(HolmSequence *sequence, HolmOp *op);
  // These start the first of some branches, start the next, and end the last.
  // Ops in different branches do not wait for each other. Forks can be nested.
  void (*fork)(HolmSequence *sequence);
  void (*next_branch)(HolmSequence *sequence);
  void (*join)(HolmSequence *sequence);
  // Which of the resources in its footprints each handle can name.
  const HolmAliases *aliases;
} HolmEffects;

// Returns the analysis of the module, or NULL after a diagnostic.
static inline const HolmEffects *holm_effects_get(HolmAnalyses *analyses) {
  return (const HolmEffects *)holm_analyses_get(analyses, HOLM_EFFECTS);
}

// The same, for ops that TensorFlow Lite will run.
static inline const HolmEffects *holm_lite_effects_get(HolmAnalyses *analyses) {
  return (const HolmEffects *)holm_analyses_get(analyses, HOLM_LITE_EFFECTS);
}

// The footprint of an op.
static inline HolmFootprint holm_effects_of(const HolmEffects *effects,
                                            const HolmOp *op) {
  return effects->footprint(effects, op);
}

// Whether `op` may be erased if its results are unused.
static inline bool holm_effects_is_removable(const HolmEffects *effects,
                                             const HolmOp *op) {
  HolmFootprint footprint = holm_effects_of(effects, op);
  return footprint.level != HOLM_ACCESS_WRITE && !footprint.must_execute;
}

// Whether it can matter when `op` runs.
static inline bool holm_effects_is_ordered(const HolmEffects *effects,
                                           const HolmOp *op) {
  return holm_effects_of(effects, op).level >= HOLM_ACCESS_READ;
}

#endif  // HOLM_ANALYSES_EFFECTS_H_
