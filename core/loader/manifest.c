//   manifest = 1
//   name = tf-executor-graph-pruning
//   version = 0.1.0
//   abi = 1
//   library = tf-executor-graph-pruning.so
//   summary = Remove what the fetch does not need
//   provides = pass:tf-executor-graph-pruning
//   needs = dialect:tf_executor

#include "core/loader/manifest.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/ir/context.h"
#include "holm/strings.h"

enum { MAX_MANIFEST_SIZE = 1 << 20, LONGEST_NAME = 90 };

// A manifest that is being read.
typedef struct Reader {
  HolmContext *context;
  HolmManifest *manifest;
  uint32_t line;
} Reader;

bool holm_manifest_allows_name(HolmStr text) {
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    bool is_alphanumeric =
        (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    if (!is_alphanumeric && c != '_' && (!i || !c || !strchr("-.+", c)))
      return false;
  }
  return text.size > 0 && text.size <= LONGEST_NAME;
}

const char *holm_manifest_origin(const HolmManifest *manifest) {
  if (manifest->path) return manifest->path;
  return manifest->library ? manifest->library : manifest->name;
}

static bool line_error(const Reader *reader, HolmStr key, const char *problem) {
  HolmFileRange range = {holm_str(reader->manifest->path), reader->line, 1,
                         reader->line, 1};
  return holm_error(reader->context, holm_loc_file(reader->context, range),
                    "bad manifest: '%.*s' %s",
                    (int)(key.size < 60 ? key.size : 60), key.data, problem);
}

static bool set_text(const Reader *reader, const char **field, HolmStr key,
                     HolmStr value) {
  if (*field) return line_error(reader, key, "is given twice");
  *field = holm_arena_copy(reader->context->arena, value);
  return true;
}

static bool set_name(const Reader *reader, const char **field, HolmStr key,
                     HolmStr value) {
  return holm_manifest_allows_name(value)
             ? set_text(reader, field, key, value)
             : line_error(reader, key, "needs letters, digits and _-.+ only");
}

// Its last part must stand alone in the manifest that is packed with it.
static bool set_path(const Reader *reader, const char **field, HolmStr key,
                     HolmStr value) {
  if (!set_text(reader, field, key, value)) return false;
  HolmStr base = holm_str(holm_path_base(*field));
  return (base.size && holm_str_trim(base).size == base.size) ||
         line_error(reader, key, "needs the path of a file");
}

static bool set_number(const Reader *reader, uint32_t *field, HolmStr key,
                       HolmStr value) {
  if (*field) return line_error(reader, key, "is given twice");
  int64_t number = 0;
  if (!holm_str_to_int(value, &number) || number < 1 || number > UINT32_MAX)
    return line_error(reader, key, "needs a positive integer");
  *field = (uint32_t)number;
  return true;
}

static bool add_capability(const Reader *reader, HolmNameList *list,
                           HolmStr key, HolmStr value) {
  HolmStr name = value;
  if (!holm_str_take_until(&name, ':').size || !name.size ||
      memchr(value.data, ' ', value.size))
    return line_error(reader, key, "needs one KIND:NAME, such as pass:cse");
  HolmArena *arena = reader->context->arena;
  HOLM_PUSH(arena, list, holm_arena_copy(arena, value));
  return true;
}

static bool read_line(const Reader *reader, HolmStr line) {
  if (!line.size || line.data[0] == '#') return true;
  if (!memchr(line.data, '=', line.size) || memchr(line.data, 0, line.size))
    return line_error(reader, line, "is not of the form 'key = value'");
  HolmStr key = holm_str_trim(holm_str_take_until(&line, '='));
  HolmStr value = holm_str_trim(line);

  HolmManifest *out = reader->manifest;
  if (holm_str_is(key, "manifest"))
    return set_number(reader, &out->format, key, value);
  if (holm_str_is(key, "abi")) return set_number(reader, &out->abi, key, value);
  if (holm_str_is(key, "name")) return set_name(reader, &out->name, key, value);
  if (holm_str_is(key, "version"))
    return set_name(reader, &out->version, key, value);
  if (holm_str_is(key, "library"))
    return set_path(reader, &out->library, key, value);
  if (holm_str_is(key, "summary"))
    return set_text(reader, &out->summary, key, value);
  if (holm_str_is(key, "provides"))
    return add_capability(reader, &out->provides, key, value);
  if (holm_str_is(key, "needs"))
    return add_capability(reader, &out->needs, key, value);
  return true;  // A later release may know the key.
}

