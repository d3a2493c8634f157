#include "plugins/analyses/aliases/sets.h"

// Each use of a handle costs the size of its set.
enum { MAX_MEMBERS = 128 };

Sets *sets_create(HolmArena *arena) {
  Sets *sets = HOLM_NEW(arena, Sets, 1);
  sets->arena = arena;
  sets->unknown.members.is_unknown = true;
  return sets;
}

static Set *set_create(Sets *sets, const HolmResource *const *members,
                       size_t size, bool is_unknown) {
  const HolmResource **data = HOLM_NEW(sets->arena, const HolmResource *, size);
  for (size_t i = 0; i < size; i++) data[i] = members[i];
  Set *set = HOLM_NEW(sets->arena, Set, 1);
  set->members = (HolmResourceSet){data, size, is_unknown};
  return set;
}

Resource *resource_create(Sets *sets, HolmResourceKind kind, HolmStr name,
                          HolmLoc loc) {
  Resource *resource = HOLM_NEW(sets->arena, Resource, 1);
  resource->interface = (HolmResource){kind, sets->num_resources++, name, loc};
  const HolmResource *member = &resource->interface;
  resource->alone = set_create(sets, &member, 1, false);
  resource->meaning =
      kind == HOLM_RESOURCE_ARGUMENT ? &sets->unknown : resource->alone;
  return resource;
}

typedef struct Union {
  const HolmResource *members[MAX_MEMBERS];
  size_t size;
  bool is_unknown;
} Union;

static void union_start(Sets *sets, Union *all) {
  sets->num_unions++;
  all->size = 0;
  all->is_unknown = false;
}

static void union_add(const Sets *sets, Union *all, const Set *set) {
  all->is_unknown |= set->members.is_unknown;
  for (size_t i = 0; i < set->members.size; i++) {
    Resource *member = set_member(set, i);
    if (member->last_union == sets->num_unions) continue;
    member->last_union = sets->num_unions;
    if (all->size < MAX_MEMBERS) {
      all->members[all->size++] = &member->interface;
    } else {
      all->is_unknown = true;
    }
  }
}

Set *set_union(Sets *sets, Set *a, Set *b) {
  if (!a || !b || a == b) return a ? a : b;
  Union all;
  union_start(sets, &all);
  union_add(sets, &all, a);
  union_add(sets, &all, b);
  if (all.size == a->members.size && all.is_unknown == a->members.is_unknown)
    return a;
  return set_create(sets, all.members, all.size, all.is_unknown);
}

Set *set_resolve(Sets *sets, Set *set) {
  if (set->resolved) return set->resolved;
  if (set->members.size == 1 && !set->members.is_unknown)
    return set->resolved = set_member(set, 0)->meaning;
  Union all;
  union_start(sets, &all);
  all.is_unknown = set->members.is_unknown;
  for (size_t i = 0; i < set->members.size; i++)
    union_add(sets, &all, set_member(set, i)->meaning);
  set->resolved = set_create(sets, all.members, all.size, all.is_unknown);
  return set->resolved;
}
