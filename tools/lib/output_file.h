// A file that is written whole or not at all.

#ifndef HOLM_TOOLS_LIB_OUTPUT_FILE_H_
#define HOLM_TOOLS_LIB_OUTPUT_FILE_H_

#include <sys/types.h>

#include "holm/holm.h"

HOLM_BEGIN_DECLS

typedef struct OutputFile OutputFile;

// The modes of an ordinary new file and directory.
enum { OUTPUT_MODE = 0666, DIRECTORY_MODE = 0777 };

// Starts to write `path`, or standard output if that is "-". A new file gets
// `mode`, less the umask. A device or a pipe is written directly. Returns NULL
// after a diagnostic. Unless it is committed, the file is dropped with `arena`.
OutputFile *output_file_open(HolmContext *context, HolmArena *arena,
                             const char *path, mode_t mode);

// As output_file_open, but whatever is at `path`, even a symbolic link, is
// replaced and never written through.
OutputFile *output_file_replace(HolmContext *context, HolmArena *arena,
                                const char *path, mode_t mode);

// Returns false, after a diagnostic the first time, if the bytes are refused.
bool output_file_write(OutputFile *file, HolmStr bytes);

HolmSink output_file_sink(OutputFile *file);

// Puts the file in place. Returns false after a diagnostic.
bool output_file_commit(OutputFile *file);

// Opens, writes and commits an ordinary file.
bool output_file_save(HolmContext *context, const char *path, HolmStr bytes);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_OUTPUT_FILE_H_
