#include "plugins/formats/graphdef/message/layout.h"

#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/graphdef/message/wire.h"

// As in libprotobuf, which must be able to read what passes here.
enum { MAX_DEPTH = 100 };

// The fields of a descriptor, and the values of those that are enums.
enum { SET_FILE = 1, FILE_PACKAGE = 2, FILE_MESSAGE = 4 };
enum { MESSAGE_NAME = 1, MESSAGE_FIELD = 2, MESSAGE_NESTED = 3 };
enum {
  FIELD_NUMBER = 3,
  FIELD_LABEL = 4,
  FIELD_TYPE = 5,
  FIELD_TYPE_NAME = 6,
  FIELD_ONEOF = 9,
};
enum { LABEL_REPEATED = 3 };
enum {
  TYPE_DOUBLE = 1,
  TYPE_FLOAT = 2,
  TYPE_FIXED64 = 6,
  TYPE_FIXED32 = 7,
  TYPE_STRING = 9,
  TYPE_MESSAGE = 11,
  TYPE_BYTES = 12,
  TYPE_SFIXED32 = 15,
  TYPE_SFIXED64 = 16,
};

typedef struct Field {
  const Layout *inner;  // Of a message.
  uint64_t bit;  // Shared within a oneof. None if the field may occur again.
  uint8_t type;  // As in a tag. That of the items, if it is packed.
  bool is_packed;
  bool is_known;
} Field;

struct Layout {
  HolmStr name;
  HolmStr descriptor;
  Field *fields;  // By number.
  size_t num_fields;
};

typedef HOLM_LIST(Layout *) Layouts;

// ## Reading a descriptor

static void add_layout(HolmArena *arena, Layouts *layouts, HolmStr outer,
                       HolmStr descriptor) {
  Layout *layout = HOLM_NEW(arena, Layout, 1);
  HolmStr name = wire_bytes(descriptor, MESSAGE_NAME);
  layout->name = outer.size ? text_join(arena, outer, ".", name) : name;
  layout->descriptor = descriptor;
  HOLM_PUSH(arena, layouts, layout);
  WIRE_FOR_EACH (nested, descriptor, MESSAGE_NESTED)
    add_layout(arena, layouts, layout->name, nested.bytes);
}

static uint8_t wire_type_of(int64_t type) {
  switch (type) {
    case TYPE_DOUBLE:
    case TYPE_FIXED64:
    case TYPE_SFIXED64:
      return WIRE_TAG_FIXED64;
    case TYPE_FLOAT:
    case TYPE_FIXED32:
    case TYPE_SFIXED32:
      return HOLM_WIRE_TAG_FIXED32;
    case TYPE_STRING:
    case TYPE_MESSAGE:
    case TYPE_BYTES:
      return HOLM_WIRE_TAG_BYTES;
    default:
      return HOLM_WIRE_TAG_VARINT;
  }
}

// Fields take bits from the lowest up, and oneofs from the highest down.
static Field read_field(const Index *layouts, HolmStr package,
                        HolmStr descriptor, size_t position) {
  int64_t type = wire_int(descriptor, FIELD_TYPE);
  Field field = {.type = wire_type_of(type), .is_known = true};
  bool repeats = wire_int(descriptor, FIELD_LABEL) == LABEL_REPEATED;
  field.is_packed = repeats && field.type != HOLM_WIRE_TAG_BYTES;
  WireField oneof = wire_find(descriptor, FIELD_ONEOF);
  if (!repeats || field.is_packed)
    field.bit = UINT64_C(1) << (oneof.number ? ~oneof.value : position) % 64;
  if (type == TYPE_MESSAGE) {
    // A dot comes before the package, and one after it.
    size_t prefix = package.size ? package.size + 2 : 1;
    field.inner = index_find(
        layouts, text_after(wire_bytes(descriptor, FIELD_TYPE_NAME), prefix));
  }
  return field;
}

static void read_fields(const Index *layouts, HolmStr package, Layout *layout) {
  WIRE_FOR_EACH (field, layout->descriptor, MESSAGE_FIELD) {
    size_t number = (size_t)wire_int(field.bytes, FIELD_NUMBER);
    if (number >= layout->num_fields) layout->num_fields = number + 1;
  }
  layout->fields = HOLM_NEW(layouts->arena, Field, layout->num_fields);
  size_t position = 0;
  WIRE_FOR_EACH (field, layout->descriptor, MESSAGE_FIELD) {
    layout->fields[wire_int(field.bytes, FIELD_NUMBER)] =
        read_field(layouts, package, field.bytes, position++);
  }
}

void layouts_read(Index *layouts, HolmStr descriptor) {
  HolmStr file = wire_bytes(descriptor, SET_FILE);
  Layouts all = {0};
  WIRE_FOR_EACH (message, file, FILE_MESSAGE)
    add_layout(layouts->arena, &all, holm_str(""), message.bytes);
  for (size_t i = 0; i < all.size; i++) index_add(layouts, &all.data[i]->name);
  HolmStr package = wire_bytes(file, FILE_PACKAGE);
  for (size_t i = 0; i < all.size; i++)
    read_fields(layouts, package, all.data[i]);
}

// ## Checking a message

static bool is_whole_list(uint8_t type, HolmStr list) {
  if (type == WIRE_TAG_FIXED64) return list.size % sizeof(uint64_t) == 0;
  if (type == HOLM_WIRE_TAG_FIXED32) return list.size % sizeof(uint32_t) == 0;
  for (uint64_t item = 0; wire_take_varint(&list, &item);) continue;
  return !list.size;
}

static bool fits(const Layout *layout, HolmStr message, bool allows_unknown,
                 int depth) {
  if (depth > MAX_DEPTH) return false;
  uint64_t seen = 0;
  WireField found = {.rest = message};
  while (wire_advance(&found, 0)) {
    if (found.number >= layout->num_fields ||
        !layout->fields[found.number].is_known) {
      if (allows_unknown) continue;
      return false;
    }
    const Field *field = &layout->fields[found.number];
    if (seen & field->bit) return false;
    seen |= field->bit;
    if (field->is_packed ? found.type != HOLM_WIRE_TAG_BYTES ||
                               !is_whole_list(field->type, found.bytes)
                         : found.type != field->type)
      return false;
    if (field->inner &&
        !fits(field->inner, found.bytes, allows_unknown, depth + 1))
      return false;
  }
  return !found.rest.size;
}

bool layout_fits(const Layout *layout, HolmStr message, bool allows_unknown) {
  return fits(layout, message, allows_unknown, 0);
}
