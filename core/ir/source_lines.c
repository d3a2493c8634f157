// Turns a position into a line and a column, indexing the lines as far as need
// be.

#include "core/ir/source.h"

// How far past a place the end of its line is looked for.
enum { LINE_REACH = 1 << 20 };

static HolmSource *source_at(const HolmContext *context, uint64_t position) {
  size_t low = 0;
  size_t high = context->sources.size;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(context->sources.data[middle]->base <= position ? &low : &high) = middle;
  }
  return context->sources.data[low];
}

char holm_source_line_end(const HolmSource *source) {
  HolmStr bytes = source->bytes;
  if (bytes.size > LINE_REACH) bytes.size = LINE_REACH;
  return !memchr(bytes.data, '\n', bytes.size) &&
                 memchr(bytes.data, '\r', bytes.size)
             ? '\r'
             : '\n';
}

// An error at the start of a huge file must not cost a walk through all of it.
static void index_lines(HolmSource *source, size_t offset) {
  HolmArena *arena = source->context->arena;
  if (!source->line_end) {
    source->line_end = holm_source_line_end(source);
    HOLM_PUSH(arena, &source->line_starts, 0);
  }
  size_t size = source->bytes.size;
  size_t end = size - offset > LINE_REACH ? offset + LINE_REACH : size;
  while (source->num_indexed < end) {
    const char *found = memchr(source->bytes.data + source->num_indexed,
                               source->line_end, end - source->num_indexed);
    source->num_indexed =
        found ? (size_t)(found - source->bytes.data) + 1 : end;
    if (found) HOLM_PUSH(arena, &source->line_starts, source->num_indexed);
  }
}

// Places are mostly asked for in order, so this looks near the last one first.
static size_t line_at(const HolmSource *source, size_t offset) {
  enum { NEAR = 16 };
  const size_t *starts = source->line_starts.data;
  size_t low = 0;
  size_t high = source->line_starts.size;
  size_t recent = source->recent_line;
  if (recent > NEAR && starts[recent - NEAR] <= offset) low = recent - NEAR;
  if (recent + NEAR < high && starts[recent + NEAR] > offset)
    high = recent + NEAR;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(starts[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

HolmPlace holm_source_place(HolmContext *context, uint64_t position) {
  HOLM_LOCK_CONTEXT(context);
  HolmSource *source = source_at(context, position);
  size_t offset = position - source->base;
  index_lines(source, offset);
  const size_t *starts = source->line_starts.data;
  size_t index = source->recent_line = line_at(source, offset);
  size_t end = index + 1 < source->line_starts.size ? starts[index + 1] - 1
                                                    : source->num_indexed;
  uint32_t line = source->first_line + (uint32_t)index;
  uint32_t column = (uint32_t)(offset - starts[index]) + 1;
  return (HolmPlace){
      {holm_str(source->name), line, column, line, column},
      {source->bytes.data + starts[index], end - starts[index]},
  };
}
