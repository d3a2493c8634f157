// Resources, and the immutable sets of them that handles have.

#ifndef HOLM_PLUGINS_ANALYSES_ALIASES_SETS_H_
#define HOLM_PLUGINS_ANALYSES_ALIASES_SETS_H_

#include "holm/analyses/aliases.h"

typedef struct Set {
  // An unknown set keeps the members that are known, as they show when two
  // arguments are given the same handle.
  HolmResourceSet members;
  struct Set *resolved;  // What set_resolve gave.
} Set;

typedef struct Resource {
  HolmResource interface;  // First, so that the public handle leads here.
  Set *alone;              // The set of nothing else.
  Set *meaning;  // What it stands for. At first itself, or unknown for an
                 // argument.
  bool is_opened_by_callee;
  size_t last_union;  // The last union that took it in.
} Resource;

typedef struct Sets {
  HolmArena *arena;
  Set unknown;
  uint32_t num_resources;
  size_t num_unions;
} Sets;

Sets *sets_create(HolmArena *arena);

Resource *resource_create(Sets *sets, HolmResourceKind kind, HolmStr name,
                          HolmLoc loc);

static inline Resource *set_member(const Set *set, size_t index) {
  return (Resource *)set->members.data[index];
}

// Either set may be NULL, which is empty. A union that grows too large to be
// worth its time is unknown.
Set *set_union(Sets *sets, Set *a, Set *b);

// Returns `set` with each member replaced by its meaning. Those meanings must
// not change afterwards.
Set *set_resolve(Sets *sets, Set *set);

#endif  // HOLM_PLUGINS_ANALYSES_ALIASES_SETS_H_
