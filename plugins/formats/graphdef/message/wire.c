#include "plugins/formats/graphdef/message/wire.h"

#include "holm/strings.h"

enum { MAX_VARINT_SIZE = 10 };

bool wire_take_varint(HolmStr *list, uint64_t *value) {
  uint64_t sum = 0;
  for (size_t i = 0; i < list->size && i < MAX_VARINT_SIZE; i++) {
    uint8_t byte = (uint8_t)list->data[i];
    sum |= (uint64_t)(byte & (HOLM_WIRE_VARINT_MORE - 1)) << 7 * i;
    if (byte & HOLM_WIRE_VARINT_MORE) continue;
    *list = (HolmStr){list->data + i + 1, list->size - i - 1};
    *value = sum;
    return true;
  }
  return false;
}

static bool take_fixed(HolmStr *rest, size_t size, uint64_t *value) {
  if (rest->size < size) return false;
  memcpy(value, holm_str_take(rest, size).data, size);
  return true;
}

static bool take_value(WireField *field) {
  uint64_t size = 0;
  switch (field->type) {
    case HOLM_WIRE_TAG_VARINT:
      return wire_take_varint(&field->rest, &field->value);
    case WIRE_TAG_FIXED64:
      return take_fixed(&field->rest, sizeof(uint64_t), &field->value);
    case HOLM_WIRE_TAG_FIXED32:
      return take_fixed(&field->rest, sizeof(uint32_t), &field->value);
    case HOLM_WIRE_TAG_BYTES:
      if (!wire_take_varint(&field->rest, &size) || size > field->rest.size)
        return false;
      field->bytes = holm_str_take(&field->rest, size);
      return true;
    default:
      return false;
  }
}

WireField wire_read_any(HolmStr message) {
  WireField field = {.bytes = holm_str(""), .rest = message};
  uint64_t tag = 0;
  if (!wire_take_varint(&field.rest, &tag)) return field;
  field.type = tag & WIRE_TYPE_MASK;
  if (take_value(&field)) field.number = (uint32_t)tag >> HOLM_WIRE_TAG_BITS;
  field.whole = (HolmStr){message.data, message.size - field.rest.size};
  return field;
}

WireField wire_find(HolmStr message, uint32_t number) {
  WIRE_FOR_EACH (field, message, number) return field;
  return (WireField){.bytes = holm_str(""), .whole = holm_str("")};
}

HolmStr wire_bytes(HolmStr message, uint32_t number) {
  WIRE_FOR_EACH (field, message, number) return field.bytes;
  return holm_str("");
}

int64_t wire_int(HolmStr message, uint32_t number) {
  WIRE_FOR_EACH (field, message, number) return (int64_t)field.value;
  return 0;
}

size_t wire_count(HolmStr message, uint32_t number) {
  size_t count = 0;
  WIRE_FOR_EACH (field, message, number) count++;
  return count;
}
