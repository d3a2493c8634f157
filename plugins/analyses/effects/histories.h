// Who has last touched each resource, in a sequence that can fork and join.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_HISTORIES_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_HISTORIES_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/indices.h"

// Ops are known by their positions in the sequence, from 1.
typedef HolmIndices Positions;

typedef struct History {
  Positions writers;      // There are several only after a fork or a join.
  Positions readers;      // Since then.
  Positions passed_over;  // Readers that no writer is known to follow.
  // These are 0 if there was none since the last fork, branch or join.
  uint32_t last_write;
  uint32_t last_access;
} History;

// The histories of resources, with NULL for those of accesses to any.
typedef struct Histories Histories;

Histories *histories_create(HolmArena *arena);

// The history of a resource, or NULL if it has none.
const History *histories_find(Histories *histories,
                              const HolmResource *resource);

void histories_record(Histories *histories, const HolmResource *resource,
                      uint32_t position, bool writes);

// Forgets all histories but those of channels and of NULL.
void histories_forget(Histories *histories);

typedef HOLM_LIST(const HolmResource *) Resources;

// Appends the resources whose histories histories_forget would forget. Stops
// and returns false once it has looked at `limit`.
bool histories_list(Histories *histories, size_t limit, Resources *resources);

// The channels that have a history.
Resources histories_channels(const Histories *histories);

// Each of these makes the last reader of each resource, if any, its writer, and
// passes over the others.
void histories_fork(Histories *histories);
void histories_next_branch(Histories *histories);
void histories_join(Histories *histories);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_HISTORIES_H_
