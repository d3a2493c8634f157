#include "holm/sdk/wire_writer.h"

enum { MAX_TAG_SIZE = 5, MAX_VARINT_SIZE = 10 };

// Returns how many bytes it wrote.
static size_t write_varint(uint64_t value, char *output) {
  size_t size = 0;
  for (; value >= HOLM_WIRE_VARINT_MORE; value >>= 7)
    output[size++] = (char)(value | HOLM_WIRE_VARINT_MORE);
  output[size++] = (char)value;
  return size;
}

static void grow(HolmWireWriter *writer, size_t size) {
  HOLM_LIST(char) bytes = {writer->data, writer->size, writer->capacity};
  if (size <= writer->size) {
    holm_list_grow(writer->arena, &bytes, 1);
  } else {
    bytes.capacity = 2 * writer->size + size + MAX_VARINT_SIZE;
    bytes.data = HOLM_NEW(writer->arena, char, bytes.capacity);
    if (writer->size) memcpy(bytes.data, writer->data, writer->size);
  }
  writer->data = bytes.data;
  writer->capacity = bytes.capacity;
}

// Returns where the next bytes go.
static inline char *reserve(HolmWireWriter *writer, size_t size) {
  if (size > writer->capacity - writer->size) grow(writer, size);
  return writer->data + writer->size;
}

// Writes a tag, and a value or a length. Leaves room for `size` more bytes.
static inline void put_head(HolmWireWriter *writer, uint32_t tag,
                            uint64_t value, size_t size) {
  char *end = reserve(writer, MAX_TAG_SIZE + MAX_VARINT_SIZE + size);
  size_t used = write_varint(tag, end);
  writer->size += used + write_varint(value, end + used);
}

void holm_wire_put_raw(HolmWireWriter *writer, HolmStr bytes) {
  if (!bytes.size) return;
  memcpy(reserve(writer, bytes.size), bytes.data, bytes.size);
  writer->size += bytes.size;
}

void holm_wire_put_varint(HolmWireWriter *writer, uint64_t value) {
  char *end = reserve(writer, MAX_VARINT_SIZE);
  writer->size += write_varint(value, end);
}

void holm_wire_put_int(HolmWireWriter *writer, uint32_t number, int64_t value) {
  put_head(writer, number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_VARINT,
           (uint64_t)value, 0);
}

void holm_wire_put_float(HolmWireWriter *writer, uint32_t number, float value) {
  holm_wire_put_varint(writer,
                       number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_FIXED32);
  holm_wire_put_raw(writer, (HolmStr){(const char *)&value, sizeof value});
}

void holm_wire_put_bytes(HolmWireWriter *writer, uint32_t number,
                         HolmStr bytes) {
  put_head(writer, number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_BYTES,
           bytes.size, bytes.size);
  holm_wire_put_raw(writer, bytes);
}

void holm_wire_put_nonzero(HolmWireWriter *writer, uint32_t number,
                           int64_t value) {
  if (value) holm_wire_put_int(writer, number, value);
}

void holm_wire_put_nonempty(HolmWireWriter *writer, uint32_t number,
                            HolmStr bytes) {
  if (bytes.size) holm_wire_put_bytes(writer, number, bytes);
}

void holm_wire_put_entry(HolmWireWriter *writer, uint32_t number, HolmStr key,
                         HolmStr value) {
  size_t start = holm_wire_open(writer, number);
  holm_wire_put_bytes(writer, HOLM_WIRE_ENTRY_KEY, key);
  holm_wire_put_bytes(writer, HOLM_WIRE_ENTRY_VALUE, value);
  holm_wire_close(writer, start);
}

// Most lengths take one byte, so that is what is left for them.
size_t holm_wire_open(HolmWireWriter *writer, uint32_t number) {
  put_head(writer, number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_BYTES, 0, 0);
  return writer->size;
}

void holm_wire_close(HolmWireWriter *writer, size_t start) {
  size_t size = writer->size - start;
  if (size < HOLM_WIRE_VARINT_MORE) {
    writer->data[start - 1] = (char)size;
    return;
  }
  char length[MAX_VARINT_SIZE];
  size_t extra = write_varint(size, length) - 1;
  reserve(writer, extra);
  memmove(writer->data + start + extra, writer->data + start, size);
  writer->size += extra;
  memcpy(writer->data + start - 1, length, extra + 1);
}
