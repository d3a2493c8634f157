#include "plugins/instruments/verify_effects/census.h"

#include "holm/dialects/tf.h"

typedef struct Census {
  HOLM_LIST(const Event *) ops;  // One event of each.
  HolmMap *counts;               // How many of them have a kind.
  bool is_complete;
} Census;

static uintptr_t count_of(const Census *census, const Event *event) {
  return (uintptr_t)holm_map_get(census->counts, term_key(event->kind));
}

// The metadata of a cluster has an effect only so that nothing prunes it.
static bool counts(const Event *event) {
  return !event->is_removable &&
         strcmp(event->name, HOLM_TF_TPU_REPLICATE_METADATA) != 0;
}

static Census take_census(HolmArena *arena, Traces traces) {
  Census census = {.counts = holm_map_create(arena), .is_complete = true};
  HolmMap *seen = holm_map_create(arena);
  for (size_t i = 0; i < traces.size; i++) {
    census.is_complete &= !traces.data[i]->abandoned;
    for (EventId id = 1; id < traces.data[i]->events.size; id++) {
      Event *event = trace_event(traces.data[i], id);
      const void *op = term_key(event->serial);
      if (!counts(event) || holm_map_get(seen, op)) continue;
      holm_map_set(seen, op, event);
      HOLM_PUSH(arena, &census.ops, event);
      holm_map_set(census.counts, term_key(event->kind),
                   (void *)(count_of(&census, event) + 1));
    }
  }
  return census;
}

static Message blame(HolmArena *arena, const char *deed, const Event *event) {
  return (Message){event->loc, holm_arena_format(arena, "%s the effect of '%s'",
                                                 deed, event->name)};
}

Message compare_censuses(HolmArena *arena, Traces before, Traces after) {
  Census then = take_census(arena, before);
  Census now = take_census(arena, after);
  for (size_t i = 0; now.is_complete && i < then.ops.size; i++) {
    const Event *event = then.ops.data[i];
    if (count_of(&now, event) < count_of(&then, event))
      return blame(arena, "lost", event);
  }
  for (size_t i = 0; then.is_complete && i < now.ops.size; i++) {
    if (!count_of(&then, now.ops.data[i]))
      return blame(arena, "added", now.ops.data[i]);
  }
  return (Message){0};
}
