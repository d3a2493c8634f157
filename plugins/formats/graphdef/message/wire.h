// Reading the fields of messages in wire format.
//
// The readers expect the normal form that schema.h gives. On any other bytes
// they are safe, and stop at the first field that is damaged.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_WIRE_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_WIRE_H_

#include "holm/sdk/wire_writer.h"

typedef struct WireField {
  uint32_t number;  // 0 if there is no such field.
  uint64_t value;   // Of a number. A float is given as its bits.
  HolmStr bytes;    // Of a string, a message or a packed list.
  HolmStr whole;    // The field as it was read, with its tag.
  HolmStr rest;     // The fields after it.
} WireField;

// Moves to the next field that has `number`, or any number if that is 0.
bool wire_advance(WireField *field, uint32_t number);

// Visits each field of a message that has `number`.
#define WIRE_FOR_EACH(field, message, number) \
  for (WireField field = {.rest = (message)}; wire_advance(&(field), number);)

// Visits each field of a message.
#define WIRE_FOR_FIELDS(field, message) WIRE_FOR_EACH (field, message, 0)

// The first field that has `number`. If there is none, its value is 0 and its
// bytes are empty.
WireField wire_find(HolmStr message, uint32_t number);

static inline HolmStr wire_bytes(HolmStr message, uint32_t number) {
  return wire_find(message, number).bytes;
}

static inline int64_t wire_int(HolmStr message, uint32_t number) {
  return (int64_t)wire_find(message, number).value;
}

size_t wire_count(HolmStr message, uint32_t number);

// Takes the first number off a packed list of varints, unless that is empty.
bool wire_take_varint(HolmStr *list, uint64_t *value);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_WIRE_H_
