// Paths, as the file system has them and not as they are spelled.

#ifndef HOLM_TOOLS_LIB_PATHS_H_
#define HOLM_TOOLS_LIB_PATHS_H_

#include "holm/arena.h"

// Whether `path` is "-", or another name for an open file such as /dev/stdout.
bool path_is_stream(const char *path);

// Whether `path` leads to a directory, or to a regular file. "-" never does.
bool path_is_directory(const char *path);
bool path_is_file(const char *path);

// Whether both lead to one file or directory. "-" never does.
bool path_is_same(const char *path, const char *other);

// Whether `output` leads to the regular file that `input` does. In either, "-"
// is the standard stream.
bool path_is_input(const char *output, const char *input);

// Whether writing one of two outputs, which need not exist, would undo the
// other. "-" is standard output.
bool path_outputs_clash(HolmArena *arena, const char *path, const char *other);

// The rest of `path` if it is spelled as lying inside `directory`, or NULL.
const char *path_below(const char *path, const char *directory);

// Where `path` leads, without links, dots or a final slash. Its last part need
// not exist. Returns NULL with errno set if another does not.
const char *path_resolve(HolmArena *arena, const char *path);

// Whether `path`, which need not exist, is `directory` or lies inside it. That
// includes a link in there that leads out.
bool path_is_within(HolmArena *arena, const char *path, const char *directory);

// Whether `path` leads to a regular file that `directory` holds under any name,
// at any depth, or has a link to.
bool path_is_held_by(HolmArena *arena, const char *path, const char *directory);

// Makes a directory and those around it, unless they exist. Returns false with
// errno set.
bool path_make_directories(HolmArena *arena, const char *path);

// Removes a directory and all in it. It follows no link, enters no other file
// system and calls no malloc, so a signal handler may use it. Returns false
// with errno set.
bool path_remove_tree(const char *path);

#endif  // HOLM_TOOLS_LIB_PATHS_H_
