// File formats other than MLIR text, and reading or writing a module in any.

#ifndef HOLM_FORMAT_H_
#define HOLM_FORMAT_H_

#include "holm/base.h"
#include "holm/text.h"

HOLM_BEGIN_DECLS

// The name of the format that is built in: MLIR text.
#define HOLM_FORMAT_TEXT "mlir"

// A file format. Every field but the name may be left zero.
typedef struct HolmFormatDef {
  const char *name;
  // One line for --help.
  const char *summary;
  // How its files' names end, separated by spaces, as in ".pb .pbtxt".
  const char *suffixes;
  // Whether a file that is not text, and has no known suffix, is of this
  // format.
  bool (*recognizes)(HolmStr bytes);
  // Returns a new module, which the core then verifies, or NULL after reporting
  // an error.
  HolmOp *(*read)(HolmSource *source);
  // Writes a module that verifies. Returns false if the sink did, or after
  // reporting an error.
  bool (*write)(const HolmOp *module, HolmSink sink);
  // For a format whose models are directories: the names, separated by spaces,
  // that the main file in one can have. `read` is given the first that exists,
  // and finds the directory in the name of its source.
  const char *main_files;
  // Writes a module that verifies into the empty directory `path`. Returns
  // false after reporting an error.
  bool (*write_directory)(const HolmOp *module, const char *path);
} HolmFormatDef;

// A conversion between a format and MLIR text, which holm-translate offers
// under a flag. It has `read` or `write`.
typedef struct HolmTranslationDef {
  // Its flag, without dashes.
  const char *name;
  // One line for --help.
  const char *summary;
  // HolmOptionDef rows. Each is a flag of its own.
  HolmRows options;
  // As in HolmFormatDef. `options` is a dictionary with each option's value: a
  // bool, an i64, a string or an array of strings.
  HolmOp *(*read)(HolmSource *source, const HolmAttr *options);
  bool (*write)(const HolmOp *module, const HolmAttr *options, HolmSink sink);
} HolmTranslationDef;

// Help with a source that could not be read. No fallback is loaded before that.
typedef struct HolmFallbackDef {
  const char *name;
  // One line about it.
  const char *summary;
  // `reader` names the format or translation that failed. To have it try other
  // bytes, which must keep each line's number, set `*respelled` to them, in
  // `arena`. To replace its errors, report one and return false.
  bool (*examine)(const HolmSource *source, const char *reader,
                  HolmArena *arena, HolmStr *respelled);
} HolmFallbackDef;

// The path of the main file in the directory `path`, or NULL if it holds none
// of any format. The result lives as long as the context.
HOLM_API const char *holm_format_main_file(HolmContext *context,
                                           const char *path);

// Reads and verifies a module. With a NULL `format`, the source's name chooses,
// or else its content. The caller may erase the result, or leave that to the
// context. Returns NULL after a diagnostic.
HOLM_API HolmOp *holm_read(HolmSource *source, const char *format);

// Writes a module in a format. The options are for text. Returns false if the
// sink did, or after a diagnostic.
HOLM_API bool holm_write(const HolmOp *module, const char *format,
                         HolmPrintOptions options, HolmSink sink);

// Writes a module that verifies into the empty directory `path`, in a format
// whose models are directories. Returns false after a diagnostic, and may then
// leave files there.
HOLM_API bool holm_write_directory(const HolmOp *module, const char *format,
                                   const char *path);

// ## For programs that open and write files

// The name of the format that has `path` as a main file or owns its suffix, or
// else HOLM_FORMAT_TEXT. The suffix may be in upper case, and have ".gz" after
// it. Returns NULL after a diagnostic if its plugin cannot be loaded.
HOLM_API const char *holm_format_of_path(HolmContext *context,
                                         const char *path);

// The same for a source, whose content decides if its suffix does not.
HOLM_API const char *holm_format_of_source(const HolmSource *source);

// Whether the first bytes of a file are those of a text.
HOLM_API bool holm_looks_like_text(HolmStr bytes);

// The definition of a format other than MLIR text, or NULL after a diagnostic.
HOLM_API const HolmFormatDef *holm_format_find(HolmContext *context,
                                               const char *name);

// Whether the models of a format are directories. This loads its plugin.
HOLM_API bool holm_format_is_directory(HolmContext *context,
                                       const char *format);

// One way to read a source, such as a translation with its options.
typedef struct HolmReader {
  const char *name;  // Of its format or translation.
  // Returns a new module, or NULL after a diagnostic.
  HolmOp *(*read)(HolmSource *source, const void *user);
  const void *user;
} HolmReader;

// Reads and verifies a module. If that fails, each fallback may respell the
// source for another try, or replace the errors with one of its own.
HOLM_API HolmOp *holm_read_with_fallbacks(HolmSource *source,
                                          HolmReader reader);

// Readies a module that will be written as text to `file`, which need not
// exist. If it takes files such as weights from a model's directory, it gets
// the path from `file` to there.
HOLM_API void holm_model_files_refer(HolmOp *module, const char *file);

HOLM_END_DECLS

#endif  // HOLM_FORMAT_H_
