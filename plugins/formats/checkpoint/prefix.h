// Finding a checkpoint from whichever of its names a user gives.

#ifndef HOLM_PLUGINS_FORMATS_CHECKPOINT_PREFIX_H_
#define HOLM_PLUGINS_FORMATS_CHECKPOINT_PREFIX_H_

#include "holm/plugin.h"

#define INDEX_SUFFIX ".index"
#define SHARD_INFIX ".data-"

// What the names of its files start with. Returns NULL after an error.
const char *prefix_find(HolmArena *arena, HolmContext *context,
                        const char *path);

// Maps a regular file. Returns NULL after an error.
const HolmSource *prefix_open_file(HolmContext *context, const char *path);

#endif  // HOLM_PLUGINS_FORMATS_CHECKPOINT_PREFIX_H_
