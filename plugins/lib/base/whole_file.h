// A file that is written whole or not at all. The tools use it too.

#ifndef HOLM_PLUGINS_LIB_BASE_WHOLE_FILE_H_
#define HOLM_PLUGINS_LIB_BASE_WHOLE_FILE_H_

#include <sys/types.h>

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The mode of an ordinary new file.
enum { WHOLE_FILE_MODE = 0666 };

// How the name of a directory starts in which the next version of the directory
// around it is being written.
#define WHOLE_FILE_INNER_PREFIX ".holm-inner-"

typedef struct WholeFile {
  HolmContext *context;
  HolmArena *arena;
  const char *name;       // For messages.
  const char *target;     // NULL if the bytes go straight to their place.
  const char *temporary;  // NULL while the file has no name.
  int fd;
  bool has_failed;
  off_t written_back;  // So many bytes are on their way to the disk.
  bool replaces_file;
  bool is_copied_over;  // Since a new file could not have the old one's owner.
} WholeFile;

// Starts to write `path`, or the file that it links to. "-" is standard output.
// A new file gets `mode`, less the umask, and an old one keeps its owner, group
// and mode. A device or a pipe is written directly. Returns NULL after a
// diagnostic. Unless it is committed, the file is dropped with `arena`.
WholeFile *whole_file_open(HolmContext *context, HolmArena *arena,
                           const char *path, mode_t mode);

// As whole_file_open, but whatever is at `path`, even a symbolic link, is
// replaced and never written through.
WholeFile *whole_file_replace(HolmContext *context, HolmArena *arena,
                              const char *path, mode_t mode);

// Returns false, after a diagnostic the first time, if the bytes are refused.
// A closed pipe gets none, as its reader has had all that it wanted.
bool whole_file_write(WholeFile *file, HolmStr bytes);

// Puts the file in place. It is on the disk before an old one goes. Returns
// false after a diagnostic.
bool whole_file_commit(WholeFile *file);

// Waits until a file or a directory is on the disk, where that can be asked
// for. Returns false with errno set.
bool whole_file_sync(const char *path);

// Drops a WholeFile that is not committed. A signal handler may call it.
void whole_file_drop(void *file);

HOLM_END_DECLS

#endif  // HOLM_PLUGINS_LIB_BASE_WHOLE_FILE_H_
