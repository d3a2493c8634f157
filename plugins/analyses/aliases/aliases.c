// Finds what each handle can name, in two sweeps over the call graph. The first
// goes from callees to callers, and finds each handle's origins in its own
// function. The second goes back, and finds what the arguments among those
// origins stand for. Neither repeats, so the time is linear.

#include "holm/dialects/func.h"
#include "plugins/analyses/aliases/arguments.h"

typedef struct Analysis {
  HolmAliases interface;  // First, so that the public handle leads here.
  Origins origins;
} Analysis;

static HolmResourceSet origins(const HolmAliases *aliases,
                               const HolmValue *handle) {
  const Origins *all = &((const Analysis *)aliases)->origins;
  const Set *set = origins_of(all, handle);
  return (set ? set : &all->sets->unknown)->members;
}

static HolmResourceSet resources(const HolmAliases *aliases,
                                 const HolmValue *handle) {
  const Origins *all = &((const Analysis *)aliases)->origins;
  Set *set = origins_of(all, handle);
  return (set ? set_resolve(all->sets, set) : &all->sets->unknown)->members;
}

static void settle_group(Arguments *arguments, HolmCallGroup group,
                         HolmOpList passers) {
  for (size_t i = 0; i < group.members.size; i++) {
    if (holm_op_is(group.members.data[i], HOLM_FUNC))
      arguments_settle_function(arguments, group.members.data[i],
                                group.is_recursive);
  }
  while (passers.size) arguments_add_passer(arguments, HOLM_POP(&passers));
}

static const void *compute(HolmAnalyses *analyses, HolmArena *arena,
                           HolmOp *module) {
  (void)module;
  const HolmCalls *calls = holm_calls_get(analyses);
  if (!calls) return NULL;
  Analysis *analysis = HOLM_NEW(arena, Analysis, 1);
  Sets *sets = sets_create(arena);
  analysis->origins = origins_create(sets, calls);

  HolmOpList *passers = HOLM_NEW(arena, HolmOpList, calls->num_groups);
  for (size_t i = 0; i < calls->num_groups; i++) {
    HolmOpList members = calls->groups[i].members;
    for (size_t j = 0; j < members.size; j++)
      origins_add_member(&analysis->origins, members.data[j], &passers[i]);
  }
  allocations_finish(analysis->origins.allocations);

  Arguments *arguments = arguments_create(&analysis->origins);
  for (size_t i = calls->num_groups; i--;)
    settle_group(arguments, calls->groups[i], passers[i]);
  analysis->interface = (HolmAliases){sizeof(HolmAliases), sets->num_resources,
                                      resources, origins};
  return analysis;
}

static const HolmAnalysisDef ANALYSES[] = {{HOLM_ALIASES, compute}};

HOLM_PLUGIN(.name = "aliases",
            .summary = "Which resources each handle can name",
            .needs = "analysis:" HOLM_CALLS, .analyses = HOLM_ROWS(ANALYSES));
