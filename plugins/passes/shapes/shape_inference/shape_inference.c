// Gives each value the most exact type that follows from the shape rules:
//
//   %x : tensor<8x?xf32>
//   Transpose(%x, [1, 0]) : tensor<*xf32>    =>    tensor<?x8xf32>
//
// Types flow forwards through the whole module. What is done with a list or a
// variable can then refine the op that makes it, and they flow again.

#include "plugins/passes/shapes/shape_inference/steps.h"

#define ARGUMENT_SHAPES "input-arg-shapes"
#define TYPES_REFINED "types-refined"

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmStr shapes = holm_pass_string(pass, ARGUMENT_SHAPES);
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls || (shapes.size && !specialize_arguments(arena, module, shapes)))
    return false;
  const Links *links = links_find(arena, calls, module);

  HolmArena *round = NULL;
  const Propagation *known;
  do {
    holm_arena_destroy(round);
    round = holm_arena_create();
    known = propagate(round, links);
  } while (refine_sources(round, links, known));

  bool ok = report_problems(arena, links, known, module);
  if (ok && holm_pass_is_explaining(pass))
    explain_unknowns(pass, links, known, module);
  if (ok)
    holm_pass_add_statistic(pass, TYPES_REFINED,
                            apply_types(arena, links, known));
  holm_arena_destroy(round);
  return ok;
}

static const HolmOptionDef OPTIONS[] = {
    {ARGUMENT_SHAPES, HOLM_OPTION_STRING, "",
     "The shapes of the arguments of @main, as in 1,?,3:8"},
    {"max-iterations", HOLM_OPTION_INT, "10",
     "Has no effect: inference always goes on to its end"},
    {"enable-stablehlo-propagation", HOLM_OPTION_BOOL, "false",
     "Has no effect: Holm does not read StableHLO"},
};

static const HolmStatisticDef STATISTICS[] = {
    {TYPES_REFINED, "Values whose types became more exact"}};

HOLM_PASS_PLUGIN(.name = "tf-shape-inference",
                 .summary = "Infer the shapes of all values",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf analysis:" HOLM_CALLS,
                 .liberties = HOLM_LIBERTY_REFINES_TYPES |
                              HOLM_LIBERTY_REPLACES_VALUES,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
