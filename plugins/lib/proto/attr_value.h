// Writes attributes as the Value messages that a node holds.

#ifndef HOLM_PLUGINS_LIB_PROTO_ATTR_VALUE_H_
#define HOLM_PLUGINS_LIB_PROTO_ATTR_VALUE_H_

#include "holm/sdk/wire_writer.h"
#include "plugins/lib/proto/fields.h"

// Writes a Shape message as field `number`.
void attr_value_put_shape(HolmWireWriter *writer, uint32_t number,
                          HolmShape shape);

// Writes a string, a number, a type, a shape or an array of those. Returns
// false for anything else.
bool attr_value_put(HolmWireWriter *writer, const HolmAttr *attr);

// A List message that is being put together, with each field's items apart.
typedef struct ValueList {
  HolmWireWriter fields[LIST_FUNC + 1];
} ValueList;

ValueList value_list_start(HolmArena *arena);

// Adds a Value that was written here. Returns false if no list can hold it.
bool value_list_add(ValueList *list, HolmStr value);

// Writes the list as a Value.
void value_list_put(HolmWireWriter *writer, const ValueList *list);

#endif  // HOLM_PLUGINS_LIB_PROTO_ATTR_VALUE_H_
