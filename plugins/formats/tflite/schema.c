#include "plugins/formats/tflite/schema.h"

#include <stdlib.h>

#include "plugins/formats/tflite/schema_tables.inc"

static int compare_with_op(const void *name, const void *op) {
  return strcmp(name, ((const OpDef *)op)->name);
}

const OpDef *schema_op_named(const char *name) {
  return bsearch(name, OPS, HOLM_COUNT(OPS), sizeof *OPS, compare_with_op);
}

const OpDef *schema_op_of_builtin(int code) { return OPS_BY_CODE[code]; }

const EnumDef *schema_builtins(void) { return &ENUM_BUILTIN_OPERATOR; }

const EnumDef *schema_tensor_types(void) { return &ENUM_TENSOR_TYPE; }

int schema_value_named(const EnumDef *choices, HolmStr name) {
  for (size_t i = 0; i < choices->count; i++) {
    if (holm_str_is(name, choices->names[i])) return (int)i;
  }
  return -1;
}

int schema_slot_named(const TableDef *table, HolmStr name) {
  for (size_t i = 0; i < table->num_fields; i++) {
    if (holm_str_is(name, table->fields[i].name)) return (int)i;
  }
  return -1;
}
