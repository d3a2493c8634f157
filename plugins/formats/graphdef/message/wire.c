#include "plugins/formats/graphdef/message/wire.h"

#include "third_party/protobuf/shim.h"

static HolmStr take(HolmStr *rest, size_t size) {
  HolmStr head = {rest->data, size};
  *rest = (HolmStr){rest->data + size, rest->size - size};
  return head;
}

bool wire_advance(WireField *field, uint32_t number) {
  while (field->rest.size) {
    ProtobufField next;
    size_t size = protobuf_read_field(
        (ProtobufBytes){field->rest.data, field->rest.size}, &next);
    if (!size) break;
    field->whole = take(&field->rest, size);
    if (number && next.number != number) continue;
    field->number = next.number;
    field->value = next.value;
    field->bytes = (HolmStr){next.bytes.data, next.bytes.size};
    return true;
  }
  return false;
}

WireField wire_find(HolmStr message, uint32_t number) {
  WIRE_FOR_EACH (field, message, number) return field;
  return (WireField){.bytes = holm_str(""), .whole = holm_str("")};
}

size_t wire_count(HolmStr message, uint32_t number) {
  size_t count = 0;
  WIRE_FOR_EACH (field, message, number) count++;
  return count;
}

bool wire_take_varint(HolmStr *list, uint64_t *value) {
  if (!list->size) return false;
  size_t size =
      protobuf_read_varint((ProtobufBytes){list->data, list->size}, value);
  take(list, size);
  return size > 0;
}
