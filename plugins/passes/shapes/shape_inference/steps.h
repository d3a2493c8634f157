// The steps of shape inference around the propagation itself.

#ifndef HOLM_PLUGINS_PASSES_SHAPES_SHAPE_INFERENCE_STEPS_H_
#define HOLM_PLUGINS_PASSES_SHAPES_SHAPE_INFERENCE_STEPS_H_

#include "plugins/passes/shapes/lib/propagation.h"

// Gives the arguments of @main the shapes in `text`, as in "1,?,3:8". Returns
// false after an error.
bool specialize_arguments(HolmArena *arena, HolmOp *module, HolmStr text);

// Refines the types of the ops that make lists, variables and restored tensors,
// from what is done with those. Returns whether any has changed.
bool refine_sources(HolmArena *arena, const Links *links,
                    const Propagation *known);

// Gives each value the type that was found, and each function the type of its
// body. A user that needs the old type gets a cast. Returns how many values
// have changed.
size_t apply_types(HolmArena *arena, const Links *links,
                   const Propagation *known);

// Reports each op that is sure to run and cannot, and returns false if there is
// one. Also says what callers cost a function in precision.
bool report_problems(HolmArena *arena, const Links *links,
                     const Propagation *known, HolmOp *module);

// Says where each unknown shape starts.
void explain_unknowns(const HolmPass *pass, const Links *links,
                      const Propagation *known, HolmOp *module);

#endif  // HOLM_PLUGINS_PASSES_SHAPES_SHAPE_INFERENCE_STEPS_H_
