// The effects analysis: what running an op can read and write, counting its
// regions and all that it calls.
//
// State is divided into 64 cells. Each variable or table belongs to one, and
// several may share it. So two ops whose footprints do not conflict can be
// swapped, while a conflict is only a possibility.

#ifndef HOLM_ANALYSES_EFFECTS_H_
#define HOLM_ANALYSES_EFFECTS_H_

#include "holm/plugin.h"

// The name of the analysis.
#define HOLM_EFFECTS "effects.v1"

// The number of cells.
#define HOLM_NUM_CELLS 64

// The cell for all state that no handle names: files, random numbers, other
// devices.
#define HOLM_CELL_WORLD (UINT64_C(1) << (HOLM_NUM_CELLS - 1))

// What an op can do. A zeroed one is that of a pure op.
typedef struct HolmFootprint {
  uint64_t reads;  // A bit for each cell.
  uint64_t writes;
  bool must_execute;
} HolmFootprint;

// The result of the analysis.
typedef struct HolmEffects {
  size_t size;
  // The footprint of an op. One that was made after the analysis and has
  // regions or callees may do anything.
  HolmFootprint (*footprint)(const struct HolmEffects *effects,
                             const HolmOp *op);
} HolmEffects;

// Returns the analysis of the pass's module, or NULL after a diagnostic.
static inline const HolmEffects *holm_effects_get(const HolmPass *pass) {
  return (const HolmEffects *)holm_analyses_get(holm_pass_analyses(pass),
                                                HOLM_EFFECTS);
}

// The footprint of an op.
static inline HolmFootprint holm_effects_of(const HolmEffects *effects,
                                            const HolmOp *op) {
  return effects->footprint(effects, op);
}

// Whether it can matter when the op runs.
static inline bool holm_footprint_is_ordered(HolmFootprint footprint) {
  return (footprint.reads | footprint.writes) != 0;
}

// Whether the op may be erased if its results are unused.
static inline bool holm_footprint_is_removable(HolmFootprint footprint) {
  return !footprint.writes && !footprint.must_execute;
}

// Whether `op` may be erased if its results are unused.
static inline bool holm_effects_is_removable(const HolmEffects *effects,
                                             const HolmOp *op) {
  return holm_footprint_is_removable(holm_effects_of(effects, op));
}

// Whether it can matter when `op` runs.
static inline bool holm_effects_is_ordered(const HolmEffects *effects,
                                           const HolmOp *op) {
  return holm_footprint_is_ordered(holm_effects_of(effects, op));
}

#endif  // HOLM_ANALYSES_EFFECTS_H_
