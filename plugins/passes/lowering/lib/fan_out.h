// Replacing an island around a replicate or a parallel_execute with one island
// for each branch, that is, each replica or region. The tf and tf_executor
// dialects must be among the caller's needs.

#ifndef HOLM_PLUGINS_PASSES_LOWERING_LIB_FAN_OUT_H_
#define HOLM_PLUGINS_PASSES_LOWERING_LIB_FAN_OUT_H_

#include "holm/plugin.h"
#include "holm/sdk/indices.h"

// The option that fan_out_create reads, and its row for a pass's options.
#define FAN_OUT_LEGACY "legacy-graph-export"
#define FAN_OUT_LEGACY_OPTION                                               \
  {                                                                         \
    FAN_OUT_LEGACY, HOLM_OPTION_BOOL, "true",                               \
        "Keep each branch in one island; with false, tag its ops and give " \
        "each an island"                                                    \
  }

// The state for all such replacements in one function.
typedef struct FanOut {
  HolmArena *arena;
  bool is_legacy;
  char letter;  // What the names of groups start with.
  HolmIndices
      taken_groups;  // Those that the function had, from the next one up.
  uint32_t next_group;
  HolmOpList branches;  // The new islands for the one being replaced.
} FanOut;

// Returns the state for `func`, whose new groups are named `letter` and a
// number.
FanOut fan_out_create(HolmPass *pass, HolmOp *func, char letter);

// Adds the next branch just before `island`, with its control operands, and
// with outputs of `types`. Returns the branch's yield, which is at `yield_loc`.
// The caller puts ops before it, and gives it its operands.
HolmOp *fan_out_add_branch(FanOut *fan_out, HolmOp *island, HolmTypeList types,
                           HolmLoc yield_loc);

// Replaces the outputs of `island` with `outputs`, and its control with an
// island that waits for all branches, and erases it. In legacy mode the fetch
// then waits for each branch that nothing uses. Otherwise the ops of each
// branch are tagged with its name, and get an island each. Returns false after
// an error.
bool fan_out_finish(FanOut *fan_out, HolmOp *island, HolmValueList outputs);

#endif  // HOLM_PLUGINS_PASSES_LOWERING_LIB_FAN_OUT_H_
