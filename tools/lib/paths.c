#include "tools/lib/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/support/strings.h"

enum { MAX_LINK_DEPTH = 40 };

static bool is_stream(const char *path) { return strcmp(path, "-") == 0; }

bool path_is_directory(const char *path) {
  struct stat status;
  return !is_stream(path) && stat(path, &status) == 0 &&
         S_ISDIR(status.st_mode);
}

static bool is_same_file(const char *path, const struct stat *file) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_dev == file->st_dev &&
         status.st_ino == file->st_ino;
}

bool path_is_other_file(const char *path, const char *other) {
  struct stat status;
  return !is_stream(path) && stat(path, &status) == 0 &&
         S_ISREG(status.st_mode) && !is_same_file(other, &status);
}

static const char *without_final_slashes(HolmArena *arena, const char *path) {
  HolmStr str = holm_str(path);
  while (str.size > 1 && str.data[str.size - 1] == '/') str.size--;
  return holm_arena_copy(arena, str);
}

static const char *parent_of(HolmArena *arena, const char *path) {
  const char *parent = holm_path_dir(arena, without_final_slashes(arena, path));
  return *parent ? parent : "/";
}

const char *path_resolve(HolmArena *arena, const char *path) {
  char buffer[PATH_MAX];
  // Each round follows a link to something that does not exist.
  for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
    path = without_final_slashes(arena, path);
    if (realpath(path, buffer)) return holm_arena_copy(arena, holm_str(buffer));
    if (errno != ENOENT || !*path || !realpath(parent_of(arena, path), buffer))
      return NULL;
    const char *parent = holm_arena_copy(arena, holm_str(buffer));
    ssize_t size = readlink(path, buffer, sizeof buffer);
    if (size <= 0)
      return holm_arena_format(arena, "%s/%s", parent, holm_path_base(path));
    path = holm_arena_format(arena, "%s/%.*s", buffer[0] == '/' ? "" : parent,
                             (int)size, buffer);
  }
  errno = ELOOP;
  return NULL;
}

static bool leads_into(HolmArena *arena, const char *path,
                       const struct stat *directory) {
  for (path = path_resolve(arena, path); path; path = parent_of(arena, path)) {
    if (is_same_file(path, directory)) return true;
    if (strcmp(path, "/") == 0) break;
  }
  return false;
}

bool path_is_within(HolmArena *arena, const char *path, const char *directory) {
  struct stat wanted;
  if (is_stream(path) || stat(directory, &wanted) != 0) return false;
  if (leads_into(arena, path, &wanted)) return true;
  // What a link in the directory leads to is part of the model as well.
  for (; strcmp(path, ".") != 0 && strcmp(path, "/") != 0;
       path = parent_of(arena, path)) {
    struct stat status;
    if (lstat(without_final_slashes(arena, path), &status) == 0 &&
        S_ISLNK(status.st_mode) &&
        leads_into(arena, parent_of(arena, path), &wanted))
      return true;
  }
  return false;
}

// Each level takes a descriptor, whose number is limited, and little stack.
static bool remove_entry(int parent, const char *name, dev_t device) {
  struct stat status;
  if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return false;
  if (!S_ISDIR(status.st_mode)) return unlinkat(parent, name, 0) == 0;
  int fd = status.st_dev == device
               ? openat(parent, name,
                        O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
               : -1;
  // There is room for at least one entry.
  struct dirent64 room;
  while (fd >= 0 && getdents64(fd, &room, sizeof room) > 0) {
    // Only the first is used, so the next call must start after it.
    lseek(fd, room.d_off, SEEK_SET);
    if (strcmp(room.d_name, ".") != 0 && strcmp(room.d_name, "..") != 0)
      remove_entry(fd, room.d_name, device);
  }
  if (fd >= 0) close(fd);
  return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool path_remove_tree(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 &&
         remove_entry(AT_FDCWD, path, status.st_dev);
}
