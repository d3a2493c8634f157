// Writing the fields of messages in protobuf's wire format.

#ifndef HOLM_PLUGINS_LIB_PROTO_WRITER_H_
#define HOLM_PLUGINS_LIB_PROTO_WRITER_H_

#include "holm/plugin.h"

// A field starts with a tag, whose low bits say how its value is laid out.
enum { TAG_VARINT = 0, TAG_BYTES = 2, TAG_FIXED32 = 5, TAG_BITS = 3 };

// A varint has seven bits in each byte, and this one in all but the last.
enum { VARINT_MORE = 0x80 };

// The fields of an entry of any map.
enum { ENTRY_KEY = 1, ENTRY_VALUE = 2 };

// Bytes that are being written. Only the arena needs to be set at first.
typedef struct WireWriter {
  HolmArena *arena;
  char *data;
  size_t size;
  size_t capacity;
} WireWriter;

// What has been written. It is valid until more is.
static inline HolmStr wire_written(const WireWriter *writer) {
  return (HolmStr){writer->size ? writer->data : "", writer->size};
}

// These write no tag: they are for whole fields, and for items of packed lists.
void wire_put_raw(WireWriter *writer, HolmStr bytes);
void wire_put_varint(WireWriter *writer, uint64_t value);

// These write one field.
void wire_put_int(WireWriter *writer, uint32_t number, int64_t value);
void wire_put_float(WireWriter *writer, uint32_t number, float value);
void wire_put_bytes(WireWriter *writer, uint32_t number, HolmStr bytes);

// These leave out a zero or an empty string, as is usual outside a oneof.
void wire_put_nonzero(WireWriter *writer, uint32_t number, int64_t value);
void wire_put_nonempty(WireWriter *writer, uint32_t number, HolmStr bytes);

// Writes an entry of a map whose keys are strings.
void wire_put_entry(WireWriter *writer, uint32_t number, HolmStr key,
                    HolmStr value);

// Starts a field that holds what is written until wire_close gets the result.
size_t wire_open(WireWriter *writer, uint32_t number);
void wire_close(WireWriter *writer, size_t start);

#endif  // HOLM_PLUGINS_LIB_PROTO_WRITER_H_
