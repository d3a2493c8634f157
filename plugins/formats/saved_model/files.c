#include "plugins/formats/saved_model/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/lib/base/whole_file.h"

#define CHECKSUM_ATTR "saved_model.variables_checksum"

#define FINGERPRINT "fingerprint.pb"

// It holds the name, the shape and a checksum of each variable.
#define VARIABLE_INDEX "variables/variables.index"

enum { BUFFER_SIZE = 1 << 20, FILE_MODE = 0666, DIRECTORY_MODE = 0777 };

static const char *join(HolmArena *arena, const char *directory,
                        const char *name) {
  return holm_arena_format(arena, "%s/%s", directory, name);
}

static bool fail(HolmContext *context, const char *path, const char *action) {
  return holm_file_error(context, path, "cannot %s: %s", action,
                         strerror(errno));
}

// ## Walking a model's directory

static void close_walk(void *walk) { fts_close(walk); }

static int compare_names(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

// Follows links, as a loader would. Returns NULL with errno set.
static FTS *open_walk(HolmArena *arena, const char *directory) {
  char *roots[] = {holm_arena_copy(arena, holm_str(directory)), NULL};
  FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
  if (walk) holm_arena_defer(arena, close_walk, walk);
  return walk;
}

// Which of the files that may be left behind are taken.
typedef struct Taken {
  bool fingerprint;
  bool variables;
} Taken;

// The main file is written anew. Its twin in the other encoding would describe
// the old graph. A tool that may not write beside the model has its unfinished
// output in here.
static bool is_left_behind(const FTSENT *entry, Taken taken) {
  HolmStr name = holm_str(entry->fts_name);
  return entry->fts_level == 1 &&
         (holm_str_is(name, BINARY_MAIN_FILE) ||
          holm_str_is(name, TEXT_MAIN_FILE) ||
          holm_str_starts_with(name, WHOLE_FILE_INNER_PREFIX) ||
          (!taken.variables && holm_str_is(name, "variables")) ||
          (!taken.fingerprint && holm_str_is(name, FINGERPRINT)));
}

// The next entry that is carried over, or that could not be read. Returns NULL
// at the end, with errno set if the walk failed.
static FTSENT *next_entry(FTS *walk, Taken taken) {
  for (FTSENT *entry; (errno = 0, entry = fts_read(walk));) {
    if (is_left_behind(entry, taken)) {
      fts_set(walk, entry, FTS_SKIP);
    } else if (entry->fts_info != FTS_DP &&
               (entry->fts_level > 0 || entry->fts_info != FTS_D)) {
      return entry;
    }
  }
  return NULL;
}

// ## Remembering

// FNV-1a of the index, as a string attribute. NULL if there is no index.
static const HolmAttr *checksum_variables(HolmArena *arena,
                                          HolmContext *context,
                                          const char *directory) {
  const char *path = join(arena, directory, VARIABLE_INDEX);
  struct stat status;
  const HolmSource *index = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                                ? holm_source_from_file(context, path)
                                : NULL;
  if (!index) return NULL;
  HolmStr bytes = holm_source_bytes(index);
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < bytes.size; i++)
    hash = (hash ^ (uint8_t)bytes.data[i]) * 0x100000001b3;
  return holm_attr_string(
      context, holm_str(holm_arena_format(arena, "%016" PRIx64, hash)));
}

static bool holds_main_file(HolmArena *arena, const char *directory) {
  return access(join(arena, directory, BINARY_MAIN_FILE), F_OK) == 0 ||
         access(join(arena, directory, TEXT_MAIN_FILE), F_OK) == 0;
}

bool files_remember(HolmArena *arena, HolmOp *module, const char *main_file) {
  HolmContext *context = holm_op_context(module);
  const char *slash = strrchr(main_file, '/');
  const char *name = slash ? slash + 1 : main_file;
  if (strcmp(name, BINARY_MAIN_FILE) != 0 && strcmp(name, TEXT_MAIN_FILE) != 0)
    return true;

  const char *relative =
      holm_arena_format(arena, "%.*s.", (int)(name - main_file), main_file);
  char directory[PATH_MAX];
  FTS *walk =
      realpath(relative, directory) ? open_walk(arena, directory) : NULL;
  if (!walk || !next_entry(walk, (Taken){true, true}))
    return !errno || fail(context, relative, "read this directory");
  holm_op_set_attr(module, FILES_ATTR,
                   holm_attr_string(context, holm_str(directory)));
  holm_op_set_attr(module, CHECKSUM_ATTR,
                   checksum_variables(arena, context, directory));
  return true;
}

const char *files_find_fingerprinted(HolmArena *arena, const HolmOp *module,
                                     const char *name) {
  HolmStr directory = holm_attr_as_str(holm_op_attr(module, FILES_ATTR));
  if (!directory.size) return NULL;
  const char *path = join(arena, directory.data, name);
  return access(join(arena, directory.data, FINGERPRINT), F_OK) == 0 &&
                 access(path, F_OK) == 0
             ? path
             : NULL;
}

