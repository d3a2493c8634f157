// The model is written to a hidden directory beside its target. The two then
// change places in one step, and the old one is removed.

#include "tools/lib/output_directory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/io/format.h"
#include "core/support/strings.h"
#include "tools/lib/bail.h"
#include "tools/lib/faults.h"
#include "tools/lib/output_file.h"
#include "tools/lib/paths.h"

enum { MAX_NAME_ATTEMPTS = 1000 };

struct OutputDirectory {
  HolmContext *context;
  HolmArena *arena;
  const char *name;  // For messages.
  const char *format;
  const char *target;
  const char *hidden;  // NULL while there is nothing to remove.
  bool is_written;
};

static bool fail(const OutputDirectory *directory) {
  return holm_file_error(directory->context, directory->name,
                         "cannot write this directory: %s", strerror(errno));
}

static void drop(void *data) {
  const OutputDirectory *directory = data;
  if (directory->hidden) path_remove_tree(directory->hidden);
}

static bool is_empty(const char *path) {
  DIR *stream = opendir(path);
  if (!stream) return false;
  const struct dirent *entry = readdir(stream);
  while (entry && (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")))
    entry = readdir(stream);
  closedir(stream);
  return !entry;
}

static bool holds_model(const OutputDirectory *directory) {
  const char *file =
      holm_format_main_file(directory->context, directory->target);
  const char *format =
      file ? holm_format_of_path(directory->context, file) : NULL;
  return format && strcmp(format, directory->format) == 0;
}

static bool check_target(const OutputDirectory *directory) {
  struct stat status;
  if (stat(directory->target, &status) != 0)
    return errno == ENOENT || fail(directory);
  if (is_empty(directory->target) || holds_model(directory))
    return access(directory->target, W_OK) == 0 || fail(directory);
  return holm_file_error(directory->context, directory->name,
                         "this exists, and is neither a model of the format "
                         "'%s' nor an empty directory; name another path",
                         directory->format);
}

OutputDirectory *output_directory_open(HolmContext *context, HolmArena *arena,
                                       const char *path, const char *format) {
  if (strcmp(path, "-") == 0) {
    holm_error(context, holm_loc_unknown(),
               "a model of the format '%s' is a directory; name one with -o",
               format);
    return NULL;
  }
  OutputDirectory *directory = HOLM_NEW(arena, OutputDirectory, 1);
  *directory = (OutputDirectory){.context = context,
                                 .arena = arena,
                                 .name = path,
                                 .format = format,
                                 .target = path_resolve(arena, path)};
  holm_arena_defer(arena, drop, directory);
  bail_defer(arena, BAIL_ALWAYS, drop, directory);
  bool ok = directory->target ? check_target(directory) : fail(directory);
  return ok ? directory : NULL;
}

// Returns a new, empty directory beside the target, or NULL with errno set.
static const char *make_hidden(const OutputDirectory *directory) {
  const char *parent = holm_path_dir(directory->arena, directory->target);
  for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
    const char *path =
        holm_arena_format(directory->arena, "%s/.holm-%ld-%d.tmp", parent,
                          (long)getpid(), attempt);
    if (mkdir(path, DIRECTORY_MODE) == 0) return path;
    if (errno != EEXIST) break;
  }
  return NULL;
}

bool output_directory_write(OutputDirectory *directory, const HolmOp *module) {
  directory->hidden = make_hidden(directory);
  if (!directory->hidden) return fail(directory);
  // A private directory stays private.
  struct stat old;
  if (stat(directory->target, &old) == 0 &&
      chmod(directory->hidden, (old.st_mode & ACCESSPERMS) | S_IRWXU) != 0)
    return fail(directory);
  directory->is_written =
      holm_write_directory(module, directory->format, directory->hidden);
  return directory->is_written;
}

// Returns where the old model is now, or NULL with errno set.
static const char *exchange(const OutputDirectory *directory) {
  const char *target = directory->target;
  if (renameat2(AT_FDCWD, directory->hidden, AT_FDCWD, target,
                RENAME_EXCHANGE) == 0)
    return directory->hidden;
  if (errno != EINVAL && errno != ENOSYS) return NULL;

  // Some file systems need two steps, between which the target is missing.
  const char *old = make_hidden(directory);
  if (!old) return NULL;
  bool has_moved = rename(target, old) == 0;
  if (has_moved && rename(directory->hidden, target) == 0) return old;
  int cause = errno;
  if (has_moved ? rename(old, target) != 0 : rmdir(old) != 0) return NULL;
  errno = cause;
  return NULL;
}

bool output_directory_commit(OutputDirectory *directory) {
  if (!directory->is_written) return true;
  if (!check_target(directory)) return false;
  faults_ignore_interrupts();
  const char *old = NULL;
  if (rename(directory->hidden, directory->target) != 0) {
    if (errno == ENOTEMPTY || errno == EEXIST) old = exchange(directory);
    if (!old) return fail(directory);
  }
  directory->hidden = NULL;
  if (old && !path_remove_tree(old)) {
    holm_report(directory->context, HOLM_SEVERITY_WARNING, holm_loc_unknown(),
                "cannot remove the old model, which is now '%s': %s", old,
                strerror(errno));
  }
  return true;
}
