#include "plugins/lib/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, MAX_NAME_ATTEMPTS = 1000, MAX_LINK_DEPTH = 40 };

struct WholeFile {
  HolmContext *context;
  HolmArena *arena;
  const char *path;
  const char *target;  // What to replace. NULL if the bytes go straight out.
};

static bool fail(const WholeFile *file) {
  return holm_file_error(file->context, file->path,
                         "cannot write this file: %s", strerror(errno));
}

static const char *directory_of(HolmArena *arena, const char *path) {
  return dirname(holm_arena_copy(arena, holm_str(path)));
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
    const char *next = holm_arena_copy(arena, (HolmStr){link, (size_t)size});
    path = next[0] == '/' ? next
                          : holm_arena_format(arena, "%s/%s",
                                              directory_of(arena, path), next);
  }
  return path;
}

static bool find_target(WholeFile *file) {
  struct stat old;
  bool exists = stat(file->path, &old) == 0;
  if (exists ? access(file->path, W_OK) != 0 : errno != ENOENT) return false;
  if (exists && !S_ISREG(old.st_mode)) {
    errno = EISDIR;
    return !S_ISDIR(old.st_mode);
  }
  file->target = follow_links(file->arena, file->path);
  return !file->target ||
         access(directory_of(file->arena, file->target), W_OK) == 0;
}

WholeFile *whole_file_open(HolmContext *context, HolmArena *arena,
                           const char *path) {
  WholeFile *file = HOLM_NEW(arena, WholeFile, 1);
  *file = (WholeFile){context, arena, path, NULL};
  return strcmp(path, "-") == 0 || find_target(file) || fail(file) ? file
                                                                   : NULL;
}

// Closes `fd`, which may be invalid. Returns false with errno set.
static bool write_and_close(int fd, HolmStr bytes) {
  if (fd < 0) return false;
  for (size_t at = 0; at < bytes.size;) {
    ssize_t count = write(fd, bytes.data + at, bytes.size - at);
    if (count >= 0) {
      at += (size_t)count;
    } else if (errno != EINTR) {
      int cause = errno;
      close(fd);
      errno = cause;
      return false;
    }
  }
  return close(fd) == 0;
}

static int create_temporary(const WholeFile *file, const char **name) {
  const char *directory = directory_of(file->arena, file->target);
  int fd = -1;
  for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
    *name = holm_arena_format(file->arena, "%s/.holm-%ld-%d.tmp", directory,
                              (long)getpid(), attempt);
    fd = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    if (fd >= 0 || errno != EEXIST) break;
  }
  return fd;
}

static bool replace(const WholeFile *file, HolmStr bytes) {
  const char *name = NULL;
  int fd = create_temporary(file, &name);
  if (fd < 0) return fail(file);
  struct stat old;
  if (stat(file->target, &old) == 0) fchmod(fd, old.st_mode & ACCESSPERMS);
  if (write_and_close(fd, bytes) && rename(name, file->target) == 0)
    return true;
  fail(file);
  unlink(name);
  return false;
}

bool whole_file_save(const WholeFile *file, HolmStr bytes) {
  if (file->target) return replace(file, bytes);
  int fd = strcmp(file->path, "-") == 0
               ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
               : open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
  return write_and_close(fd, bytes) || fail(file);
}