// ## Copying

static bool write_all(int fd, HolmStr bytes) {
  while (bytes.size) {
    ssize_t count = write(fd, bytes.data, bytes.size);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0)
      bytes = (HolmStr){bytes.data + count, bytes.size - (size_t)count};
  }
  return true;
}

static int create_file(const char *path, mode_t mode) {
  return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

// Keeps the errno of an earlier failure.
static bool close_after(int fd, bool ok) {
  int cause = errno;
  bool is_closed = fd >= 0 && close(fd) == 0;
  if (!ok) errno = cause;
  return ok && is_closed;
}

static bool write_to(void *fd, HolmStr bytes) {
  return write_all(*(int *)fd, bytes);
}

bool files_write(HolmContext *context, const char *path, const Lent *lent,
                 HolmStr model) {
  int fd = create_file(path, FILE_MODE);
  return close_after(fd, fd >= 0 && lent_write(lent, LENT_MODEL, model,
                                               (HolmSink){write_to, &fd})) ||
         fail(context, path, "write this file");
}

static bool copy_bytes(int from, int to, char *buffer) {
  for (;;) {
    ssize_t count = read(from, buffer, BUFFER_SIZE);
    if (count == 0) return true;
    if (count < 0 ? errno != EINTR
                  : !write_all(to, (HolmStr){buffer, (size_t)count}))
      return false;
  }
}

// A copy is no more public than its original, and its owner can replace it.
static mode_t mode_of_copy(const FTSENT *entry) {
  return (entry->fts_statp->st_mode & DIRECTORY_MODE) | S_IRUSR | S_IWUSR;
}

static bool copy_file(const FTSENT *entry, const char *path, char *buffer) {
  int from = open(entry->fts_path, O_RDONLY | O_CLOEXEC);
  int to = from < 0 ? -1 : create_file(path, mode_of_copy(entry));
  return close_after(from,
                     close_after(to, to >= 0 && copy_bytes(from, to, buffer)));
}

static bool copy_entry(HolmContext *context, const FTSENT *entry,
                       const char *path, char *buffer) {
  switch (entry->fts_info) {
    case FTS_D:
      return mkdir(path, mode_of_copy(entry) | S_IXUSR) == 0 ||
             fail(context, entry->fts_path, "copy this directory");
    case FTS_F:
      return copy_file(entry, path, buffer) ||
             fail(context, entry->fts_path, "copy this file");
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
      errno = entry->fts_errno;
      return fail(context, entry->fts_path, "read this");
    default:
      return holm_file_error(context, entry->fts_path,
                             "cannot copy this, as it is a broken link, a link "
                             "in a circle, or no ordinary file");
  }
}

static bool copy_tree(HolmArena *arena, HolmContext *context,
                      const char *source, const char *target, Taken taken) {
  struct stat own;
  FTS *walk = stat(target, &own) == 0 ? open_walk(arena, source) : NULL;
  if (!walk) return fail(context, source, "read this directory");
  char *buffer = HOLM_NEW(arena, char, BUFFER_SIZE);
  for (FTSENT *entry; (entry = next_entry(walk, taken));) {
    if (entry->fts_info == FTS_D && entry->fts_statp->st_dev == own.st_dev &&
        entry->fts_statp->st_ino == own.st_ino) {
      return holm_file_error(context, source,
                             "the output cannot lie inside this directory, "
                             "whose files it takes");
    }
    const char *path = join(arena, target, entry->fts_path + strlen(source));
    if (!copy_entry(context, entry, path, buffer)) return false;
  }
  return !errno || fail(context, source, "read this directory");
}

bool files_copy(HolmArena *arena, const HolmOp *module, const char *target,
                bool with_fingerprint) {
  HolmContext *context = holm_op_context(module);
  const HolmAttr *note = holm_op_attr(module, FILES_ATTR);
  if (!note) return true;
  HolmStr source = holm_attr_as_str(note);
  if (!source.size || !holds_main_file(arena, source.data)) {
    return holm_op_error(module,
                         "takes its variables and assets from %s, but no "
                         "SavedModel is there; set '" FILES_ATTR
                         "' to where the original is now",
                         holm_attr_text(note));
  }
  const HolmAttr *checksum = holm_op_attr(module, CHECKSUM_ATTR);
  if (checksum && checksum != checksum_variables(arena, context, source.data)) {
    return holm_op_error(module,
                         "takes its variables from %s, but they have changed "
                         "since it was read; remove '" CHECKSUM_ATTR
                         "' to take them anyway",
                         holm_attr_text(note));
  }
  HolmStr meta_graph = holm_attr_as_str(holm_op_attr(module, META_GRAPH_ATTR));
  Taken taken = {with_fingerprint,
                 !holm_op_attr(module, FROZEN_ATTR) ||
                     wire_count(meta_graph, META_GRAPH_SAVER_DEF)};
  return copy_tree(arena, context, source.data, target, taken);
}
