#include "tools/lib/output_file.h"

#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "holm/source.h"
#include "holm/strings.h"
#include "tools/lib/bail.h"
#include "tools/lib/faults.h"
#include "tools/lib/gzip.h"
#include "tools/lib/progress.h"

struct OutputFile {
  WholeFile *whole;
  GzipWriter *gzip;  // NULL unless the bytes are compressed.
  bool is_begun;
};

static OutputFile *wrap(WholeFile *whole) {
  if (!whole) return NULL;
  bail_defer(whole->arena, BAIL_ALWAYS, whole_file_drop, whole);
  OutputFile *file = HOLM_NEW(whole->arena, OutputFile, 1);
  file->whole = whole;
  return file;
}

OutputFile *output_file_open(HolmContext *context, HolmArena *arena,
                             const char *path, mode_t mode) {
  return wrap(whole_file_open(context, arena, path, mode));
}

OutputFile *output_file_replace(HolmContext *context, HolmArena *arena,
                                const char *path, mode_t mode) {
  return wrap(whole_file_replace(context, arena, path, mode));
}

// What goes into a pipe may well come out on the terminal.
static bool may_reach_terminal(const WholeFile *file) {
  struct stat status;
  return !file->target &&
         (isatty(file->fd) || fstat(file->fd, &status) != 0 ||
          S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

// Bytes of a mapped input, such as weights, go from file to file inside the
// kernel, which never has to map their pages. Returns those that did not.
static HolmStr send_from_source(WholeFile *file, const HolmSource *source,
                                HolmStr bytes) {
  while (bytes.size) {
    off_t offset = bytes.data - holm_source_bytes(source).data;
    ssize_t count =
        sendfile(file->fd, holm_source_fd(source), &offset, bytes.size);
    if (count <= 0) break;
    bytes = holm_str_skip(bytes, (size_t)count);
  }
  return bytes;
}

static bool write_plainly(void *user, HolmStr bytes) {
  OutputFile *file = user;
  WholeFile *whole = file->whole;
  if (!file->is_begun && may_reach_terminal(whole)) progress_stop();
  file->is_begun = true;
  const HolmSource *source = holm_source_mapping(whole->context, bytes);
  if (source && !whole->has_failed) {
    bytes = send_from_source(whole, source, bytes);
    // A page that is gone is not the output's fault. The job reports it.
    whole->has_failed = bytes.size && holm_source_has_changed(source);
  }
  return whole_file_write(whole, bytes);
}

void output_file_compress(OutputFile *file) {
  const WholeFile *whole = file->whole;
  file->gzip = gzip_writer_create(whole->context, whole->arena, whole->name,
                                  (HolmSink){write_plainly, file});
}

bool output_file_write(OutputFile *file, HolmStr bytes) {
  return file->gzip ? gzip_write(file->gzip, bytes)
                    : write_plainly(file, bytes);
}

static bool write_to_file(void *file, HolmStr bytes) {
  return output_file_write(file, bytes);
}

HolmSink output_file_sink(OutputFile *file) {
  return (HolmSink){write_to_file, file};
}

bool output_file_commit(OutputFile *file) {
  return (!file->gzip || gzip_finish(file->gzip)) &&
         whole_file_commit(file->whole);
}

bool output_file_commit_last(OutputFile *file) {
  if (file->whole->target) faults_ignore_interrupts();
  return output_file_commit(file);
}

bool output_file_save(HolmContext *context, const char *path, HolmStr bytes) {
  HolmArena *arena = holm_arena_create();
  OutputFile *file = output_file_open(context, arena, path, OUTPUT_MODE);
  bool ok = file && output_file_write(file, bytes) && output_file_commit(file);
  holm_arena_destroy(arena);
  return ok;
}
