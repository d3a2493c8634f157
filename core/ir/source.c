#include "core/ir/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/ir/handles.h"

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
  HOLM_LOCK_CONTEXT(context);
  HolmStr copy = {holm_arena_copy(context->arena, bytes), bytes.size};
  return add_source(context, name, copy, first_line);
}

static void unmap_source(void *data) {
  HolmSource *source = data;
  munmap((void *)source->bytes.data, source->mapped_size);
  if (source->fd >= 0) close(source->fd);
}

// The whole pages of the file go over a larger anonymous mapping, and the rest
// is copied. So a NUL follows the bytes, even if the file grows.
static bool map_over(char *data, int fd, size_t size) {
  size_t tail = size % (size_t)sysconf(_SC_PAGESIZE);
  size_t head = size - tail;
  return mmap(data, head, PROT_READ, MAP_PRIVATE | MAP_FIXED, fd, 0) == data &&
         mprotect(data + head, tail + 1, PROT_READ | PROT_WRITE) == 0 &&
         pread(fd, data + head, tail, (off_t)head) == (ssize_t)tail;
}

static HolmSource *map_file(HolmContext *context, const char *name, int fd,
                            const struct stat *status) {
  size_t size = (size_t)status->st_size;
  size_t mapped_size = size + 1;
  char *data =
      mmap(NULL, mapped_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) holm_out_of_memory();
  if (!map_over(data, fd, size)) {
    munmap(data, mapped_size);
    return NULL;
  }
  HolmSource *source = add_source(context, name, (HolmStr){data, size}, 1);
  source->mapped_size = mapped_size;
  source->modified = status->st_mtim;
  source->fd = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  HOLM_PUSH(context->arena, &context->mapped_sources, source);
  holm_arena_defer(context->arena, unmap_source, source);
  return source;
}

bool holm_source_has_changed(const HolmSource *source) {
  struct stat status;
  return fstat(source->fd, &status) == 0 &&
         ((size_t)status.st_size != source->bytes.size ||
          status.st_mtim.tv_sec != source->modified.tv_sec ||
          status.st_mtim.tv_nsec != source->modified.tv_nsec);
}

const HolmSource *holm_context_changed_source(const HolmContext *context) {
  for (size_t i = 0; i < context->mapped_sources.size; i++) {
    const HolmSource *source = context->mapped_sources.data[i];
    if (holm_source_has_changed(source)) return source;
  }
  return NULL;
}

int holm_source_fd(const HolmSource *source) { return source->fd; }

bool holm_source_buffer_reserve(HolmSourceBuffer *buffer, size_t count) {
  if (buffer->size > HOLM_MAX_BUFFER_SIZE) return false;
  if (count <= buffer->capacity - buffer->size) return true;
  // Large blocks are remapped and not copied, so small steps cost little.
  buffer->capacity = buffer->size + buffer->size / 4 + count;
  buffer->data = realloc(buffer->data, buffer->capacity + 1);
  if (!buffer->data) holm_out_of_memory();
  return true;
}

HolmSource *holm_source_from_buffer(HolmContext *context, const char *name,
                                    HolmSourceBuffer buffer) {
  buffer.data[buffer.size] = '\0';
  char *fitted = realloc(buffer.data, buffer.size + 1);
  char *data = fitted ? fitted : buffer.data;
  HOLM_LOCK_CONTEXT(context);
  holm_arena_defer(context->arena, free, data);
  return add_source(context, name, (HolmStr){data, buffer.size}, 1);
}

// Returns false with errno set.
static bool read_all(int fd, HolmSourceBuffer *buffer) {
  while (holm_source_buffer_reserve(buffer, SMALL_FILE)) {
    ssize_t count =
        read(fd, buffer->data + buffer->size, buffer->capacity - buffer->size);
    if (count == 0) return true;
    if (count > 0) {
      buffer->size += (size_t)count;
    } else if (errno == EAGAIN) {
      // Another process has told a pipe that it shares with us not to block.
      poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  errno = EFBIG;
  return false;
}

// Returns NULL with errno set.
static HolmSource *read_stream(HolmContext *context, const char *name, int fd) {
  HolmSourceBuffer buffer = {0};
  if (read_all(fd, &buffer))
    return holm_source_from_buffer(context, name, buffer);
  free(buffer.data);
  return NULL;
}

static HolmSource *read_file(HolmContext *context, const char *name, int fd) {
  struct stat status;
  HolmSource *source = NULL;
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
      status.st_size > SMALL_FILE && lseek(fd, 0, SEEK_CUR) == 0)
    source = map_file(context, name, fd, &status);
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
                    cause == EFBIG
                        ? "a stream may bring at most " HOLM_MAX_BUFFER_TEXT
                          "; save it to a file"
                        : strerror(cause));
  return source;
}

HolmStr holm_source_bytes(const HolmSource *source) {
  HOLM_CHECK_HANDLE(source);
  return source->bytes;
}

const char *holm_source_name(const HolmSource *source) {
  HOLM_CHECK_HANDLE(source);
  return source->name;
}

HolmContext *holm_source_context(const HolmSource *source) {
  HOLM_CHECK_HANDLE(source);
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

void holm_source_copy(const HolmContext *context, HolmStr bytes, char *copy) {
  const HolmSource *source = holm_source_mapping(context, bytes);
  if (!source || pread(source->fd, copy, bytes.size,
                       bytes.data - source->bytes.data) != (ssize_t)bytes.size)
    memcpy(copy, bytes.data, bytes.size);
}
