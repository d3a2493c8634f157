// Summaries of what ops do, and the draft in which one is put together.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_SUMMARY_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_SUMMARY_H_

#include "holm/analyses/effects.h"

typedef enum SummaryFlag {
  MUST_EXECUTE = 1 << 0,
  // TensorFlow would not call a function with this op in it pure.
  IMPURE = 1 << 1,
  // TensorFlow does not see through this op, nor through a call that leads to
  // it.
  OPAQUE = 1 << 2,
} SummaryFlag;

typedef struct Summary {
  const HolmAccess *accesses;  // That of any resource comes first.
  uint32_t size;
  uint8_t level;
  uint8_t flags;
  uint8_t height;  // Through how many regions a long list has come.
  bool is_known;
} Summary;

typedef struct Draft {
  HolmArena *arena;
  const HolmAliases *aliases;
  HolmAccess any;
  HOLM_LIST(HolmAccess) accesses;
  HOLM_LIST(uint32_t) positions;  // By resource: its place there, from 1.
  uint8_t flags;
  uint8_t height;
} Draft;

Draft draft_create(HolmArena *arena, const HolmAliases *aliases);

// Returns a new resource that no handle names.
const HolmResource *draft_new_resource(Draft *draft, HolmResourceKind kind,
                                       HolmStr name, HolmLoc loc);

void draft_add(Draft *draft, HolmAccess access);

// Adds an access to all that a handle can name.
void draft_add_handle(Draft *draft, const HolmValue *handle,
                      HolmAccessLevel actual, HolmAccessLevel customary);

void draft_add_summary(Draft *draft, const Summary *summary);

// What has been added for `resource`.
HolmAccess draft_find(const Draft *draft, const HolmResource *resource);

// Lowers each customary level to the actual one, if it is higher.
void draft_drop_customary(Draft *draft);

// Replaces all accesses with one to any resource.
void draft_widen(Draft *draft);

// Returns what has been added, and empties the draft.
Summary draft_finish(Draft *draft);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_SUMMARY_H_
