// Paths, as the file system has them and not as they are spelled.

#ifndef HOLM_TOOLS_LIB_PATHS_H_
#define HOLM_TOOLS_LIB_PATHS_H_

#include "holm/arena.h"

// Whether `path` leads to a directory. "-" never does.
bool path_is_directory(const char *path);

// Whether `path` leads to a regular file, and `other` not to that one.
bool path_is_other_file(const char *path, const char *other);

// Where `path` leads, without links, dots or a final slash. Its last part need
// not exist. Returns NULL with errno set if another does not.
const char *path_resolve(HolmArena *arena, const char *path);

// Whether `path`, which need not exist, is `directory` or lies inside it. That
// includes a link in there that leads out.
bool path_is_within(HolmArena *arena, const char *path, const char *directory);

// Removes a directory and all in it. It follows no link, enters no other file
// system and calls no malloc, so a signal handler may use it. Returns false
// with errno set.
bool path_remove_tree(const char *path);

#endif  // HOLM_TOOLS_LIB_PATHS_H_
