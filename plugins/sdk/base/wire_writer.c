#include "holm/sdk/wire_writer.h"

enum { MAX_VARINT_SIZE = 10 };

// Returns how many bytes it wrote.
static size_t write_varint(uint64_t value, char *output) {
  size_t size = 0;
  for (; value >= HOLM_WIRE_VARINT_MORE; value >>= 7)
    output[size++] = (char)(value | HOLM_WIRE_VARINT_MORE);
  output[size++] = (char)value;
  return size;
}

// Returns where the next bytes go.
static char *reserve(HolmWireWriter *writer, size_t size) {
  if (!writer->data || size > writer->capacity - writer->size) {
    writer->capacity = 2 * writer->size + size + MAX_VARINT_SIZE;
    char *data = HOLM_NEW(writer->arena, char, writer->capacity);
    if (writer->data) memcpy(data, writer->data, writer->size);
    writer->data = data;
  }
  return writer->data + writer->size;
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
  holm_wire_put_varint(writer,
                       number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_VARINT);
  holm_wire_put_varint(writer, (uint64_t)value);
}

void holm_wire_put_float(HolmWireWriter *writer, uint32_t number, float value) {
  holm_wire_put_varint(writer,
                       number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_FIXED32);
  holm_wire_put_raw(writer, (HolmStr){(const char *)&value, sizeof value});
}

void holm_wire_put_bytes(HolmWireWriter *writer, uint32_t number,
                         HolmStr bytes) {
  holm_wire_put_varint(writer,
                       number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_BYTES);
  holm_wire_put_varint(writer, bytes.size);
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
  holm_wire_put_varint(writer,
                       number << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_BYTES);
  holm_wire_put_varint(writer, 0);
  return writer->size;
}

void holm_wire_close(HolmWireWriter *writer, size_t start) {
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