static const char *first_missing_key(const HolmManifest *manifest) {
  if (!manifest->format) return "manifest";
  if (!manifest->name) return "name";
  if (!manifest->version) return "version";
  if (!manifest->abi) return "abi";
  if (!manifest->library) return "library";
  return manifest->provides.size ? NULL : "provides";
}

HolmStr holm_manifest_value(HolmStr text, const char *key) {
  text = holm_str_without_bom(text);
  while (text.size) {
    HolmStr line = holm_str_take_until(&text, '\n');
    if (holm_str_is(holm_str_trim(holm_str_take_until(&line, '=')), key))
      return holm_str_trim(line);
  }
  return holm_str("");
}

// Returns false if the format is a later one. Only the line that gives it is
// sure to be the same in every format.
static bool check_format(HolmContext *context, const char *path, HolmStr text,
                         HolmSeverity severity) {
  int64_t format = 0;
  if (!holm_str_to_int(holm_manifest_value(text, "manifest"), &format) ||
      format <= HOLM_MANIFEST_VERSION)
    return true;
  HolmFileRange file = {.file = holm_str(path)};
  holm_report(
      context, severity, holm_loc_file(context, file),
      "this plugin needs manifest format %lld, but this is Holm " HOLM_VERSION
      " with format %d; upgrade Holm to use it",
      (long long)format, HOLM_MANIFEST_VERSION);
  return false;
}

// Start-up makes two paths for each plugin, and printf would show in its time.
static const char *join(HolmArena *arena, const char *dir, const char *name) {
  char *path = holm_arena_take(arena, strlen(dir) + strlen(name) + sizeof "/");
  const char *slash = holm_str_ends_with(holm_str(dir), "/") ? "" : "/";
  stpcpy(stpcpy(stpcpy(path, dir), slash), name);
  return path;
}

static const HolmManifest *read_lines(HolmContext *context, const char *path,
                                      HolmStr text) {
  HolmArena *arena = context->arena;
  HolmManifest *manifest = HOLM_NEW(arena, HolmManifest, 1);
  manifest->path = holm_arena_copy(arena, holm_str(path));
  text = holm_str_without_bom(text);
  for (Reader reader = {context, manifest, 1}; text.size; reader.line++) {
    if (!read_line(&reader, holm_str_trim(holm_str_take_until(&text, '\n'))))
      return NULL;
  }
  const char *missing = first_missing_key(manifest);
  if (missing) {
    holm_file_error(context, path, "bad manifest: it has no line '%s = ...'",
                    missing);
    return NULL;
  }
  if (!manifest->summary) manifest->summary = "";
  if (manifest->library[0] != '/')
    manifest->library =
        join(arena, holm_path_dir(arena, path), manifest->library);
  return manifest;
}

const HolmManifest *holm_manifest_parse(HolmContext *context, const char *path,
                                        HolmStr text) {
  return check_format(context, path, text, HOLM_SEVERITY_ERROR)
             ? read_lines(context, path, text)
             : NULL;
}

// Returns false with errno set.
static bool read_small_file(HolmArena *arena, const char *path,
                            HolmStr *bytes) {
  // O_NONBLOCK, so that a pipe with a manifest's name cannot hang a run.
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0) return false;
  off_t size = lseek(fd, 0, SEEK_END);
  ssize_t count = -1;
  if (size > MAX_MANIFEST_SIZE) {
    errno = EFBIG;
  } else if (size >= 0) {
    char *data = holm_arena_take(arena, (size_t)size);
    count = pread(fd, data, (size_t)size, 0);
    *bytes = (HolmStr){data, (size_t)count};
  }
  int cause = errno;
  close(fd);
  errno = cause;
  return count >= 0;
}

