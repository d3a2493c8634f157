// Reading the fields of messages in wire format.
//
// The readers expect the normal form that schema.h gives. On any other bytes
// they are safe, and stop at the first field that is damaged.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_WIRE_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_WIRE_H_

#include "holm/sdk/wire_writer.h"

enum { WIRE_TAG_FIXED64 = 1, WIRE_TYPE_MASK = (1 << HOLM_WIRE_TAG_BITS) - 1 };

typedef struct WireField {
  uint32_t number;  // 0 if there is no such field.
  uint32_t type;    // The low bits of its tag.
  uint64_t value;   // Of a number. A float is given as its bits.
  HolmStr bytes;    // Of a string, a message or a packed list.
  HolmStr whole;    // The field as it was read, with its tag.
  HolmStr rest;     // The fields after it.
} WireField;

// The first field of a message. Its number is 0 if it is damaged.
WireField wire_read_any(HolmStr message);

// The same, but quick for the usual field, whose tag takes one byte and whose
// length or value at most two.
__attribute__((always_inline)) static inline WireField wire_read(
    HolmStr message) {
  const uint8_t *bytes = (const uint8_t *)message.data;
  if (message.size < 2 || bytes[0] & HOLM_WIRE_VARINT_MORE)
    return wire_read_any(message);
  size_t head = 2;
  size_t value = bytes[1];
  if (value & HOLM_WIRE_VARINT_MORE) {
    if (message.size == head || bytes[head] & HOLM_WIRE_VARINT_MORE)
      return wire_read_any(message);
    value += ((size_t)bytes[head++] << 7) - HOLM_WIRE_VARINT_MORE;
  }
  uint32_t type = bytes[0] & WIRE_TYPE_MASK;
  size_t size = type == HOLM_WIRE_TAG_BYTES ? value : 0;
  if (type == HOLM_WIRE_TAG_BYTES ? size > message.size - head
                                  : type != HOLM_WIRE_TAG_VARINT)
    return wire_read_any(message);
  size_t whole = head + size;
  return (WireField){.number = bytes[0] >> HOLM_WIRE_TAG_BITS,
                     .type = type,
                     .value = value - size,
                     .bytes = {message.data + head, size},
                     .whole = {message.data, whole},
                     .rest = {message.data + whole, message.size - whole}};
}

// Moves to the next field that has `number`, or any number if that is 0.
__attribute__((always_inline)) static inline bool wire_advance(
    WireField *field, uint32_t number) {
  while (field->rest.size) {
    WireField next = wire_read(field->rest);
    if (!next.number) break;
    field->rest = next.rest;
    if (number && next.number != number) continue;
    *field = next;
    return true;
  }
  return false;
}

// Visits each field of a message that has `number`.
#define WIRE_FOR_EACH(field, message, number) \
  for (WireField field = {.rest = (message)}; wire_advance(&(field), number);)

// Visits each field of a message.
#define WIRE_FOR_FIELDS(field, message) WIRE_FOR_EACH (field, message, 0)

// The first field that has `number`. If there is none, its value is 0 and its
// bytes are empty.
WireField wire_find(HolmStr message, uint32_t number);

// Its bytes, and its value.
HolmStr wire_bytes(HolmStr message, uint32_t number);
int64_t wire_int(HolmStr message, uint32_t number);

size_t wire_count(HolmStr message, uint32_t number);

// Takes the first number off a packed list of varints, unless that is empty.
bool wire_take_varint(HolmStr *list, uint64_t *value);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_WIRE_H_
