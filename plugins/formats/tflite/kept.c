#include "plugins/formats/tflite/kept.h"

#include <math.h>

#include "plugins/formats/tflite/constants.h"

// More bytes are a constant, which is not copied and which printing can elide.
enum { MOST_BYTES_IN_A_STRING = 1024 };

Scope scope_create(HolmContext *context, HolmArena *arena) {
  return (Scope){context, arena, .indices = holm_map_create(arena)};
}

void scope_add_subgraph(Scope *scope, const HolmAttr *name) {
  HOLM_PUSH(scope->arena, &scope->names, name);
  holm_map_set(scope->indices, name, (void *)(uintptr_t)scope->names.size);
}

bool scope_find_subgraph(const Scope *scope, const HolmOp *user,
                         const HolmAttr *ref, int64_t *index) {
  HolmAttrList path = holm_attr_items(ref);
  bool is_flat = holm_attr_kind(ref) == HOLM_ATTR_SYMBOL && path.size == 1;
  *index =
      (intptr_t)holm_map_get(scope->indices, is_flat ? path.data[0] : ref) - 1;
  return *index >= 0 ||
         holm_op_error(user, "refers to %s, which is no function of the module",
                       holm_attr_text(ref));
}

static bool is_bytes(const FieldDef *field) {
  return field->is_vector && field->kind == KIND_UNSIGNED && field->size == 1;
}

// An empty vector means what an absent one does, but an empty string does not.
static bool fields_equal(const Record *a, const Record *b, int slot) {
  const FieldDef *field = &a->def->fields[slot];
  Cell left = a->cells[slot];
  Cell right = b->cells[slot];
  if (left.number != right.number) return false;
  if (field->kind == KIND_STRING)
    return !left.data == !right.data && cells_have_same_bytes(left, right);
  if (field_is_number(field)) {
    left.number = right.number = left.number * field->is_vector * field->size;
    return cells_have_same_bytes(left, right);
  }
  if (!field->is_vector) return records_equal(left.data, right.data);
  for (size_t i = 0; i < record_count(a, slot); i++) {
    if (!records_equal(record_children(a, slot).data[i],
                       record_children(b, slot).data[i]))
      return false;
  }
  return true;
}

bool records_equal(const Record *a, const Record *b) {
  if (!a || !b || a->def != b->def) return a == b;
  for (size_t slot = 0; slot < a->def->num_fields; slot++) {
    if (!fields_equal(a, b, (int)slot)) return false;
  }
  return true;
}

// ## From records to attributes

static const HolmType *number_type(HolmContext *context,
                                   const FieldDef *field) {
  if (field->kind == KIND_FLOAT)
    return holm_type_float(context, holm_str("f32"));
  return holm_type_integer(context, 8U * field->size, HOLM_SIGNLESS);
}

const HolmAttr *kept_of_bytes(HolmContext *context, HolmStr bytes) {
  if (bytes.size <= MOST_BYTES_IN_A_STRING)
    return holm_attr_string(context, bytes);
  int64_t size = (int64_t)bytes.size;
  const HolmType *byte = holm_type_integer(context, 8, HOLM_UNSIGNED);
  return holm_attr_dense_borrowed(
      holm_type_tensor(byte, (HolmShape){.dims = &size, .rank = 1}), bytes);
}

static const HolmAttr *attr_of_scalar(const Scope *scope, const FieldDef *field,
                                      int64_t number) {
  HolmContext *context = scope->context;
  if (field->is_subgraph && number >= 0)
    return holm_attr_symbol(scope->names.data[number]);
  if (field->choices)
    return holm_attr_string(context, holm_str(field->choices->names[number]));
  if (field->kind == KIND_BOOL) return holm_attr_bool(context, number);
  // A NaN might not keep its bits as a float.
  if (field->kind == KIND_FLOAT && !isnan(float_of_bits(number)))
    return holm_attr_float(number_type(context, field), float_of_bits(number));
  return holm_attr_i64(context, number);
}

static const HolmAttr *attr_of_numbers(const Scope *scope, const Record *record,
                                       int slot) {
  const FieldDef *field = &record->def->fields[slot];
  HolmStr bytes = record_bytes(record, slot);
  if (is_bytes(field)) return kept_of_bytes(scope->context, bytes);
  if (!field->is_subgraph && !field->choices) {
    bytes.size *= field->size;
    return holm_attr_dense_array(number_type(scope->context, field), bytes);
  }
  HolmAttrList items = {0};
  for (size_t i = 0; i < record_count(record, slot); i++) {
    HOLM_PUSH(scope->arena, &items,
              attr_of_scalar(scope, field, record_int_at(record, slot, i)));
  }
  return holm_attr_array(scope->context, items);
}

