// A directory that holds only a model changes places with the new one in one
// step. In any other, the parts move one by one. The old main file leaves first
// and the new one arrives last, so no loader finds a mixture of two models.

#include "tools/lib/merge.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "holm/strings.h"
#include "plugins/lib/base/file_access.h"
#include "plugins/lib/base/whole_file.h"
#include "tools/lib/model_parts.h"
#include "tools/lib/paths.h"
#include "tools/lib/privacy.h"

static const char *join(const Merge *merge, const char *directory,
                        const char *name) {
  return *directory ? holm_arena_format(merge->arena, "%s/%s", directory, name)
                    : name;
}

// Calls `visit` for each file and directory of the new model, while it returns
// true. Returns false with errno set.
static bool visit_fresh(const Merge *merge, const void *user,
                        bool (*visit)(const FTSENT *entry, const void *user)) {
  char *roots[] = {holm_arena_copy(merge->arena, holm_str(merge->fresh)), NULL};
  FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
  if (!walk) return false;
  bool ok = true;
  for (const FTSENT *entry; ok && (entry = fts_read(walk));) {
    if (entry->fts_info == FTS_F || entry->fts_info == FTS_DP)
      ok = visit(entry, user);
  }
  int cause = errno;
  fts_close(walk);
  errno = cause;
  return ok;
}

// ## Planning

static bool fail(const Merge *merge, const char *path) {
  return holm_file_error(merge->context, path,
                         "cannot write this directory: %s", strerror(errno));
}

// A part that the old model lacks belongs to whom its main file does, if that
// is allowed, and is no more public.
static bool take_after(const FTSENT *entry, const void *main_file) {
  const struct stat *old = main_file;
  mode_t shut_out = privacy_shut_out(old);
  if (chown(entry->fts_path, old->st_uid, old->st_gid) != 0 &&
      chown(entry->fts_path, (uid_t)-1, old->st_gid) != 0 && shut_out)
    shut_out |= S_IRWXG;
  return !shut_out || chmod(entry->fts_path, entry->fts_statp->st_mode &
                                                 ALLPERMS & ~shut_out) == 0;
}

static void keep_access(Merge *merge, const char *path) {
  int fd = open(join(merge, merge->fresh, path), O_RDONLY | O_CLOEXEC);
  merge->keeps_all &=
      fd >= 0 && file_access_copy(join(merge, merge->target, path), fd);
  if (fd >= 0) close(fd);
}

static bool have_same_bytes(const Merge *merge, const char *path) {
  const char *paths[] = {join(merge, merge->fresh, path),
                         join(merge, merge->target, path)};
  HolmStr bytes[HOLM_COUNT(paths)];
  for (size_t i = 0; i < HOLM_COUNT(paths); i++) {
    const HolmSource *source =
        path_is_file(paths[i]) && access(paths[i], R_OK) == 0
            ? holm_source_from_file(merge->context, paths[i])
            : NULL;
    if (!source) return false;
    bytes[i] = holm_source_bytes(source);
  }
  return bytes[0].size == bytes[1].size &&
         holm_str_compare(bytes[0], bytes[1]) == 0;
}

static bool plan_move(Merge *merge, HolmNameList *moves, const char *path) {
  if (merge->input &&
      path_is_within(merge->arena, join(merge, merge->target, path),
                     merge->input)) {
    return holm_file_error(merge->context, merge->name,
                           "writing here would change the input '%s'; name "
                           "another path",
                           merge->input);
  }
  HOLM_PUSH(merge->arena, moves, path);
  if (model_part_role(merge->context, merge->format, path) == PART_MAIN) {
    memmove(moves->data + 1, moves->data, (moves->size - 1) * sizeof path);
    moves->data[0] = path;
  }
  return true;
}

static bool plan_directory(Merge *merge, const char *path);

// Decides about an entry of the target.
static bool plan_old_entry(Merge *merge, const char *path) {
  struct stat old;
  struct stat fresh;
  if (lstat(join(merge, merge->target, path), &old) != 0)
    return fail(merge, merge->name);
  bool has_rival = lstat(join(merge, merge->fresh, path), &fresh) == 0;
  if (S_ISDIR(old.st_mode) &&
      (has_rival ? S_ISDIR(fresh.st_mode)
                 : model_parts_lie_in(merge->format, path)))
    return plan_directory(merge, path);

  PartRole role = model_part_role(merge->context, merge->format, path);
  bool is_in_the_way = has_rival ? role != PART_NONE : role >= PART_IMPLIED;
  if (is_in_the_way && merge->replaces_model && !S_ISDIR(old.st_mode)) {
    if (has_rival && S_ISREG(old.st_mode) && S_ISREG(fresh.st_mode))
      keep_access(merge, path);
    return plan_move(merge, &merge->leaving, path) &&
           (!has_rival || plan_move(merge, &merge->arriving, path));
  }

  merge->keeps_all = false;
  if (has_rival && have_same_bytes(merge, path)) return true;
  if (is_in_the_way) {
    return holm_file_error(merge->context, merge->name,
                           "'%s' here is no part of an older model, but has "
                           "the place of one; move it, or name another "
                           "directory",
                           path);
  }
  if (has_rival) {
    HolmFileRange file = {.file = holm_str(merge->name)};
    holm_report(merge->context, HOLM_SEVERITY_WARNING,
                holm_loc_file(merge->context, file),
                "this directory keeps its own '%s', and does not get the one "
                "beside the input",
                path);
  }
  return true;
}

