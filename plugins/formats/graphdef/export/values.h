// Makes Value messages of attributes and types.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_VALUES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_VALUES_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Which attributes of a dictionary to write, and how.
typedef struct Selection {
  const HolmOp *op;  // Where errors are reported.
  Owner owner;
  const char *skipped;   // Names, with a space after each.
  bool only_prefixed;    // Whether only names with a dot are written.
  const NodeType *type;  // Or NULL. What it derives is not written.
  HolmStr encoding;      // As for export_tensor.
} Selection;

// Adds an entry for each, except those that start with KEPT_PREFIX.
// Returns false after an error.
bool export_attrs(Exporter *exporter, const HolmAttr *dict, Selection selection,
                  Entries *entries);

// Finds the data type of the elements of `type`, or reports an error at `op`.
bool export_dtype(const Exporter *exporter, const HolmOp *op,
                  const HolmType *type, DataType *dtype);

// A Value that is one number: VALUE_I, VALUE_B or VALUE_TYPE.
HolmStr number_value(HolmArena *arena, uint32_t field, int64_t number);

// The shape of a type.
HolmStr shape_value(HolmArena *arena, const HolmType *type);

// A list of the shapes of some types.
HolmStr shapes_value(HolmArena *arena, HolmTypeList types);

// A list of their data types, without references. Returns false after an error.
bool dtypes_value(const Exporter *exporter, const HolmOp *op,
                  HolmTypeList types, HolmStr *value);

// Checks that the string `name` in `dict` is a message of the named type, and
// gives it in normal form. It is empty if there is no such string.
bool kept_message(const Exporter *exporter, const HolmOp *op,
                  const HolmAttr *dict, const char *name, const char *type,
                  HolmStr *message);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_VALUES_H_
