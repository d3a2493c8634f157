// A tool's output: a WholeFile that keeps clear of the progress line, may be
// compressed, and is dropped if the run is cut short.

#ifndef HOLM_TOOLS_LIB_OUTPUT_FILE_H_
#define HOLM_TOOLS_LIB_OUTPUT_FILE_H_

#include "holm/holm.h"
#include "plugins/lib/base/whole_file.h"

HOLM_BEGIN_DECLS

typedef struct OutputFile OutputFile;

// The modes of an ordinary new file and directory.
enum { OUTPUT_MODE = WHOLE_FILE_MODE, DIRECTORY_MODE = 0777 };

// As whole_file_open.
OutputFile *output_file_open(HolmContext *context, HolmArena *arena,
                             const char *path, mode_t mode);

// As whole_file_replace.
OutputFile *output_file_replace(HolmContext *context, HolmArena *arena,
                                const char *path, mode_t mode);

// Has gzip compress the bytes, of which none has been written.
void output_file_compress(OutputFile *file);

// As whole_file_write.
bool output_file_write(OutputFile *file, HolmStr bytes);

HolmSink output_file_sink(OutputFile *file);

// Puts the file in place. Returns false after a diagnostic.
bool output_file_commit(OutputFile *file);

// The same, for the last step of a run, after which an interrupt comes too
// late.
bool output_file_commit_last(OutputFile *file);

// Opens, writes and commits an ordinary file.
bool output_file_save(HolmContext *context, const char *path, HolmStr bytes);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_OUTPUT_FILE_H_
