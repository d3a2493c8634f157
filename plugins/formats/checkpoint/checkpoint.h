// Reading TensorFlow's checkpoints: PREFIX.index, and PREFIX.data-I-of-N.
//
// The files are mapped, and a constant borrows its bytes from them. Nothing is
// given out before it has matched its checksum.

#ifndef HOLM_PLUGINS_FORMATS_CHECKPOINT_CHECKPOINT_H_
#define HOLM_PLUGINS_FORMATS_CHECKPOINT_CHECKPOINT_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

typedef struct Checkpoint Checkpoint;

// What the index says of a tensor.
typedef struct CheckpointEntry {
  HolmStr name;
  const HolmType *type;  // NULL if its elements are of an unknown type.
  uint64_t num_bytes;
  uint64_t
      digest;  // Of its checksums. Equal tensors, saved alike, have the same.
} CheckpointEntry;

// In the order of their names.
typedef HOLM_LIST(CheckpointEntry) CheckpointEntries;

// Opens the checkpoint that `path` names: its prefix, one of its files, a
// SavedModel, or a directory with a file `checkpoint` that names the latest. It
// lives as long as `arena`. Returns NULL after an error.
Checkpoint *checkpoint_open(HolmArena *arena, HolmContext *context,
                            const char *path);

// The path of its index, for messages.
const char *checkpoint_path(const Checkpoint *checkpoint);

CheckpointEntries checkpoint_entries(const Checkpoint *checkpoint);

// The entry called `name`, or NULL.
const CheckpointEntry *checkpoint_find(const Checkpoint *checkpoint,
                                       HolmStr name);

// Whether a constant can hold the elements of a tensor of `type`.
bool checkpoint_can_read(const HolmType *type);

// The tensor called `name` as a dense attribute, or the part of it that `slice`
// gives in the words of a RestoreV2, unless that is empty. Returns NULL after
// an error.
const HolmAttr *checkpoint_read(Checkpoint *checkpoint, HolmStr name,
                                HolmStr slice);

HOLM_END_DECLS

#endif  // HOLM_PLUGINS_FORMATS_CHECKPOINT_CHECKPOINT_H_
