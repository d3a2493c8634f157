// Writing the fields of messages in protobuf's wire format.

#ifndef HOLM_SDK_WIRE_WRITER_H_
#define HOLM_SDK_WIRE_WRITER_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// A field starts with a tag, whose low bits say how its value is laid out.
enum {
  HOLM_WIRE_TAG_VARINT = 0,
  HOLM_WIRE_TAG_BYTES = 2,
  HOLM_WIRE_TAG_FIXED32 = 5,
  HOLM_WIRE_TAG_BITS = 3
};

// A varint has seven bits in each byte, and this one in all but the last.
enum { HOLM_WIRE_VARINT_MORE = 0x80 };

// The fields of an entry of any map.
enum { HOLM_WIRE_ENTRY_KEY = 1, HOLM_WIRE_ENTRY_VALUE = 2 };

// Bytes that are being written. Only the arena needs to be set at first.
typedef struct HolmWireWriter {
  HolmArena *arena;
  char *data;
  size_t size;
  size_t capacity;
} HolmWireWriter;

// What has been written. It is valid until more is.
static inline HolmStr holm_wire_written(const HolmWireWriter *writer) {
  HolmStr bytes = {writer->size ? writer->data : "", writer->size};
  return bytes;
}

// These write no tag: they are for whole fields, and for items of packed lists.
void holm_wire_put_raw(HolmWireWriter *writer, HolmStr bytes);
void holm_wire_put_varint(HolmWireWriter *writer, uint64_t value);

// These write one field.
void holm_wire_put_int(HolmWireWriter *writer, uint32_t number, int64_t value);
void holm_wire_put_float(HolmWireWriter *writer, uint32_t number, float value);
void holm_wire_put_bytes(HolmWireWriter *writer, uint32_t number,
                         HolmStr bytes);

// These leave out a zero or an empty string, as is usual outside a oneof.
void holm_wire_put_nonzero(HolmWireWriter *writer, uint32_t number,
                           int64_t value);
void holm_wire_put_nonempty(HolmWireWriter *writer, uint32_t number,
                            HolmStr bytes);

// Writes an entry of a map whose keys are strings.
void holm_wire_put_entry(HolmWireWriter *writer, uint32_t number, HolmStr key,
                         HolmStr value);

// Starts a field that holds what is written until holm_wire_close gets the
// result.
size_t holm_wire_open(HolmWireWriter *writer, uint32_t number);
void holm_wire_close(HolmWireWriter *writer, size_t start);

HOLM_END_DECLS

#endif  // HOLM_SDK_WIRE_WRITER_H_