static const HolmAttr *attr_of_record(const Scope *scope, const Record *actual,
                                      const Record *derived) {
  Entries entries = {.context = scope->context};
  bool is_same_table = derived && derived->def == actual->def;
  kept_add_differences(scope, &entries, actual, is_same_table ? derived : NULL,
                       0);
  return entries_finish(&entries);
}

const HolmAttr *kept_of_records(const Scope *scope, Records records) {
  HolmAttrList items = {0};
  for (size_t i = 0; i < records.size; i++)
    HOLM_PUSH(scope->arena, &items,
              attr_of_record(scope, records.data[i], NULL));
  return holm_attr_array(scope->context, items);
}

static const HolmAttr *attr_of_field(const Scope *scope, const Record *actual,
                                     const Record *derived, int slot) {
  const FieldDef *field = &actual->def->fields[slot];
  if (field_is_number(field) && !field->is_vector)
    return attr_of_scalar(scope, field, record_int(actual, slot));
  if (!record_has(actual, slot)) return holm_attr_unit(scope->context);
  if (field->kind == KIND_STRING)
    return holm_attr_string(scope->context, record_bytes(actual, slot));
  if (field_is_number(field)) return attr_of_numbers(scope, actual, slot);
  if (field->is_vector)
    return kept_of_records(scope, record_children(actual, slot));
  return attr_of_record(scope, record_child(actual, slot),
                        record_child(derived, slot));
}

void kept_add_differences(const Scope *scope, Entries *entries,
                          const Record *actual, const Record *derived,
                          uint32_t skipped) {
  const TableDef *def = actual->def;
  const Record *base = derived ? derived : record_create(scope->arena, def);
  for (int slot = 0; slot < (int)def->num_fields; slot++) {
    // Passes must see a reference even to subgraph 0.
    bool is_needed = (def->fields[slot].is_subgraph && !derived) ||
                     !fields_equal(actual, base, slot);
    if (is_needed && !(skipped >> slot & 1))
      entries_add(entries, def->fields[slot].name,
                  attr_of_field(scope, actual, base, slot));
  }
}

// ## From attributes to records

static bool fail(const HolmOp *op, Name key, const char *expected) {
  return holm_op_error(op, "needs '%s' to be %s", key, expected);
}

bool kept_get_int(const HolmOp *op, const HolmAttr *dict, Name key,
                  int64_t *number) {
  const HolmAttr *value = dict_get(dict, key);
  if (!value) return true;
  *number = holm_attr_as_int(value);
  return holm_attr_kind(value) == HOLM_ATTR_INTEGER ||
         fail(op, key, "an integer");
}

static bool read_bytes(const HolmOp *op, Name key, const HolmAttr *value,
                       Cell *bytes) {
  if (holm_attr_kind(value) == HOLM_ATTR_STRING) {
    *bytes =
        cell_of(holm_attr_as_str(value).data, holm_attr_as_str(value).size);
    return true;
  }
  const HolmType *type = holm_attr_type(value);
  if (!type || holm_type_width(holm_type_element(type)) != 8)
    return fail(op, key, "a string or a constant of bytes");
  return constant_stored_bytes(op, value, 1, bytes);
}

bool kept_get_bytes(const HolmOp *op, const HolmAttr *dict, Name key,
                    Cell *bytes) {
  const HolmAttr *value = dict_get(dict, key);
  return !value || read_bytes(op, key, value, bytes);
}

static bool read_dicts(const HolmOp *op, Name key, const HolmAttr *value,
                       HolmAttrList *dicts) {
  *dicts = holm_attr_items(value);
  bool ok = holm_attr_kind(value) == HOLM_ATTR_ARRAY;
  for (size_t i = 0; ok && i < dicts->size; i++)
    ok = holm_attr_kind(dicts->data[i]) == HOLM_ATTR_DICT;
  return ok || fail(op, key, "an array of dictionaries");
}

bool kept_get_dicts(const HolmOp *op, const HolmAttr *dict, Name key,
                    HolmAttrList *dicts) {
  const HolmAttr *value = dict_get(dict, key);
  return !value || read_dicts(op, key, value, dicts);
}

static bool read_scalar(const Scope *scope, const HolmOp *op,
                        const FieldDef *field, const HolmAttr *value,
                        int64_t *number) {
  HolmAttrKind kind = holm_attr_kind(value);
  *number = holm_attr_as_int(value);
  if (field->is_subgraph && (*number != -1 || field->kind == KIND_UNSIGNED))
    return scope_find_subgraph(scope, op, value, number);
  if (field->choices) {
    *number = schema_value_named(field->choices, holm_attr_as_str(value));
    return *number >= 0 || holm_op_error(op, "needs '%s' to name a value of %s",
                                         field->name, field->choices->name);
  }
  if (field->kind == KIND_FLOAT && kind == HOLM_ATTR_FLOAT) {
    *number = bits_of_float((float)holm_attr_as_double(value));
    return true;
  }
  return (kind == HOLM_ATTR_INTEGER && field_accepts(field, *number)) ||
         fail(op, field->name, "a number that fits its field");
}

