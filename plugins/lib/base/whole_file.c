// The bytes go to a file without a name in the target's directory, so that even
// a killed process leaves nothing behind. It gets a name only to be renamed
// over the target. Where the file system lacks such files, it has a name
// throughout.
//
// Only root can give a new file to another user. So that user's file is written
// over from the finished one, which stays until that has succeeded.

#include "plugins/lib/base/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plugins/lib/base/file_access.h"

enum {
  MAX_NAME_ATTEMPTS = 1000,
  MAX_LINK_DEPTH = 40,
  WRITEBACK_STEP = 1 << 20
};

static bool fail(WholeFile *file) {
  if (!file->has_failed && errno != EPIPE) {
    holm_file_error(file->context, file->name, "cannot write this file: %s",
                    strerror(errno));
  }
  file->has_failed = true;
  return false;
}

void whole_file_drop(void *file) {
  const WholeFile *self = file;
  if (self->fd > STDERR_FILENO) close(self->fd);
  if (self->temporary) unlink(self->temporary);
}

static const char *directory_of(HolmArena *arena, const char *path) {
  return dirname(holm_arena_copy(arena, holm_str(path)));
}

static const char *fd_path(const WholeFile *file) {
  return holm_arena_format(file->arena, "/proc/self/fd/%d", file->fd);
}

// Gives the file a temporary name, and opens it if it is not open yet.
static bool name_temporary(WholeFile *file, mode_t mode) {
  const char *dir = directory_of(file->arena, file->target);
  for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
    const char *name = holm_arena_format(file->arena, "%s/.holm-%ld-%d.tmp",
                                         dir, (long)getpid(), attempt);
    bool is_named = false;
    if (file->fd >= 0) {
      is_named = linkat(AT_FDCWD, fd_path(file), AT_FDCWD, name,
                        AT_SYMLINK_FOLLOW) == 0;
    } else {
      file->fd = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      is_named = file->fd >= 0;
    }
    if (is_named) file->temporary = name;
    if (is_named || errno != EEXIST) break;
  }
  return file->temporary != NULL;
}

static bool open_temporary(WholeFile *file, const char *target, mode_t mode) {
  file->target = target;
  if (access("/proc/self/fd", F_OK) == 0) {
    file->fd = open(directory_of(file->arena, target),
                    O_RDWR | O_TMPFILE | O_CLOEXEC, mode);
  }
  return file->fd >= 0 || name_temporary(file, mode);
}

static WholeFile *create(HolmContext *context, HolmArena *arena,
                         const char *name) {
  WholeFile *file = HOLM_NEW(arena, WholeFile, 1);
  *file =
      (WholeFile){.context = context, .arena = arena, .name = name, .fd = -1};
  holm_arena_defer(arena, whole_file_drop, file);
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
    const char *dir = link[0] == '/' ? NULL : directory_of(arena, path);
    path = holm_arena_format(arena, "%s%s%.*s", dir ? dir : "", dir ? "/" : "",
                             (int)size, link);
  }
  return path;
}

static bool open_path(WholeFile *file, const char *path, mode_t mode) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (!exists && errno != ENOENT) return false;
  const char *target = follow_links(file->arena, path);
  if (!target || (exists && !S_ISREG(old.st_mode))) {
    file->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file->fd >= 0;
  }
  if (!exists) return open_temporary(file, target, mode);
  file->replaces_file = true;
  if (access(target, W_OK) != 0 ||
      !open_temporary(file, target, S_IRUSR | S_IWUSR))
    return false;
  file->is_copied_over = !file_access_copy(target, file->fd);
  return true;
}

WholeFile *whole_file_open(HolmContext *context, HolmArena *arena,
                           const char *path, mode_t mode) {
  bool is_stdout = strcmp(path, "-") == 0;
  WholeFile *file = create(context, arena, is_stdout ? "<stdout>" : path);
  if (is_stdout) file->fd = STDOUT_FILENO;
  return is_stdout || open_path(file, path, mode) || fail(file) ? file : NULL;
}

WholeFile *whole_file_replace(HolmContext *context, HolmArena *arena,
                              const char *path, mode_t mode) {
  WholeFile *file = create(context, arena, path);
  file->replaces_file = true;
  return open_temporary(file, path, mode) || fail(file) ? file : NULL;
}

// Has the disk begin on what is written, so that the commit waits for less.
static void start_writeback(WholeFile *file) {
  off_t size = lseek(file->fd, 0, SEEK_CUR);
  size -= size % WRITEBACK_STEP;
  if (size <= file->written_back) return;
  sync_file_range(file->fd, file->written_back, size - file->written_back,
                  SYNC_FILE_RANGE_WRITE);
  file->written_back = size;
}

bool whole_file_write(WholeFile *file, HolmStr bytes) {
  for (size_t done = 0; done < bytes.size && !file->has_failed;) {
    ssize_t count = write(file->fd, bytes.data + done, bytes.size - done);
    if (count >= 0) {
      done += (size_t)count;
    } else if (errno == EAGAIN) {
      // Another process has told a pipe that it shares with us not to block.
      poll(&(struct pollfd){.fd = file->fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      fail(file);
    }
  }
  if (file->replaces_file) start_writeback(file);
  return !file->has_failed;
}

// Some file systems have no disk to wait for.
static bool sync_open_file(int fd) { return fsync(fd) == 0 || errno == EINVAL; }

// Keeps the errno of an earlier failure.
static bool close_after(int fd, bool ok) {
  int cause = errno;
  bool is_closed = close(fd) == 0;
  if (!ok) errno = cause;
  return ok && is_closed;
}

bool whole_file_sync(const char *path) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  // One may be allowed to write to a directory, and not to read it.
  return fd < 0 ? errno == EACCES : close_after(fd, sync_open_file(fd));
}

static bool sync_directory(const WholeFile *file) {
  return whole_file_sync(directory_of(file->arena, file->target));
}

static bool rename_over(WholeFile *file) {
  int fd = file->fd;
  file->fd = -1;
  if (close(fd) != 0 || rename(file->temporary, file->target) != 0)
    return fail(file);
  file->temporary = NULL;
  return !file->replaces_file || sync_directory(file) || fail(file);
}

static bool copy_bytes(int from, int to) {
  off_t size = 0;
  ssize_t count = 1;
  while (count > 0) count = sendfile(to, from, &size, INT_MAX);
  return count == 0 && ftruncate(to, size) == 0 && sync_open_file(to);
}

static bool copy_over(WholeFile *file) {
  int fd = sync_directory(file) ? open(file->target, O_WRONLY | O_CLOEXEC) : -1;
  if (fd < 0) return fail(file);
  const char *copy = file->temporary;
  file->temporary = NULL;
  if (close_after(fd, copy_bytes(file->fd, fd))) {
    unlink(copy);
    return true;
  }
  fail(file);
  holm_report(file->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
              "the whole output is in '%s'", copy);
  return false;
}

bool whole_file_commit(WholeFile *file) {
  if (file->has_failed || !file->target) return !file->has_failed;
  if ((file->replaces_file && !sync_open_file(file->fd)) ||
      (!file->temporary && !name_temporary(file, 0)))
    return fail(file);
  return file->is_copied_over ? copy_over(file) : rename_over(file);
}
