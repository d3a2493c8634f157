// Each open branch is a layer over those around it, and holds a version of only
// the histories that it changes. So a fork, a branch and a join cost nothing
// for the others.

#include "plugins/analyses/effects/histories.h"

// With more readers than this to pass over, all become writers.
enum { MAX_PASSED_OVER = 32 };

typedef struct Version {
  History history;
  struct Slot *slot;
  struct Version *outer;  // The one that it covers.
  const struct Layer *layer;
  uint32_t era;
  bool is_forgotten;
  bool hid_outer;  // Its branch ended with the layers around it forgotten.
} Version;

typedef HOLM_LIST(Version *) Versions;

typedef struct Slot {
  const HolmResource *resource;
  Version *innermost;
  // While branches are joined: the history so far, and how many branches kept
  // the layers around them but not this resource's version there.
  History joined;
  size_t num_covering;

} Slot;

typedef struct Layer {
  struct Layer *outer;
  size_t depth;
  size_t floor;  // Layers less deep than this are forgotten.
  Versions all;
  Versions remembered;  // Those that histories_forget would forget.
  // About the earlier branches of its fork.
  Versions finished;
  size_t num_branches;
  size_t num_keeping;  // Those that forgot nothing.
} Layer;

struct Histories {
  HolmArena *arena;
  HolmMap *slots;  // NULL until a resource is touched.
  Slot any;
  Resources channels;
  Layer *layer;
  uint32_t era;  // Counts forks, branches and joins.
};

Histories *histories_create(HolmArena *arena) {
  Histories *histories = HOLM_NEW(arena, Histories, 1);
  histories->arena = arena;
  histories->layer = HOLM_NEW(arena, Layer, 1);
  return histories;
}

static bool can_be_forgotten(const HolmResource *resource) {
  return resource && resource->kind != HOLM_RESOURCE_CHANNEL;
}

static Slot *slot_of(Histories *histories, const HolmResource *resource) {
  if (!resource) return &histories->any;
  if (!histories->slots) histories->slots = holm_map_create(histories->arena);
  Slot *slot = holm_map_get(histories->slots, resource);
  if (slot) return slot;
  slot = HOLM_NEW(histories->arena, Slot, 1);
  slot->resource = resource;
  holm_map_set(histories->slots, resource, slot);
  if (!can_be_forgotten(resource))
    HOLM_PUSH(histories->arena, &histories->channels, resource);
  return slot;
}

// A list that is copied when it grows.
static Positions share(Positions positions) {
  return (Positions){positions.data, positions.size, 0};
}

static void append_all(const Histories *histories, Positions *to,
                       Positions from) {
  for (size_t i = 0; i < from.size; i++)
    HOLM_PUSH(histories->arena, to, from.data[i]);
}

static void limit_passed_over(const Histories *histories, History *history) {
  if (history->passed_over.size <= MAX_PASSED_OVER) return;
  append_all(histories, &history->writers, history->passed_over);
  history->passed_over = (Positions){0};
}

static void bring_up_to_date(const Histories *histories, Version *version) {
  if (version->era == histories->era) return;
  version->era = histories->era;
  History *history = &version->history;
  history->last_write = history->last_access = 0;
  if (!history->readers.size) return;
  history->writers.size = 0;
  HOLM_PUSH(histories->arena, &history->writers, HOLM_POP(&history->readers));
  append_all(histories, &history->passed_over, history->readers);
  history->readers.size = 0;
  limit_passed_over(histories, history);
}

static Version *visible_version(const Histories *histories, const Slot *slot) {
  Version *version = slot->innermost;
  if (!version || version->is_forgotten ||
      (can_be_forgotten(slot->resource) &&
       version->layer->depth < histories->layer->floor))
    return NULL;
  bring_up_to_date(histories, version);
  return version;
}

const History *histories_find(Histories *histories,
                              const HolmResource *resource) {
  Version *version = visible_version(histories, slot_of(histories, resource));
  return version ? &version->history : NULL;
}

