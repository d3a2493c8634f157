// What each handle can name, kept true while the IR changes, and timelines that
// tell which access was the last to touch any of that.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_HANDLES_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_HANDLES_H_

#include "holm/analyses/aliases.h"

// What is known about a value that is a handle. Copies of the value share it.
typedef struct Handle {
  HolmResourceSet resources;
  bool may_be_uninitialized;

  // Notes of the scan that last met it. They hold only if the time is that of
  // the scan which is under way.
  size_t noted_at;
  size_t position;
} Handle;

// When each resource was last touched in one way. 0 is never.
typedef struct Timeline {
  size_t *by_resource;
  size_t by_unknown_handle;
  size_t by_any_handle;
} Timeline;

typedef struct Handles {
  HolmArena *arena;
  const HolmAliases *aliases;
  HolmTable *by_value;
  uint8_t *doubts;  // By resource.
  Handle anything;  // Stands for accesses that are too many to list.
  Timeline reads;
  Timeline writes;
  // It only goes up, so a scan need not clear what earlier ones have noted.
  size_t now;
} Handles;

Handles handles_create(HolmArena *arena, const HolmAliases *aliases);

// These two add to the alias analysis, and come before any handle_of. The first
// says that a variable may have no value. The second hands what is in doubt
// about `given` on to the parameter of a function.
void handles_note_uninitialized(Handles *handles, const HolmValue *handle);
void handles_note_passed(Handles *handles, const HolmValue *given,
                         const HolmValue *parameter);

Handle *handle_of(Handles *handles, const HolmValue *value);

// If `original` is a handle, says that the new value `copy` names the same.
void handles_note_copy(Handles *handles, const HolmValue *original,
                       const HolmValue *copy);

// Notes an access through `handle` at a new time, and returns that time.
size_t handles_touch(Handles *handles, const Handle *handle, bool writes);

// The last time of an access to anything that `handle` can name.
size_t timeline_latest(const Timeline *timeline, const Handle *handle);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_HANDLES_H_
