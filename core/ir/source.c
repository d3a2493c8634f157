#include "core/ir/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/support/check.h"

// Reading is faster than mapping for files up to this size.
enum { SMALL_FILE = 64 << 10 };

static HolmSource *add_source(HolmContext *context, const char *name,
                              HolmStr bytes, uint32_t first_line) {
  HolmSource *source = HOLM_NEW(context->arena, HolmSource, 1);
  source->context = context;
  source->name = holm_arena_copy(context->arena, holm_str(name));
  source->bytes = bytes;
  source->first_line = first_line;
  source->fd = -1;
  if (context->sources.size) {
    const HolmSource *last = context->sources.data[context->sources.size - 1];
    source->base = last->base + last->bytes.size + 1;
  }
  HOLM_PUSH(context->arena, &context->sources, source);
  return source;
}

HolmSource *holm_source_from_memory(HolmContext *context, const char *name,
                                    HolmStr bytes, uint32_t first_line) {
  HolmStr copy = {holm_arena_copy(context->arena, bytes), bytes.size};
  return add_source(context, name, copy, first_line);
}

static void unmap_source(void *data) {
  HolmSource *source = data;
  munmap((void *)source->bytes.data, source->mapped_size);
  if (source->fd >= 0) close(source->fd);
}

static HolmSource *map_file(HolmContext *context, const char *name, int fd,
                            size_t size) {
  // The file goes over a larger anonymous mapping, which supplies the NUL after
  // it even if it ends at a page boundary.
  size_t mapped_size = size + 1;
  char *data =
      mmap(NULL, mapped_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) return NULL;
  if (mmap(data, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, fd, 0) != data) {
    munmap(data, mapped_size);
    return NULL;
  }
  HolmSource *source = add_source(context, name, (HolmStr){data, size}, 1);
  source->mapped_size = mapped_size;
  source->fd = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  HOLM_PUSH(context->arena, &context->mapped_sources, source);
  holm_arena_defer(context->arena, unmap_source, source);
  return source;
}

// Returns NULL with errno set.
static HolmSource *read_stream(HolmContext *context, const char *name, int fd) {
  char *data = NULL;
  size_t size = 0;
  size_t capacity = 0;
  for (;;) {
    if (size == capacity) {
      capacity = capacity ? capacity * 2 : SMALL_FILE;
      data = realloc(data, capacity + 1);
      if (!data) holm_out_of_memory();
    }
    ssize_t count = read(fd, data + size, capacity - size);
    if (count == 0) break;
    if (count > 0) {
      size += (size_t)count;
    } else if (errno != EINTR) {
      free(data);
      return NULL;
    }
  }
  data[size] = '\0';
  char *fitted = realloc(data, size + 1);
  if (fitted) data = fitted;
  holm_arena_defer(context->arena, free, data);
  return add_source(context, name, (HolmStr){data, size}, 1);
}

static HolmSource *read_file(HolmContext *context, const char *name, int fd) {
  struct stat status;
  HolmSource *source = NULL;
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
      status.st_size > SMALL_FILE && lseek(fd, 0, SEEK_CUR) == 0)
    source = map_file(context, name, fd, (size_t)status.st_size);
  return source ? source : read_stream(context, name, fd);
}

HolmSource *holm_source_from_file(HolmContext *context, const char *path) {
  bool is_stdin = strcmp(path, "-") == 0;
  const char *name = is_stdin ? "<stdin>" : path;
  int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  HolmSource *source = fd < 0 ? NULL : read_file(context, name, fd);
  int cause = errno;
  if (fd >= 0 && !is_stdin) close(fd);
  if (!source)
    holm_file_error(context, name, "cannot read this file: %s",
                    strerror(cause));
  return source;
}

HolmStr holm_source_bytes(const HolmSource *source) { return source->bytes; }

const char *holm_source_name(const HolmSource *source) { return source->name; }

HolmContext *holm_source_context(const HolmSource *source) {
  return source->context;
}

void holm_source_release(const HolmSource *source, size_t begin, size_t end) {
  if (!source->mapped_size) return;
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  begin -= begin % page;
  end -= end % page;
  madvise((char *)source->bytes.data + begin, end - begin, MADV_DONTNEED);
}

const HolmSource *holm_source_mapping(const HolmContext *context,
                                      HolmStr bytes) {
  for (size_t i = 0; i < context->mapped_sources.size; i++) {
    const HolmSource *source = context->mapped_sources.data[i];
    uintptr_t offset = (uintptr_t)bytes.data - (uintptr_t)source->bytes.data;
    if (offset < source->bytes.size &&
        bytes.size <= source->bytes.size - offset)
      return source;
  }
  return NULL;
}

static HolmSource *source_at(const HolmContext *context, uint64_t position) {
  size_t low = 0;
  size_t high = context->sources.size;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(context->sources.data[middle]->base <= position ? &low : &high) = middle;
  }
  return context->sources.data[low];
}

static void index_lines(HolmSource *source) {
  const char *begin = source->bytes.data;
  const char *end = begin + source->bytes.size;
  for (const char *line = begin; line;) {
    HOLM_PUSH(source->context->arena, &source->line_starts,
              (size_t)(line - begin));
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    line = newline ? newline + 1 : NULL;
  }
}

HolmPlace holm_source_place(HolmContext *context, uint64_t position) {
  HolmSource *source = source_at(context, position);
  if (!source->line_starts.size) index_lines(source);
  const size_t *starts = source->line_starts.data;
  size_t offset = position - source->base;

  size_t low = 0;
  size_t high = source->line_starts.size;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(starts[middle] <= offset ? &low : &high) = middle;
  }
  size_t end =
      high < source->line_starts.size ? starts[high] - 1 : source->bytes.size;
  uint32_t line = source->first_line + (uint32_t)low;
  uint32_t column = (uint32_t)(offset - starts[low]) + 1;
  return (HolmPlace){
      {holm_str(source->name), line, column, line, column},
      {source->bytes.data + starts[low], end - starts[low]},
  };
}
