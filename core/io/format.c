// Choosing the format of a file, and reading or writing it.

#include "holm/format.h"

#include <ctype.h>
#include <sys/stat.h>

#include "core/ir/handles.h"
#include "core/ir/source.h"
#include "holm/loader.h"
#include "holm/strings.h"

// How much of a file is looked at to tell whether it is text.
enum { SNIFFED_SIZE = 512 };

// Sets `*def`, unless it is set. The longest suffix wins, so that ".tar.gz"
// beats ".gz".
static bool find_by_suffix(HolmContext *context, const char *name,
                           const void **def) {
  for (const char *dot = name; !*def && (dot = strchr(dot, '.')); dot++) {
    if (!context->find_def(context, "suffix", holm_str(dot), def)) return false;
  }
  return true;
}

static const char *plain_name(HolmArena *arena, const char *name) {
  char *plain = holm_arena_copy(arena, holm_str(name));
  for (char *c = plain; *c; c++) *c = (char)tolower((uint8_t)*c);
  if (holm_str_ends_with(holm_str(plain), HOLM_GZIP_SUFFIX))
    *strrchr(plain, '.') = '\0';
  return plain;
}

const char *holm_format_of_path(HolmContext *context, const char *path) {
  const char *name = holm_path_base(path);
  const void *def = NULL;
  if (!context->find_def(context, "file", holm_str(name), &def) ||
      !find_by_suffix(context, name, &def) ||
      !find_by_suffix(context, plain_name(context->arena, name), &def))
    return NULL;
  return def ? ((const HolmFormatDef *)def)->name : HOLM_FORMAT_TEXT;
}

const char *holm_format_main_file(HolmContext *context, const char *path) {
  const char *slash = holm_str_ends_with(holm_str(path), "/") ? "" : "/";
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    HolmNameList provides = holm_context_plugin(context, i)->provides;
    for (size_t j = 0; j < provides.size; j++) {
      if (!holm_str_starts_with(holm_str(provides.data[j]), "file:")) continue;
      const char *file =
          holm_arena_format(context->arena, "%s%s%s", path, slash,
                            provides.data[j] + strlen("file:"));
      struct stat status;
      if (stat(file, &status) == 0 && S_ISREG(status.st_mode)) return file;
    }
  }
  return NULL;
}

bool holm_looks_like_text(HolmStr bytes) {
  for (size_t i = 0; i < bytes.size && i < SNIFFED_SIZE; i++) {
    uint8_t c = (uint8_t)bytes.data[i];
    if (c < '\t' || (c > '\r' && c < ' ')) return false;
  }
  return true;
}

const HolmFormatDef *holm_format_find(HolmContext *context, const char *name) {
  const void *def = NULL;
  if (context->find_def(context, "format", holm_str(name), &def) && !def) {
    holm_error(context, holm_loc_unknown(),
               "no plugin provides the format '%s'", name);
  }
  return def;
}

static const char *format_of_content(HolmContext *context, HolmStr bytes) {
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    HolmNameList provides = holm_context_plugin(context, i)->provides;
    for (size_t j = 0; j < provides.size; j++) {
      if (!holm_str_starts_with(holm_str(provides.data[j]), "format:"))
        continue;
      const HolmFormatDef *def =
          holm_format_find(context, provides.data[j] + strlen("format:"));
      if (!def) return NULL;
      if (def->recognizes && def->recognizes(bytes)) return def->name;
    }
  }
  return HOLM_FORMAT_TEXT;
}

static bool is_text(const char *format) {
  return strcmp(format, HOLM_FORMAT_TEXT) == 0;
}

bool holm_format_is_directory(HolmContext *context, const char *format) {
  const void *def = NULL;
  return !is_text(format) &&
         context->find_def(context, "format", holm_str(format), &def) && def &&
         ((const HolmFormatDef *)def)->main_files;
}

const char *holm_format_of_source(const HolmSource *source) {
  HolmContext *context = holm_source_context(source);
  HolmStr bytes = holm_source_bytes(source);
  const char *format = holm_format_of_path(context, holm_source_name(source));
  if (!format || !is_text(format) || holm_looks_like_text(bytes)) return format;
  return format_of_content(context, bytes);
}

static HolmOp *read_format(HolmSource *source, const void *def) {
  return ((const HolmFormatDef *)def)->read(source);
}

HolmOp *holm_read(HolmSource *source, const char *format) {
  HOLM_CHECK_HANDLE(source);
  if (!format) format = holm_format_of_source(source);
  if (!format) return NULL;
  if (is_text(format)) return holm_read_text(source);

  HolmContext *context = holm_source_context(source);
  const HolmFormatDef *def = holm_format_find(context, format);
  if (!def) return NULL;
  if (!def->read) {
    holm_file_error(context, holm_source_name(source),
                    "the format '%s' can only be written", format);
    return NULL;
  }
  return holm_read_with_fallbacks(source,
                                  (HolmReader){format, read_format, def});
}

// A format that cannot be read is a view, which may show what is wrong.
static bool may_write(const HolmFormatDef *def, const HolmOp *module) {
  return !def->read || holm_check_types(module, HOLM_CHECK_FOR_MODEL);
}

bool holm_write(const HolmOp *module, const char *format,
                HolmPrintOptions options, HolmSink sink) {
  HOLM_CHECK_HANDLE(module);
  if (is_text(format)) return holm_write_text(module, options, sink);
  HolmContext *context = holm_op_context(module);
  const HolmFormatDef *def = holm_format_find(context, format);
  if (!def) return false;
  if (!def->write) {
    return holm_error(context, holm_loc_unknown(),
                      "the format '%s' can only be %s", format,
                      def->write_directory ? "written to a directory" : "read");
  }
  return (options.flags & HOLM_PRINT_VERIFIED || holm_verify(module)) &&
         may_write(def, module) && def->write(module, sink);
}

bool holm_write_directory(const HolmOp *module, const char *format,
                          const char *path) {
  HOLM_CHECK_HANDLE(module);
  HolmContext *context = holm_op_context(module);
  const HolmFormatDef *def = holm_format_find(context, format);
  if (!def) return false;
  if (def->write_directory)
    return may_write(def, module) && def->write_directory(module, path);
  return holm_error(context, holm_loc_unknown(),
                    "the format '%s' cannot be written to a directory", format);
}
