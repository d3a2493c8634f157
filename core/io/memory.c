// Writing to memory, and a whole run in one call, for programs that embed Holm.

#include <stdlib.h>

#include "core/ir/handles.h"
#include "holm/format.h"
#include "holm/holm.h"

typedef struct Buffer {
  char *data;
  size_t size;
  size_t capacity;
} Buffer;

static bool append(void *user, HolmStr bytes) {
  Buffer *buffer = user;
  if (bytes.size > buffer->capacity - buffer->size) {
    buffer->capacity = (buffer->size + bytes.size) * 2;
    buffer->data = realloc(buffer->data, buffer->capacity);
    if (!buffer->data) holm_out_of_memory();
  }
  if (bytes.size) memcpy(buffer->data + buffer->size, bytes.data, bytes.size);
  buffer->size += bytes.size;
  return true;
}

char *holm_write_to_memory(const HolmOp *module, const char *format,
                           HolmPrintOptions options, size_t *size) {
  HOLM_CHECK_HANDLE(module);
  Buffer buffer = {0};
  if (!holm_write(module, format, options, (HolmSink){append, &buffer})) {
    free(buffer.data);
    return NULL;
  }
  if (size) *size = buffer.size;
  append(&buffer, (HolmStr){"", 1});
  return buffer.data;
}

static char *run(HolmPipeline *pipeline, HolmSource *source, size_t *size) {
  const char *format = holm_format_of_source(source);
  HolmOp *module = format ? holm_read(source, format) : NULL;
  if (!module) return NULL;
  HolmPrintOptions options = {.flags = HOLM_PRINT_VERIFIED};
  char *output = holm_pipeline_run(pipeline, module)
                     ? holm_write_to_memory(module, format, options, size)
                     : NULL;
  holm_op_erase(module);
  return output;
}

char *holm_transform(HolmContext *context, const char *name, const char *input,
                     size_t input_size, const char *passes, size_t *size) {
  HolmPipeline *pipeline = holm_pipeline_create(context);
  char *output = NULL;
  if (holm_pipeline_parse(pipeline, holm_str(passes))) {
    HolmStr bytes = {input, input_size};
    output =
        run(pipeline, holm_source_from_memory(context, name, bytes, 1), size);
  }
  holm_pipeline_destroy(pipeline);
  return output;
}

void holm_free(char *bytes) { free(bytes); }