static bool plan_fresh_entry(Merge *merge, const char *path) {
  struct stat old;
  return lstat(join(merge, merge->target, path), &old) == 0 ||
         plan_move(merge, &merge->arriving, path);
}

static bool plan_entries(Merge *merge, const char *root, const char *path,
                         bool (*plan)(Merge *merge, const char *path)) {
  const char *directory = join(merge, root, path);
  struct dirent **entries = NULL;
  int count = scandir(directory, &entries, NULL, alphasort);
  bool ok = count >= 0 || fail(merge, directory);
  for (int i = 0; i < count; i++) {
    const char *name =
        holm_arena_copy(merge->arena, holm_str(entries[i]->d_name));
    free(entries[i]);
    if (ok && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
      ok = plan(merge, join(merge, path, name));
  }
  free(entries);
  return ok;
}

// The target has a directory at `path`.
static bool plan_directory(Merge *merge, const char *path) {
  if (!plan_entries(merge, merge->target, path, plan_old_entry)) return false;
  if (!path_is_directory(join(merge, merge->fresh, path))) return true;
  keep_access(merge, path);
  return plan_entries(merge, merge->fresh, path, plan_fresh_entry);
}

bool merge_plan(Merge *merge) {
  const char *main_file = holm_format_main_file(merge->context, merge->target);
  struct stat old;
  merge->replaces_model = main_file && stat(main_file, &old) == 0;
  if (merge->replaces_model && !visit_fresh(merge, &old, take_after))
    return fail(merge, merge->name);
  // Whoever started the run would be left in a directory that is gone.
  merge->keeps_all = !path_is_within(merge->arena, ".", merge->target);
  return plan_directory(merge, "");
}

// ## Applying

typedef struct Move {
  const char *from;
  const char *to;
} Move;

static bool sync_entry(const FTSENT *entry, const void *unused) {
  (void)unused;
  return whole_file_sync(entry->fts_path);
}

static bool sync_parent(const Merge *merge, const char *path) {
  return whole_file_sync(holm_arena_format(merge->arena, "%s/",
                                           holm_path_dir(merge->arena, path)));
}

static MergeOutcome undo(const Move *moves, size_t count) {
  int cause = errno;
  while (count && rename(moves[count - 1].to, moves[count - 1].from) == 0)
    count--;
  errno = cause;
  return count ? MERGE_STUCK : MERGE_UNDONE;
}

static MergeOutcome move_parts(const Merge *merge, const char *trash) {
  HOLM_LIST(Move) moves = {0};
  for (size_t i = 0; i < merge->leaving.size; i++) {
    const char *path = merge->leaving.data[i];
    HOLM_PUSH(merge->arena, &moves,
              (Move){join(merge, merge->target, path),
                     holm_arena_format(merge->arena, "%s/%zu-%s", trash, i,
                                       holm_path_base(path))});
  }
  for (size_t i = merge->arriving.size; i--;) {
    const char *path = merge->arriving.data[i];
    HOLM_PUSH(merge->arena, &moves,
              (Move){join(merge, merge->fresh, path),
                     join(merge, merge->target, path)});
  }
  if (mkdir(trash, S_IRWXU) != 0) return MERGE_UNDONE;
  for (size_t i = 0; i < moves.size; i++) {
    Move move = moves.data[i];
    if (rename(move.from, move.to) != 0) return undo(moves.data, i);
    if (merge->replaces_model &&
        !sync_parent(merge, i < merge->leaving.size ? move.from : move.to))
      return undo(moves.data, i + 1);
  }
  return MERGE_DONE;
}

static bool exchange(const Merge *merge) {
  return renameat2(AT_FDCWD, merge->fresh, AT_FDCWD, merge->target,
                   RENAME_EXCHANGE) == 0;
}

MergeOutcome merge_apply(const Merge *merge, const char *trash) {
  if (merge->replaces_model && !visit_fresh(merge, NULL, sync_entry))
    return MERGE_UNDONE;
  if (!merge->replaces_model || !merge->keeps_all || !exchange(merge))
    return move_parts(merge, trash);
  if (sync_parent(merge, merge->target)) return MERGE_DONE;
  int cause = errno;
  bool is_undone = exchange(merge);
  errno = cause;
  return is_undone ? MERGE_UNDONE : MERGE_STUCK;
}
