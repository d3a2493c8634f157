// The bytes go to a file without a name in the target's directory, so that even
// a killed process leaves nothing behind. It gets a name only to be renamed
// over the target. Where the file system lacks such files, it has a name
// throughout.

#include "tools/lib/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/ir/source.h"
#include "core/support/strings.h"
#include "tools/lib/crash.h"
#include "tools/lib/progress.h"

enum { MAX_NAME_ATTEMPTS = 1000, MAX_LINK_DEPTH = 40 };

struct OutputFile {
  HolmContext *context;
  HolmArena *arena;
  const char *name;       // For messages.
  const char *target;     // NULL if the bytes go straight to their place.
  const char *temporary;  // NULL while the file has no name.
  int fd;
  bool is_begun;
  bool has_failed;
};

static bool fail(OutputFile *file) {
  if (!file->has_failed) {
    holm_file_error(file->context, file->name, "cannot write this file: %s",
                    strerror(errno));
  }
  file->has_failed = true;
  return false;
}

static void drop(void *data) {
  OutputFile *file = data;
  if (file->fd > STDERR_FILENO) close(file->fd);
  if (file->temporary) unlink(file->temporary);
}

static const char *fd_path(const OutputFile *file) {
  return holm_arena_format(file->arena, "/proc/self/fd/%d", file->fd);
}

// Gives the file a temporary name, and opens it if it is not open yet.
static bool name_temporary(OutputFile *file, mode_t mode) {
  const char *dir = holm_path_dir(file->arena, file->target);
  for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
    const char *name = holm_arena_format(file->arena, "%s/.holm-%ld-%d.tmp",
                                         dir, (long)getpid(), attempt);
    bool is_named = false;
    if (file->fd >= 0) {
      is_named = linkat(AT_FDCWD, fd_path(file), AT_FDCWD, name,
                        AT_SYMLINK_FOLLOW) == 0;
    } else {
      file->fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      is_named = file->fd >= 0;
    }
    if (is_named) file->temporary = name;
    if (is_named || errno != EEXIST) break;
  }
  return file->temporary != NULL;
}

static bool open_temporary(OutputFile *file, const char *target, mode_t mode) {
  file->target = target;
  if (access("/proc/self/fd", F_OK) == 0) {
    file->fd = open(holm_path_dir(file->arena, target),
                    O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  }
  return file->fd >= 0 || name_temporary(file, mode);
}

static OutputFile *create(HolmContext *context, HolmArena *arena,
                          const char *name) {
  OutputFile *file = HOLM_NEW(arena, OutputFile, 1);
  *file =
      (OutputFile){.context = context, .arena = arena, .name = name, .fd = -1};
  holm_arena_defer(arena, drop, file);
  crash_defer(arena, drop, file);
  return file;
}

// Where a chain of symbolic links ends, whether or not a file is there. NULL if
// it leads to an open file of this process, as /dev/stdout does.
static const char *follow_links(HolmArena *arena, const char *path) {
  char link[PATH_MAX];
  for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
    if (holm_str_starts_with(holm_str(path), "/proc/") ||
        holm_str_starts_with(holm_str(path), "/dev/fd/"))
      return NULL;
    ssize_t size = readlink(path, link, sizeof link);
    if (size <= 0) break;
    const char *dir = link[0] == '/' ? NULL : holm_path_dir(arena, path);
    path = holm_arena_format(arena, "%s%s%.*s", dir ? dir : "", dir ? "/" : "",
                             (int)size, link);
  }
  return path;
}

static bool open_path(OutputFile *file, const char *path, mode_t mode) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (!exists && errno != ENOENT) return false;
  const char *target = follow_links(file->arena, path);
  if (!target || (exists && !S_ISREG(old.st_mode))) {
    file->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file->fd >= 0;
  }
  if (!exists) return open_temporary(file, target, mode);
  return access(target, W_OK) == 0 && open_temporary(file, target, mode) &&
         fchmod(file->fd, old.st_mode & ACCESSPERMS) == 0;
}

OutputFile *output_file_open(HolmContext *context, HolmArena *arena,
                             const char *path, mode_t mode) {
  bool is_stdout = strcmp(path, "-") == 0;
  OutputFile *file = create(context, arena, is_stdout ? "<stdout>" : path);
  if (is_stdout) file->fd = STDOUT_FILENO;
  return is_stdout || open_path(file, path, mode) || fail(file) ? file : NULL;
}

OutputFile *output_file_replace(HolmContext *context, HolmArena *arena,
                                const char *path, mode_t mode) {
  OutputFile *file = create(context, arena, path);
  return open_temporary(file, path, mode) || fail(file) ? file : NULL;
}

// What goes into a pipe may well come out on the terminal.
static bool may_reach_terminal(const OutputFile *file) {
  struct stat status;
  return !file->target &&
         (isatty(file->fd) || fstat(file->fd, &status) != 0 ||
          S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

// Bytes of a mapped input, such as weights, go from file to file inside the
// kernel, which never has to map their pages. Returns those that did not.
static HolmStr send_from_source(OutputFile *file, HolmStr bytes) {
  const HolmSource *source = holm_source_mapping(file->context, bytes);
  while (source && bytes.size) {
    off_t offset = bytes.data - source->bytes.data;
    ssize_t count = sendfile(file->fd, source->fd, &offset, bytes.size);
    if (count <= 0) break;
    bytes = holm_str_skip(bytes, (size_t)count);
  }
  return bytes;
}

bool output_file_write(OutputFile *file, HolmStr bytes) {
  if (!file->is_begun && may_reach_terminal(file)) progress_stop();
  file->is_begun = true;
  if (!file->has_failed) bytes = send_from_source(file, bytes);
  while (bytes.size && !file->has_failed) {
    ssize_t count = write(file->fd, bytes.data, bytes.size);
    if (count >= 0) {
      bytes = holm_str_skip(bytes, (size_t)count);
    } else if (errno != EINTR) {
      fail(file);
    }
  }
  return !file->has_failed;
}

static bool write_to_file(void *file, HolmStr bytes) {
  return output_file_write(file, bytes);
}

HolmSink output_file_sink(OutputFile *file) {
  return (HolmSink){write_to_file, file};
}

bool output_file_commit(OutputFile *file) {
  if (file->has_failed || !file->target) return !file->has_failed;
  if (!file->temporary && !name_temporary(file, 0)) return fail(file);
  int fd = file->fd;
  file->fd = -1;
  if (close(fd) != 0 || rename(file->temporary, file->target) != 0)
    return fail(file);
  file->temporary = NULL;
  return true;
}

bool output_file_save(HolmContext *context, const char *path, HolmStr bytes) {
  HolmArena *arena = holm_arena_create();
  OutputFile *file = output_file_open(context, arena, path, OUTPUT_MODE);
  bool ok = file && output_file_write(file, bytes) && output_file_commit(file);
  holm_arena_destroy(arena);
  return ok;
}