static bool read_text(HolmContext *context, const char *path, HolmStr *text) {
  return read_small_file(context->arena, path, text) ||
         holm_file_error(context, path, "cannot read this manifest: %s",
                         strerror(errno));
}

const HolmManifest *holm_manifest_read(HolmContext *context, const char *path) {
  HolmStr text = {0};
  return read_text(context, path, &text)
             ? holm_manifest_parse(context, path, text)
             : NULL;
}

bool holm_manifest_read_or_skip(HolmContext *context, const char *path,
                                const HolmManifest **manifest) {
  HolmStr text = {0};
  *manifest = NULL;
  if (!read_text(context, path, &text)) return false;
  if (!check_format(context, path, text, HOLM_SEVERITY_WARNING)) return true;
  *manifest = read_lines(context, path, text);
  return *manifest != NULL;
}

bool holm_manifest_list(HolmContext *context, const char *dir,
                        HolmNameList *paths) {
  DIR *stream = opendir(dir);
  if (!stream) {
    return holm_file_error(
        context, dir, "cannot read this plugin directory: %s", strerror(errno));
  }
  *paths = (HolmNameList){0};
  for (const struct dirent *entry; (entry = readdir(stream));) {
    if (entry->d_name[0] != '.' &&
        holm_str_ends_with(holm_str(entry->d_name), HOLM_MANIFEST_SUFFIX))
      HOLM_PUSH(context->arena, paths,
                join(context->arena, dir, entry->d_name));
  }
  closedir(stream);
  holm_names_sort(*paths);
  return true;
}

bool holm_manifest_check_abi(HolmContext *context,
                             const HolmManifest *manifest) {
  return manifest->abi <= HOLM_ABI_VERSION ||
         holm_file_error(
             context, holm_manifest_origin(manifest),
             "the plugin '%s' needs ABI %u, but this is Holm " HOLM_VERSION
             " with ABI %d; upgrade Holm, or rebuild the plugin against it",
             manifest->name, manifest->abi, HOLM_ABI_VERSION);
}

HolmStr holm_capability_key(HolmStr capability) {
  if (holm_str_starts_with(capability, "pass:"))
    return holm_str_skip(capability, strlen("pass"));
  if (holm_str_starts_with(capability, "pipeline:"))
    return holm_str_skip(capability, strlen("pipeline"));
  return capability;
}

bool holm_manifest_provides(const HolmManifest *manifest,
                            const char *capability) {
  HolmStr key = holm_capability_key(holm_str(capability));
  for (size_t i = 0; i < manifest->provides.size; i++) {
    HolmStr provided = holm_str(manifest->provides.data[i]);
    if (holm_str_equal(holm_capability_key(provided), key)) return true;
  }
  return false;
}

typedef HOLM_LIST(char) Text;

static void append_lines(HolmArena *arena, Text *text, const char *key,
                         HolmNameList values) {
  for (size_t i = 0; i < values.size; i++) {
    const char *line =
        holm_arena_format(arena, "%s = %s\n", key, values.data[i]);
    HOLM_PUSH_ALL(arena, text, holm_str(line));
  }
}

const char *holm_manifest_text(HolmArena *arena, const HolmManifest *manifest) {
  Text lists = {0};
  append_lines(arena, &lists, "provides", manifest->provides);
  append_lines(arena, &lists, "needs", manifest->needs);
  HOLM_PUSH(arena, &lists, '\0');
  return holm_arena_format(
      arena,
      "manifest = %u\nname = %s\nversion = %s\nabi = %u\nlibrary = %s\n"
      "summary = %s\n%s",
      manifest->format, manifest->name, manifest->version, manifest->abi,
      holm_path_base(manifest->library ? manifest->library : ""),
      manifest->summary, lists.data);
}
