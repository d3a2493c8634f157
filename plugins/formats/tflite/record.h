// A table of the schema in memory. A file is decoded to a tree of records and
// encoded from one. Their strings and vectors stay where they were found.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_RECORD_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_RECORD_H_

#include "plugins/formats/tflite/schema.h"

// The value of one field.
typedef struct Cell {
  // A record, or the first element, which need not be aligned. NULL if absent.
  const void *data;
  // A scalar, the bits of a float, or the number of elements.
  int64_t number;
  // Unless it is 0, `data` has only this many bytes, which repeat.
  uint32_t period;
  uint32_t encoded;  // For the encoder.
} Cell;

typedef struct Record {
  const TableDef *def;
  // The fields that the encoder takes first, or NULL.
  const Slots *order;
  uint32_t forced;   // A bit for each scalar to write even at its default.
  uint32_t encoded;  // For the encoder.
  Cell cells[];      // By slot.
} Record;

typedef HOLM_LIST(Record *) Records;
typedef HOLM_LIST(int32_t) Ints;

// Returns a record with every field at its default.
Record *record_create(HolmArena *arena, const TableDef *def);

static inline Record *record_of(HolmArena *arena, int table) {
  return record_create(arena, &SCHEMA_TABLES[table]);
}

// Whether `record`, which may be NULL, is of that table.
static inline bool record_is(const Record *record, int table) {
  return record && record->def == &SCHEMA_TABLES[table];
}

// The readers take a NULL record as one of zeros.

static inline int64_t record_int(const Record *record, int slot) {
  return record ? record->cells[slot].number : 0;
}

// The number of elements in a vector.
static inline size_t record_count(const Record *record, int slot) {
  return (size_t)record_int(record, slot);
}

static inline bool record_has(const Record *record, int slot) {
  return record && record->cells[slot].data;
}

// A string, or a vector of bytes that do not repeat.
static inline HolmStr record_bytes(const Record *record, int slot) {
  if (!record_has(record, slot)) return holm_str("");
  return (HolmStr){record->cells[slot].data, record_count(record, slot)};
}

static inline Record *record_child(const Record *record, int slot) {
  return record ? (Record *)record->cells[slot].data : NULL;
}

static inline Records record_children(const Record *record, int slot) {
  if (!record) return (Records){0};
  return (Records){(Record **)record->cells[slot].data,
                   record_count(record, slot), 0};
}

// An element of a vector of tables, which must be there.
static inline const Record *record_child_at(const Record *record, int slot,
                                            int64_t index) {
  return ((Record *const *)record->cells[slot].data)[index];
}

// A vector of 32-bit integers, which is always aligned.
static inline Ints record_ints(const Record *record, int slot) {
  if (!record) return (Ints){0};
  return (Ints){(int32_t *)record->cells[slot].data, record_count(record, slot),
                0};
}

// An element of any vector of numbers, as a cell would hold it.
int64_t record_int_at(const Record *record, int slot, size_t index);
float record_float_at(const Record *record, int slot, size_t index);

// A scalar of a field's kind, as a cell holds it.
int64_t field_load(const FieldDef *field, const void *bytes);

// Whether `number` is in the range of an integer field, or of its enum.
bool field_accepts(const FieldDef *field, int64_t number);

static inline float float_of_bits(int64_t bits) {
  float value;
  memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
  return value;
}

static inline int64_t bits_of_float(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

// A string or a vector, which is present even if it is empty.
static inline Cell cell_of(const void *elements, size_t count) {
  return (Cell){.data = count ? elements : "", .number = (int64_t)count};
}

// Whether two vectors of bytes are equal.
bool cells_have_same_bytes(Cell a, Cell b);

static inline void record_set_int(Record *record, int slot, int64_t number) {
  record->cells[slot].number = number;
}

static inline void record_set_bytes(Record *record, int slot, HolmStr bytes) {
  record->cells[slot] = cell_of(bytes.data, bytes.size);
}

// Sets a vector from any HOLM_LIST of its elements.
#define RECORD_SET_LIST(record, slot, list) \
  ((record)->cells[slot] = cell_of((list).data, (list).size))

// Sets a table, or a union and its tag.
void record_set_child(Record *record, int slot, Record *child);

// The tag of a table in a union.
uint8_t field_tag_of(const FieldDef *field, const TableDef *table);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_RECORD_H_
