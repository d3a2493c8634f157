#include "plugins/lib/proto/writer.h"

enum { MAX_VARINT_SIZE = 10 };

// Returns how many bytes it wrote.
static size_t write_varint(uint64_t value, char *output) {
  size_t size = 0;
  for (; value >= VARINT_MORE; value >>= 7)
    output[size++] = (char)(value | VARINT_MORE);
  output[size++] = (char)value;
  return size;
}

// Returns where the next bytes go.
static char *reserve(WireWriter *writer, size_t size) {
  if (!writer->data || size > writer->capacity - writer->size) {
    writer->capacity = 2 * writer->size + size + MAX_VARINT_SIZE;
    char *data = HOLM_NEW(writer->arena, char, writer->capacity);
    if (writer->data) memcpy(data, writer->data, writer->size);
    writer->data = data;
  }
  return writer->data + writer->size;
}

void wire_put_raw(WireWriter *writer, HolmStr bytes) {
  if (!bytes.size) return;
  memcpy(reserve(writer, bytes.size), bytes.data, bytes.size);
  writer->size += bytes.size;
}

void wire_put_varint(WireWriter *writer, uint64_t value) {
  char *end = reserve(writer, MAX_VARINT_SIZE);
  writer->size += write_varint(value, end);
}

void wire_put_int(WireWriter *writer, uint32_t number, int64_t value) {
  wire_put_varint(writer, number << TAG_BITS | TAG_VARINT);
  wire_put_varint(writer, (uint64_t)value);
}

void wire_put_float(WireWriter *writer, uint32_t number, float value) {
  wire_put_varint(writer, number << TAG_BITS | TAG_FIXED32);
  wire_put_raw(writer, (HolmStr){(const char *)&value, sizeof value});
}

void wire_put_bytes(WireWriter *writer, uint32_t number, HolmStr bytes) {
  wire_put_varint(writer, number << TAG_BITS | TAG_BYTES);
  wire_put_varint(writer, bytes.size);
  wire_put_raw(writer, bytes);
}

void wire_put_nonzero(WireWriter *writer, uint32_t number, int64_t value) {
  if (value) wire_put_int(writer, number, value);
}

void wire_put_nonempty(WireWriter *writer, uint32_t number, HolmStr bytes) {
  if (bytes.size) wire_put_bytes(writer, number, bytes);
}

void wire_put_entry(WireWriter *writer, uint32_t number, HolmStr key,
                    HolmStr value) {
  size_t start = wire_open(writer, number);
  wire_put_bytes(writer, ENTRY_KEY, key);
  wire_put_bytes(writer, ENTRY_VALUE, value);
  wire_close(writer, start);
}

// Most lengths take one byte, so that is what is left for them.
size_t wire_open(WireWriter *writer, uint32_t number) {
  wire_put_varint(writer, number << TAG_BITS | TAG_BYTES);
  wire_put_varint(writer, 0);
  return writer->size;
}

void wire_close(WireWriter *writer, size_t start) {
  size_t size = writer->size - start;
  char length[MAX_VARINT_SIZE];
  size_t extra = write_varint(size, length) - 1;
  if (extra) {
    reserve(writer, extra);
    memmove(writer->data + start + extra, writer->data + start, size);
    writer->size += extra;
  }
  memcpy(writer->data + start - 1, length, extra + 1);
}
