// The model is written inside a hidden directory that only its owner can enter.
// From there it is renamed to a new target, or merged into one that exists.

#include "tools/lib/output_directory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "holm/strings.h"
#include "plugins/lib/base/whole_file.h"
#include "tools/lib/bail.h"
#include "tools/lib/faults.h"
#include "tools/lib/merge.h"
#include "tools/lib/model_parts.h"
#include "tools/lib/output_file.h"
#include "tools/lib/paths.h"

#define OUTER_PREFIX ".holm-"

struct OutputDirectory {
  HolmContext *context;
  HolmArena *arena;
  const char *name;  // For messages.
  const char *format;
  const char *target;
  const char *hidden;  // NULL while there is nothing to remove.
  const char *fresh;   // The model in there, once it is written.
};

static bool fail(const OutputDirectory *directory) {
  return holm_file_error(directory->context, directory->name,
                         "cannot write this directory: %s", strerror(errno));
}

static void drop(void *data) {
  const OutputDirectory *directory = data;
  if (directory->hidden) path_remove_tree(directory->hidden);
}

static bool check_target(const OutputDirectory *directory) {
  struct stat status;
  if (stat(directory->target, &status) != 0)
    return errno == ENOENT || fail(directory);
  if (!S_ISDIR(status.st_mode)) {
    return holm_file_error(directory->context, directory->name,
                           "this is a file, but a model of the format '%s' is "
                           "a directory; name another path",
                           directory->format);
  }
  const char *format = model_format_in(directory->context, directory->target);
  if (format && strcmp(format, directory->format) != 0) {
    return holm_file_error(directory->context, directory->name,
                           "this holds a model of the format '%s', not '%s'; "
                           "name another path",
                           format, directory->format);
  }
  return access(directory->target, W_OK) == 0 || fail(directory);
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

// It is made in the target, to inherit the group that files get there. It then
// moves out, unless the target is a mount point or its parent is closed to us.
// Returns false with errno set.
static bool make_hidden(OutputDirectory *directory) {
  HolmArena *arena = directory->arena;
  const char *target = directory->target;
  const char *parent = holm_path_dir(arena, target);
  bool exists = path_is_directory(target);
  const char *prefix = exists ? WHOLE_FILE_INNER_PREFIX : OUTER_PREFIX;
  directory->hidden = mkdtemp(holm_arena_format(
      arena, "%s/%sXXXXXX", exists ? target : parent, prefix));
  if (!directory->hidden || !exists) return directory->hidden;
  const char *beside =
      holm_arena_format(arena, "%s/" OUTER_PREFIX "%s", parent,
                        holm_path_base(directory->hidden) + strlen(prefix));
  if (rename(directory->hidden, beside) == 0) directory->hidden = beside;
  return true;
}

bool output_directory_write(OutputDirectory *directory, const HolmOp *module) {
  if (!make_hidden(directory)) return fail(directory);
  const char *fresh =
      holm_arena_format(directory->arena, "%s/new", directory->hidden);
  if (mkdir(fresh, DIRECTORY_MODE) != 0) return fail(directory);
  if (!holm_write_directory(module, directory->format, fresh)) return false;
  directory->fresh = fresh;
  return true;
}

static bool merge_into_target(OutputDirectory *directory, const char *input) {
  Merge merge = {.context = directory->context,
                 .arena = directory->arena,
                 .name = directory->name,
                 .format = directory->format,
                 .fresh = directory->fresh,
                 .target = directory->target,
                 .input = input};
  if (!merge_plan(&merge)) return false;
  faults_ignore_interrupts();
  const char *hidden = directory->hidden;
  MergeOutcome outcome = merge_apply(
      &merge, holm_arena_format(directory->arena, "%s/old", hidden));
  if (outcome == MERGE_UNDONE) return fail(directory);
  directory->hidden = NULL;
  if (outcome == MERGE_STUCK) {
    fail(directory);
    holm_report(directory->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "the files of the old model are in '%s'", hidden);
  } else if (!path_remove_tree(hidden)) {
    holm_report(directory->context, HOLM_SEVERITY_WARNING, holm_loc_unknown(),
                "cannot remove the old model, which is now in '%s': %s", hidden,
                strerror(errno));
  }
  return outcome == MERGE_DONE;
}

bool output_directory_commit(OutputDirectory *directory, const char *input) {
  if (!directory->fresh) return true;
  if (!check_target(directory)) return false;
  if (path_is_directory(directory->target)) {
    bool is_in_place = path_is_same(input, directory->target);
    return merge_into_target(directory, is_in_place ? NULL : input);
  }
  faults_ignore_interrupts();
  return rename(directory->fresh, directory->target) == 0 || fail(directory);
}
