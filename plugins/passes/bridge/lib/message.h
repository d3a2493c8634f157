// Reading the small protobuf messages that attributes hold, without
// libprotobuf.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_MESSAGE_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_MESSAGE_H_

#include "holm/plugin.h"

typedef HOLM_LIST(int64_t) Ints;

typedef struct Field {
  uint32_t number;
  bool has_bytes;  // It is a string, a message or a packed list.
  int64_t value;
  HolmStr bytes;
  HolmStr whole;  // As it was read, with its tag.
  HolmStr rest;   // The fields after it.
} Field;

// Moves to the next field. Returns false at the end, and at damaged bytes.
bool field_advance(Field *field);

#define FOR_FIELDS(field, message) \
  for (Field field = {.rest = (message)}; field_advance(&(field));)

// Whether all bytes are whole fields.
bool message_is_whole(HolmStr message);

// The last value of a number, or 0.
int64_t message_int(HolmStr message, uint32_t number);

// The numbers in one field, packed or not, and in all that have `number`.
void field_collect_ints(HolmArena *arena, const Field *field, Ints *ints);
Ints message_ints(HolmArena *arena, HolmStr message, uint32_t number);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_MESSAGE_H_