// The history that the current layer may change.
static History *own_history(Histories *histories, Slot *slot) {
  Layer *layer = histories->layer;
  Version *visible = visible_version(histories, slot);
  if (visible && visible->layer == layer) return &visible->history;

  Version *own = slot->innermost;
  if (!own || own->layer != layer) {
    own = HOLM_NEW(histories->arena, Version, 1);
    *own = (Version){.slot = slot, .outer = slot->innermost, .layer = layer};
    slot->innermost = own;
    HOLM_PUSH(histories->arena, &layer->all, own);
  }
  own->is_forgotten = false;
  own->era = histories->era;
  own->history.readers.size = own->history.writers.size = 0;
  own->history.passed_over.size = 0;
  own->history.last_write = 0;
  if (visible) {
    own->history.writers = share(visible->history.writers);
    own->history.passed_over = share(visible->history.passed_over);
  }
  if (can_be_forgotten(slot->resource))
    HOLM_PUSH(histories->arena, &layer->remembered, own);
  return &own->history;
}

void histories_record(Histories *histories, const HolmResource *resource,
                      uint32_t position, bool writes) {
  History *history = own_history(histories, slot_of(histories, resource));
  history->last_access = position;
  if (writes) {
    history->last_write = position;
    history->writers.size = history->readers.size = 0;
    history->passed_over.size = 0;
  }
  HOLM_PUSH(histories->arena, writes ? &history->writers : &history->readers,
            position);
}

void histories_forget(Histories *histories) {
  Layer *layer = histories->layer;
  layer->floor = layer->depth;
  while (layer->remembered.size)
    HOLM_POP(&layer->remembered)->is_forgotten = true;
}

bool histories_list(Histories *histories, size_t limit, Resources *resources) {
  for (const Layer *layer = histories->layer;
       layer && layer->depth >= histories->layer->floor; layer = layer->outer) {
    if (layer->remembered.size > limit) return false;
    limit -= layer->remembered.size;
    for (size_t i = 0; i < layer->remembered.size; i++) {
      const Slot *slot = layer->remembered.data[i]->slot;
      if (slot->innermost == layer->remembered.data[i])
        HOLM_PUSH(histories->arena, resources, slot->resource);
    }
  }
  return true;
}

Resources histories_channels(const Histories *histories) {
  return histories->channels;
}

void histories_fork(Histories *histories) {
  Layer *outer = histories->layer;
  histories->layer = HOLM_NEW(histories->arena, Layer, 1);
  *histories->layer =
      (Layer){.outer = outer, .depth = outer->depth + 1, .floor = outer->floor};
  histories->era++;
}

void histories_next_branch(Histories *histories) {
  Layer *layer = histories->layer;
  if (!layer->outer) return;
  bool hid_outer = layer->floor == layer->depth;
  while (layer->all.size) {
    Version *version = HOLM_POP(&layer->all);
    version->slot->innermost = version->outer;
    version->hid_outer = hid_outer;
    if (!version->is_forgotten)
      HOLM_PUSH(histories->arena, &layer->finished, version);
  }
  layer->num_branches++;
  layer->num_keeping += !hid_outer;
  layer->remembered.size = 0;
  layer->floor = layer->outer->floor;
  histories->era++;
}

static void add_to_join(const Histories *histories, Version *version) {
  bring_up_to_date(histories, version);
  History *joined = &version->slot->joined;
  append_all(histories, &joined->writers, version->history.writers);
  append_all(histories, &joined->passed_over, version->history.passed_over);
}

void histories_join(Histories *histories) {
  const Layer *fork = histories->layer;
  if (!fork->outer) return;
  histories_next_branch(histories);
  histories->layer = fork->outer;
  if (!fork->num_keeping) histories_forget(histories);

  for (size_t i = 0; i < fork->finished.size; i++) {
    Version *version = fork->finished.data[i];
    Slot *slot = version->slot;
    add_to_join(histories, version);
    slot->num_covering +=
        !version->hid_outer || !can_be_forgotten(slot->resource);
  }
  for (size_t i = 0; i < fork->finished.size; i++) {
    Slot *slot = fork->finished.data[i]->slot;
    if (!slot->joined.writers.size) continue;
    size_t num_heirs = can_be_forgotten(slot->resource) ? fork->num_keeping
                                                        : fork->num_branches;
    Version *before = visible_version(histories, slot);
    if (before && slot->num_covering < num_heirs)
      add_to_join(histories, before);
    holm_indices_sort_unique(&slot->joined.writers);
    holm_indices_sort_unique(&slot->joined.passed_over);
    limit_passed_over(histories, &slot->joined);
    *own_history(histories, slot) = slot->joined;
    slot->joined = (History){0};
    slot->num_covering = 0;
  }
}
