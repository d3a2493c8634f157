// The schema of a .tflite file, as tables, and the ops of the tfl dialect that
// stand for its builtin operators.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_SCHEMA_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_SCHEMA_H_

#include "holm/plugin.h"

// TABLE_TENSOR and its slot TENSOR_SHAPE, BUILTIN_ADD, TYPE_INT8 and the like.
#include "plugins/formats/tflite/schema_ids.inc"

#define SCHEMA_IDENTIFIER "TFL3"

enum { SCHEMA_VERSION = 3, SCHEMA_MOST_FIELDS = 24 };

// Deeper constants would not read back from text.
enum { MAX_RANK = 64 };

// More custom options are weights, which must not be copied.
enum { MOST_BYTES_IN_CUSTOM_OPTION = 64 << 10 };

// The index of an optional tensor that an operator goes without.
enum { NO_TENSOR = -1 };

typedef const char *Name;
typedef const struct TableDef *TableRef;

// An enum, or the tag of a union. Its values count from 0.
typedef struct EnumDef {
  Name name;
  size_t count;
  const Name *names;
  const TableRef *tables;  // Of a union. The first is NULL.
} EnumDef;

typedef enum FieldKind {
  KIND_BOOL,
  KIND_SIGNED,
  KIND_UNSIGNED,
  KIND_FLOAT,
  KIND_STRING,
  KIND_TABLE,
  KIND_UNION,  // Its tag is in the slot before.
} FieldKind;

typedef struct FieldDef {
  Name name;
  FieldKind kind;
  uint8_t size;  // Of one element, as it is stored.
  bool is_vector;
  bool is_subgraph;  // Whether it holds the index of a subgraph.
  int8_t default_value;
  const EnumDef *choices;
  TableRef table;
} FieldDef;

typedef struct TableDef {
  Name name;
  size_t num_fields;
  const FieldDef *fields;  // By slot.
} TableDef;

typedef struct Slots {
  const uint8_t *data;
  size_t size;
} Slots;

enum { ANY_NUMBER = -1 };

typedef struct OpDef {
  Name name;
  TableRef options;
  Slots attributes;  // The options that it has as attributes.
  int code;
  int num_operands;  // Or ANY_NUMBER, as also for the results.
  int num_results;

  bool needs_options;  // Whether it requires any of those.
  // Whether its one option is instead the element type of a result.
  bool options_follow_type;
  uint8_t typed_result;
  // Whether its second operand, if quantized, leaves out the lowest value.
  bool has_narrow_weights;
  uint64_t state_operands;  // A bit for each operand that it updates in place.
} OpDef;

extern const TableDef SCHEMA_TABLES[];

static inline bool field_is_number(const FieldDef *field) {
  return field->kind < KIND_STRING;
}

// These give NULL if there is no such op.
const OpDef *schema_op_named(const char *name);
const OpDef *schema_op_of_builtin(int code);

// The names of the builtin operators, and of the types of tensors.
const EnumDef *schema_builtins(void);
const EnumDef *schema_tensor_types(void);

// These give -1 if there is no such value or field.
int schema_value_named(const EnumDef *choices, HolmStr name);
int schema_slot_named(const TableDef *table, HolmStr name);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_SCHEMA_H_
