// A dialect with a loop of its own, which runs its body a number of times:
//
//   %r = "toy.repeat"(%count, %start) ({
//   ^bb0(%round: tensor<i32>, %x: tensor<f32>):
//     "toy.yield"(%next)
//   })
//
// One row tells every pass how values flow through it.

#include "holm/interfaces/control_flow.h"

static const HolmOpDef OPS[] = {
    {.name = "toy.repeat",
     .operands = "count inputs*",
     .results = "outputs*",
     .regions = "body",
     .terminator = "toy.yield",
     .traits = HOLM_TRAIT_SINGLE_BLOCK | HOLM_TRAIT_TRANSPARENT},
    {.name = "toy.yield",
     .operands = "values*",
     .effects = "none",
     .traits = HOLM_TRAIT_TERMINATOR},
};

static const HolmControlFlow CONTROL_FLOW[] = {
    {.ops = "repeat",
     .kind = HOLM_FLOW_LOOP,
     .num_leading = 1,
     .num_own_args = 1,
     .per_input = "labels"},
};

static const HolmDialectDef DIALECTS[] = {
    {.name = "toy", .ops = HOLM_ROWS(OPS)}};

static const HolmInterfaceDef INTERFACES[] = {
    HOLM_CONTROL_FLOW_DEF("toy", CONTROL_FLOW)};

HOLM_PLUGIN(.summary = "A counted loop", .dialects = HOLM_ROWS(DIALECTS),
            .interfaces = HOLM_ROWS(INTERFACES));