static bool read_numbers(const Scope *scope, const HolmOp *op,
                         const FieldDef *field, const HolmAttr *value,
                         Cell *cell) {
  if (is_bytes(field)) return read_bytes(op, field->name, value, cell);
  if (!field->is_subgraph && !field->choices) {
    const HolmType *type = number_type(scope->context, field);
    if (holm_attr_kind(value) != HOLM_ATTR_DENSE_ARRAY ||
        holm_attr_type(value) != type)
      return holm_op_error(op, "needs '%s' to be an array<%s>", field->name,
                           holm_type_text(type));
    *cell = cell_of(holm_attr_bytes(value).data, holm_attr_num_elements(value));
    return true;
  }
  if (holm_attr_kind(value) != HOLM_ATTR_ARRAY)
    return fail(op, field->name, "an array");
  HolmAttrList items = holm_attr_items(value);
  char *elements = holm_arena_alloc(scope->arena, items.size, field->size);
  for (size_t i = 0; i < items.size; i++) {
    int64_t number = 0;
    if (!read_scalar(scope, op, field, items.data[i], &number)) return false;
    memcpy(elements + i * field->size, &number, field->size);
  }
  *cell = cell_of(elements, items.size);
  return true;
}

static bool read_records(const Scope *scope, const HolmOp *op,
                         const HolmAttr *value, const FieldDef *field,
                         Cell *cell) {
  HolmAttrList dicts = {0};
  if (!read_dicts(op, field->name, value, &dicts)) return false;
  Record **records = HOLM_NEW(scope->arena, Record *, dicts.size);
  for (size_t i = 0; i < dicts.size; i++) {
    records[i] = record_create(scope->arena, field->table);
    if (!kept_apply(scope, op, dicts.data[i], "", records[i])) return false;
  }
  *cell = cell_of(records, dicts.size);
  return true;
}

static const TableDef *table_of_child(const Record *record, int slot) {
  const FieldDef *field = &record->def->fields[slot];
  return field->kind == KIND_TABLE
             ? field->table
             : field->choices->tables[record_int(record, slot - 1)];
}

// `value` is NULL for a field that is not kept.
static bool apply_field(const Scope *scope, const HolmOp *op,
                        const HolmAttr *value, Record *record, int slot) {
  const FieldDef *field = &record->def->fields[slot];
  Cell *cell = &record->cells[slot];
  if (field->kind == KIND_UNION && cell->data &&
      record_child(record, slot)->def != table_of_child(record, slot))
    cell->data = NULL;
  if (!value) return true;
  if (field_is_number(field) && !field->is_vector)
    return read_scalar(scope, op, field, value, &cell->number);
  if (holm_attr_kind(value) == HOLM_ATTR_UNIT) {
    *cell = (Cell){0};
    return true;
  }
  if (field->kind == KIND_STRING) {
    record_set_bytes(record, slot, holm_attr_as_str(value));
    return holm_attr_kind(value) == HOLM_ATTR_STRING ||
           fail(op, field->name, "a string");
  }
  if (field_is_number(field))
    return read_numbers(scope, op, field, value, cell);
  if (field->is_vector) return read_records(scope, op, value, field, cell);
  const TableDef *table = table_of_child(record, slot);
  if (!table)
    return holm_op_error(op, "has '%s', but not its type", field->name);
  if (!cell->data) cell->data = record_create(scope->arena, table);
  return kept_apply(scope, op, value, "", record_child(record, slot));
}

bool word_is_among(HolmStr word, Name words) {
  for (size_t size = 0; *words; words += size + (words[size] == ' ')) {
    size = strcspn(words, " ");
    if (holm_str_equal(word, (HolmStr){words, size})) return true;
  }
  return false;
}

bool kept_apply(const Scope *scope, const HolmOp *op, const HolmAttr *dict,
                Name others, Record *record) {
  if (!dict) return true;
  const TableDef *def = record->def;
  if (holm_attr_kind(dict) != HOLM_ATTR_DICT)
    return holm_op_error(op, "needs a dictionary for the fields of %s",
                         def->name);
  const HolmAttr *values[SCHEMA_MOST_FIELDS] = {0};
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    HolmNamedAttr entry = holm_dict_entry(dict, i);
    HolmStr key = holm_attr_as_str(entry.name);
    if (word_is_among(key, others)) continue;
    int slot = schema_slot_named(def, key);
    if (slot < 0) {
      return holm_op_error(op, "has '%.*s', which is no field of %s",
                           HOLM_STR_ARG(key), def->name);
    }
    values[slot] = entry.value;
  }
  for (int slot = 0; slot < (int)def->num_fields; slot++) {
    if (!apply_field(scope, op, values[slot], record, slot)) return false;
  }
  return true;
}
