#include "plugins/analyses/effects/summary.h"

Draft draft_create(HolmArena *arena, const HolmAliases *aliases) {
  size_t count = aliases->num_resources;
  return (Draft){.arena = arena,
                 .aliases = aliases,
                 .positions = {HOLM_NEW(arena, uint32_t, count), count, count}};
}

const HolmResource *draft_new_resource(Draft *draft, HolmResourceKind kind,
                                       HolmStr name, HolmLoc loc) {
  HolmResource *resource = HOLM_NEW(draft->arena, HolmResource, 1);
  *resource = (HolmResource){kind, (uint32_t)draft->positions.size, name, loc};
  HOLM_PUSH(draft->arena, &draft->positions, 0);
  return resource;
}

static void raise_levels(HolmAccess *access, HolmAccess more) {
  if (more.actual > access->actual) access->actual = more.actual;
  if (more.customary > access->customary) access->customary = more.customary;
}

void draft_add(Draft *draft, HolmAccess access) {
  if (!access.resource) {
    raise_levels(&draft->any, access);
    return;
  }
  uint32_t *position = &draft->positions.data[access.resource->number];
  if (*position) {
    raise_levels(&draft->accesses.data[*position - 1], access);
  } else if (access.actual || access.customary) {
    HOLM_PUSH(draft->arena, &draft->accesses, access);
    *position = (uint32_t)draft->accesses.size;
  }
}

void draft_add_handle(Draft *draft, const HolmValue *handle,
                      HolmAccessLevel actual, HolmAccessLevel customary) {
  HolmResourceSet set = draft->aliases->resources(draft->aliases, handle);
  if (set.is_unknown) {
    draft_add(draft, (HolmAccess){NULL, actual, customary});
    return;
  }
  for (size_t i = 0; i < set.size; i++)
    draft_add(draft, (HolmAccess){set.data[i], actual, customary});
}

void draft_add_summary(Draft *draft, const Summary *summary) {
  for (size_t i = 0; i < summary->size; i++)
    draft_add(draft, summary->accesses[i]);
  draft->flags |= summary->flags;
  if (summary->height > draft->height) draft->height = summary->height;
}

HolmAccess draft_find(const Draft *draft, const HolmResource *resource) {
  uint32_t position = draft->positions.data[resource->number];
  return position ? draft->accesses.data[position - 1]
                  : (HolmAccess){.resource = resource};
}

static void drop_custom(HolmAccess *access) {
  if (access->customary > access->actual) access->customary = access->actual;
}

void draft_drop_customary(Draft *draft) {
  drop_custom(&draft->any);
  for (size_t i = 0; i < draft->accesses.size; i++)
    drop_custom(&draft->accesses.data[i]);
}

static void clear_accesses(Draft *draft) {
  while (draft->accesses.size)
    draft->positions.data[HOLM_POP(&draft->accesses).resource->number] = 0;
}

void draft_widen(Draft *draft) {
  for (size_t i = 0; i < draft->accesses.size; i++)
    raise_levels(&draft->any, draft->accesses.data[i]);
  clear_accesses(draft);
  draft->height = 0;
}

static void keep(Summary *summary, HolmAccess *accesses, HolmAccess access) {
  if (!access.actual && !access.customary) return;
  accesses[summary->size++] = access;
  if (access.actual > summary->level) summary->level = (uint8_t)access.actual;
}

Summary draft_finish(Draft *draft) {
  Summary summary = {
      .flags = draft->flags, .height = draft->height, .is_known = true};
  size_t count =
      draft->accesses.size + (draft->any.actual || draft->any.customary);
  draft->flags = draft->height = 0;
  if (!count) return summary;

  HolmAccess *accesses = HOLM_NEW(draft->arena, HolmAccess, count);
  summary.accesses = accesses;
  keep(&summary, accesses, draft->any);
  for (size_t i = 0; i < draft->accesses.size; i++)
    keep(&summary, accesses, draft->accesses.data[i]);
  clear_accesses(draft);
  draft->any = (HolmAccess){0};
  return summary;
}
