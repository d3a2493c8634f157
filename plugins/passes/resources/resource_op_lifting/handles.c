#include "plugins/passes/resources/resource_op_lifting/handles.h"

#include "holm/dialects/tf_type.h"

typedef enum Doubt {
  MAY_BE_ANYTHING = 1 << 0,
  MAY_BE_UNINITIALIZED = 1 << 1,
} Doubt;

Handles handles_create(HolmArena *arena, const HolmAliases *aliases) {
  size_t count = aliases->num_resources;
  return (Handles){.arena = arena,
                   .aliases = aliases,
                   .by_value = holm_table_create(arena, sizeof(Handle *)),
                   .doubts = HOLM_NEW(arena, uint8_t, count),
                   .anything.resources.is_unknown = true,
                   .reads.by_resource = HOLM_NEW(arena, size_t, count),
                   .writes.by_resource = HOLM_NEW(arena, size_t, count)};
}

static HolmResourceSet resources_of(const Handles *handles,
                                    const HolmValue *value) {
  return handles->aliases->resources(handles->aliases, value);
}

static uint8_t doubts_about(const Handles *handles, HolmResourceSet set) {
  uint8_t doubts = set.is_unknown ? MAY_BE_ANYTHING : 0;
  for (size_t i = 0; i < set.size; i++)
    doubts |= handles->doubts[set.data[i]->number];
  return doubts;
}

void handles_note_uninitialized(Handles *handles, const HolmValue *handle) {
  HolmResourceSet set = resources_of(handles, handle);
  for (size_t i = 0; i < set.size; i++)
    handles->doubts[set.data[i]->number] |= MAY_BE_UNINITIALIZED;
}

void handles_note_passed(Handles *handles, const HolmValue *given,
                         const HolmValue *parameter) {
  uint8_t doubts = doubts_about(handles, resources_of(handles, given));
  HolmResourceSet set = resources_of(handles, parameter);
  for (size_t i = 0; i < set.size; i++) {
    if (set.data[i]->kind == HOLM_RESOURCE_ARGUMENT)
      handles->doubts[set.data[i]->number] |= doubts;
  }
}

Handle *handle_of(Handles *handles, const HolmValue *value) {
  Handle **entry = holm_table_value(handles->by_value, value);
  if (*entry) return *entry;
  Handle *handle = HOLM_NEW(handles->arena, Handle, 1);
  handle->resources = resources_of(handles, value);
  uint8_t doubts = doubts_about(handles, handle->resources);
  handle->resources.is_unknown = doubts & MAY_BE_ANYTHING;
  handle->may_be_uninitialized = doubts & MAY_BE_UNINITIALIZED;
  *entry = handle;
  return handle;
}

void handles_note_copy(Handles *handles, const HolmValue *original,
                       const HolmValue *copy) {
  if (!holm_tf_is_handle(original)) return;
  Handle **entry = holm_table_value(handles->by_value, copy);
  *entry = handle_of(handles, original);
}

size_t handles_touch(Handles *handles, const Handle *handle, bool writes) {
  Timeline *timeline = writes ? &handles->writes : &handles->reads;
  size_t time = ++handles->now;
  timeline->by_any_handle = time;
  if (handle->resources.is_unknown) timeline->by_unknown_handle = time;
  for (size_t i = 0; i < handle->resources.size; i++)
    timeline->by_resource[handle->resources.data[i]->number] = time;
  return time;
}

size_t timeline_latest(const Timeline *timeline, const Handle *handle) {
  if (handle->resources.is_unknown) return timeline->by_any_handle;
  size_t latest = timeline->by_unknown_handle;
  for (size_t i = 0; i < handle->resources.size; i++) {
    size_t time = timeline->by_resource[handle->resources.data[i]->number];
    if (time > latest) latest = time;
  }
  return latest;
}
