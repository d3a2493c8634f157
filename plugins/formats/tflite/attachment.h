// What follows a model in its file. That is usually a zip archive of labels or
// vocabularies, whose directory counts positions from the start of the file.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_ATTACHMENT_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_ATTACHMENT_H_

#include "holm/plugin.h"

bool attachment_is_archive(HolmStr bytes);

// Whether `bytes` start as an archive, but have no sound directory.
bool attachment_is_broken_archive(HolmStr bytes);

// Gives bytes that were at `from` in a file as they must be at `to`, in two
// parts, of which only the second is a copy. Returns false if the directory
// cannot hold such positions.
bool attachment_move(HolmArena *arena, HolmStr bytes, uint64_t from,
                     uint64_t to, HolmStr parts[2]);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_ATTACHMENT_H_
