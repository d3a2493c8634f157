#include "tools/lib/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "holm/strings.h"
#include "tools/lib/output_file.h"

enum { MAX_LINK_DEPTH = 40 };

static bool is_dash(const char *path) { return strcmp(path, "-") == 0; }

static bool make_directory(const char *path) {
  return mkdir(path, DIRECTORY_MODE) == 0 || errno == EEXIST;
}

bool path_make_directories(HolmArena *arena, const char *path) {
  if (make_directory(path)) return true;
  const char *parent = holm_path_dir(arena, path);
  return errno == ENOENT && strcmp(parent, path) != 0 &&
         path_make_directories(arena, parent) && make_directory(path);
}

bool path_is_stream(const char *path) {
  return is_dash(path) || holm_str_starts_with(holm_str(path), "/dev/std") ||
         path_below(path, "/dev/fd") || path_below(path, "/proc/self/fd");
}

bool path_is_directory(const char *path) {
  struct stat status;
  return !is_dash(path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path) {
  struct stat status;
  return !is_dash(path) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool are_same(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_same_file(const char *path, const struct stat *file) {
  struct stat status;
  return stat(path, &status) == 0 && are_same(&status, file);
}

bool path_is_same(const char *path, const char *other) {
  struct stat status;
  return !is_dash(path) && !is_dash(other) && stat(path, &status) == 0 &&
         is_same_file(other, &status);
}

// Looks at the descriptor `stream` if `path` is "-".
static bool look_at(const char *path, int stream, struct stat *status) {
  return (is_dash(path) ? fstat(stream, status) : stat(path, status)) == 0;
}

bool path_is_input(const char *output, const char *input) {
  struct stat written;
  struct stat read;
  return look_at(output, STDOUT_FILENO, &written) && S_ISREG(written.st_mode) &&
         look_at(input, STDIN_FILENO, &read) && are_same(&written, &read);
}

bool path_outputs_clash(HolmArena *arena, const char *path, const char *other) {
  // Streams are appended to.
  if (path_is_stream(path) && path_is_stream(other)) return false;
  struct stat a;
  struct stat b;
  if (look_at(path, STDOUT_FILENO, &a) && look_at(other, STDOUT_FILENO, &b))
    return (S_ISREG(a.st_mode) || S_ISDIR(a.st_mode)) && are_same(&a, &b);
  path = path_resolve(arena, path);
  other = path_resolve(arena, other);
  return path && other && strcmp(path, other) == 0;
}

const char *path_below(const char *path, const char *directory) {
  size_t size = strlen(directory);
  return strncmp(path, directory, size) == 0 && path[size] == '/'
             ? path + size + 1
             : NULL;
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
  if (is_dash(path) || is_dash(directory) || stat(directory, &wanted) != 0)
    return false;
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

bool path_is_held_by(HolmArena *arena, const char *path,
                     const char *directory) {
  struct stat wanted;
  if (is_dash(path) || stat(path, &wanted) != 0 || !S_ISREG(wanted.st_mode))
    return false;
  char *roots[] = {holm_arena_copy(arena, holm_str(directory)), NULL};
  FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL);
  if (!walk) return false;
  bool is_held = false;
  for (const FTSENT *entry; !is_held && (entry = fts_read(walk));)
    is_held = entry->fts_info == FTS_F && are_same(entry->fts_statp, &wanted);
  fts_close(walk);
  return is_held;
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
  // Nothing can leave a directory that is read-only.
  if (fd >= 0) fchmod(fd, S_IRWXU);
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
