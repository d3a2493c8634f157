#include "plugins/passes/bridge/lib/message.h"

#include "holm/sdk/wire_writer.h"
#include "holm/strings.h"

enum { TAG_FIXED64 = 1, MAX_FIELD_NUMBER = (1 << 29) - 1 };

static bool take_varint(HolmStr *rest, uint64_t *value) {
  *value = 0;
  for (unsigned shift = 0; rest->size && shift < 64; shift += 7) {
    uint64_t byte = (unsigned char)holm_str_take(rest, 1).data[0];
    *value |= byte % HOLM_WIRE_VARINT_MORE << shift;
    if (byte < HOLM_WIRE_VARINT_MORE) return true;
  }
  return false;
}

bool field_advance(Field *field) {
  HolmStr rest = field->rest;
  uint64_t tag = 0;
  uint64_t value = 0;
  if (!take_varint(&rest, &tag)) return false;
  uint64_t number = tag >> HOLM_WIRE_TAG_BITS;
  uint64_t layout = tag - (number << HOLM_WIRE_TAG_BITS);
  if (layout == TAG_FIXED64 || layout == HOLM_WIRE_TAG_FIXED32) {
    value = layout == TAG_FIXED64 ? 8 : 4;
  } else if (layout > HOLM_WIRE_TAG_BYTES || !take_varint(&rest, &value)) {
    return false;
  }
  size_t size = layout == HOLM_WIRE_TAG_VARINT ? 0 : value;
  if (!number || number > MAX_FIELD_NUMBER || size > rest.size) return false;
  field->number = (uint32_t)number;
  field->has_bytes = layout == HOLM_WIRE_TAG_BYTES;
  field->value = layout == HOLM_WIRE_TAG_VARINT ? (int64_t)value : 0;
  field->bytes = holm_str_take(&rest, size);
  field->whole = holm_str_between(field->rest.data, rest.data);
  field->rest = rest;
  return true;
}

bool message_is_whole(HolmStr message) {
  FOR_FIELDS (field, message) message = field.rest;
  return !message.size;
}

int64_t message_int(HolmStr message, uint32_t number) {
  int64_t value = 0;
  FOR_FIELDS (field, message) {
    if (field.number == number) value = field.value;
  }
  return value;
}

void field_collect_ints(HolmArena *arena, const Field *field, Ints *ints) {
  if (!field->has_bytes) HOLM_PUSH(arena, ints, field->value);
  HolmStr list = field->bytes;
  for (uint64_t value; field->has_bytes && take_varint(&list, &value);)
    HOLM_PUSH(arena, ints, (int64_t)value);
}

Ints message_ints(HolmArena *arena, HolmStr message, uint32_t number) {
  Ints ints = {0};
  FOR_FIELDS (field, message) {
    if (field.number == number) field_collect_ints(arena, &field, &ints);
  }
  return ints;
}
