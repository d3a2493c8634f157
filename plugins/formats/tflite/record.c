#include "plugins/formats/tflite/record.h"

Record *record_create(HolmArena *arena, const TableDef *def) {
  Record *record = holm_arena_alloc(
      arena, 1, sizeof(Record) + def->num_fields * sizeof(Cell));
  record->def = def;
  for (size_t i = 0; i < def->num_fields; i++)
    record->cells[i].number = (int64_t)def->fields[i].default_value;
  return record;
}

int64_t field_load(const FieldDef *field, const void *bytes) {
  uint64_t bits = 0;
  memcpy(&bits, bytes, field->size);
  if (field->kind == KIND_BOOL) return bits != 0;
  if (field->kind != KIND_SIGNED) return (int64_t)bits;
  uint64_t top_bit = UINT64_C(1) << (8 * field->size - 1);
  return (int64_t)((bits ^ top_bit) - top_bit);
}

bool field_accepts(const FieldDef *field, int64_t number) {
  if (field->choices) return (uint64_t)number < field->choices->count;
  return field_load(field, &number) == number;
}

int64_t record_int_at(const Record *record, int slot, size_t index) {
  const FieldDef *field = &record->def->fields[slot];
  return field_load(
      field, (const char *)record->cells[slot].data + index * field->size);
}

float record_float_at(const Record *record, int slot, size_t index) {
  return float_of_bits(record_int_at(record, slot, index));
}

static char byte_at(Cell cell, int64_t index) {
  return ((const char *)cell.data)[cell.period ? index % cell.period : index];
}

bool cells_have_same_bytes(Cell a, Cell b) {
  if (a.number != b.number) return false;
  if (!a.number || (a.data == b.data && a.period == b.period)) return true;
  if (!a.period && !b.period)
    return memcmp(a.data, b.data, (size_t)a.number) == 0;
  // Two that repeat are back in step after the product of their periods.
  int64_t cycle = (int64_t)a.period * b.period;
  for (int64_t i = 0; i < a.number && (!cycle || i < cycle); i++) {
    if (byte_at(a, i) != byte_at(b, i)) return false;
  }
  return true;
}

uint8_t field_tag_of(const FieldDef *field, const TableDef *table) {
  uint8_t tag = 0;
  while (field->choices->tables[tag] != table) tag++;
  return tag;
}

void record_set_child(Record *record, int slot, Record *child) {
  const FieldDef *field = &record->def->fields[slot];
  record->cells[slot].data = child;
  if (field->kind == KIND_UNION)
    record_set_int(record, slot - 1, field_tag_of(field, child->def));
}
