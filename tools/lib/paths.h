// Questions about paths, answered by the file system and not by their spelling.

#ifndef HOLM_TOOLS_LIB_PATHS_H_
#define HOLM_TOOLS_LIB_PATHS_H_

#include "holm/arena.h"

// Whether `path` leads to a directory. "-" never does.
bool path_is_directory(const char *path);

// Where `path` leads, without links, dots or a final slash. Its last part need
// not exist. Returns NULL with errno set if another does not.
const char *path_resolve(HolmArena *arena, const char *path);

// Whether `path`, which need not exist, is `directory` or lies inside it. That
// includes a link in there that leads out.
bool path_is_within(HolmArena *arena, const char *path, const char *directory);

#endif  // HOLM_TOOLS_LIB_PATHS_H_
