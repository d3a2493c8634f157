#include "plugins/formats/tflite/sparsity.h"

#include "holm/dialects/tfl.h"

// The parameters of the attribute, and of those for its dimensions.
enum { TRAVERSAL_ORDER, BLOCK_MAP, DIMENSIONS };
enum { FORMAT, DENSE_SIZE, SEGMENTS, INDICES };

// Each table of indices has them in this slot.
enum { VALUES = INT32_VECTOR_VALUES };

static const HolmAttr *numbers_attr(const Scope *scope, const Record *record,
                                    int slot) {
  size_t count = record_count(record, slot);
  int64_t *numbers = HOLM_NEW(scope->arena, int64_t, count);
  for (size_t i = 0; i < count; i++)
    numbers[i] = record_int_at(record, slot, i);
  return holm_attr_i64_array(scope->context, numbers, count);
}

static const HolmAttr *dialect_attr(const Scope *scope, Name name,
                                    const HolmAttr **params, size_t count) {
  return holm_attr_dialect(scope->context, holm_str(name),
                           (HolmAttrList){params, count, 0}, NULL);
}

static const HolmAttr *dimension_attr(const Scope *scope,
                                      const Record *dimension) {
  bool is_dense =
      record_int(dimension, DIMENSION_METADATA_FORMAT) == DIMENSION_DENSE;
  const Record *dense = is_dense ? dimension : NULL;
  const Record *sparse = is_dense ? NULL : dimension;
  const HolmAttr *format = holm_attr_string(
      scope->context, holm_str(is_dense ? "DENSE" : "SPARSE_CSR"));
  const HolmAttr *params[] = {
      [FORMAT] = dialect_attr(scope, HOLM_TFL_DIMENSION_TYPE, &format, 1),
      [DENSE_SIZE] = holm_attr_i64(
          scope->context, record_int(dense, DIMENSION_METADATA_DENSE_SIZE)),
      [SEGMENTS] = numbers_attr(
          scope, record_child(sparse, DIMENSION_METADATA_ARRAY_SEGMENTS),
          VALUES),
      [INDICES] = numbers_attr(
          scope, record_child(sparse, DIMENSION_METADATA_ARRAY_INDICES),
          VALUES),
  };
  return dialect_attr(scope, HOLM_TFL_DIMENSION, params, HOLM_COUNT(params));
}

const HolmAttr *sparsity_attr(const Scope *scope, const Record *sparsity) {
  Records records = record_children(sparsity, SPARSITY_PARAMETERS_DIM_METADATA);
  HolmAttrList dimensions = {0};
  for (size_t i = 0; i < records.size; i++)
    HOLM_PUSH(scope->arena, &dimensions,
              dimension_attr(scope, records.data[i]));
  const HolmAttr *params[] = {
      [TRAVERSAL_ORDER] =
          numbers_attr(scope, sparsity, SPARSITY_PARAMETERS_TRAVERSAL_ORDER),
      [BLOCK_MAP] =
          numbers_attr(scope, sparsity, SPARSITY_PARAMETERS_BLOCK_MAP),
      [DIMENSIONS] = holm_attr_array(scope->context, dimensions),
  };
  return dialect_attr(scope, HOLM_TFL_SPARSITY, params, HOLM_COUNT(params));
}

static void set_numbers(HolmArena *arena, Record *record, int slot,
                        const HolmAttr *numbers) {
  size_t size = record->def->fields[slot].size;
  size_t count = holm_attr_num_elements(numbers);
  char *elements = holm_arena_alloc(arena, count, size);
  for (size_t i = 0; i < count; i++)
    memcpy(elements + i * size, &(int64_t){holm_attr_int_at(numbers, i)}, size);
  record->cells[slot] = cell_of(elements, count);
}

static Record *indices_of_attr(HolmArena *arena, const HolmAttr *numbers) {
  uint64_t bits = 0;
  for (size_t i = 0; i < holm_attr_num_elements(numbers); i++)
    bits |= (uint64_t)holm_attr_int_at(numbers, i);
  int table = bits <= UINT16_MAX ? TABLE_UINT16_VECTOR : TABLE_INT32_VECTOR;
  Record *record =
      record_of(arena, bits <= UINT8_MAX ? TABLE_UINT8_VECTOR : table);
  set_numbers(arena, record, VALUES, numbers);
  return record;
}

static Record *dimension_of_attr(HolmArena *arena, const HolmAttr *attr) {
  const HolmAttr **params = holm_attr_items(attr).data;
  Record *record = record_of(arena, TABLE_DIMENSION_METADATA);
  if (holm_str_is(holm_attr_as_str(holm_attr_items(params[FORMAT]).data[0]),
                  "DENSE")) {
    record_set_int(record, DIMENSION_METADATA_DENSE_SIZE,
                   (int32_t)holm_attr_as_int(params[DENSE_SIZE]));
    return record;
  }
  record_set_int(record, DIMENSION_METADATA_FORMAT, DIMENSION_SPARSE_CSR);
  record_set_child(record, DIMENSION_METADATA_ARRAY_SEGMENTS,
                   indices_of_attr(arena, params[SEGMENTS]));
  record_set_child(record, DIMENSION_METADATA_ARRAY_INDICES,
                   indices_of_attr(arena, params[INDICES]));
  return record;
}

Record *sparsity_of_attr(HolmArena *arena, const HolmAttr *attr) {
  const HolmAttr **params = holm_attr_items(attr).data;
  Record *record = record_of(arena, TABLE_SPARSITY_PARAMETERS);
  set_numbers(arena, record, SPARSITY_PARAMETERS_TRAVERSAL_ORDER,
              params[TRAVERSAL_ORDER]);
  set_numbers(arena, record, SPARSITY_PARAMETERS_BLOCK_MAP, params[BLOCK_MAP]);
  HolmAttrList attrs = holm_attr_items(params[DIMENSIONS]);
  Records dimensions = {0};
  for (size_t i = 0; i < attrs.size; i++)
    HOLM_PUSH(arena, &dimensions, dimension_of_attr(arena, attrs.data[i]));
  RECORD_SET_LIST(record, SPARSITY_PARAMETERS_DIM_METADATA, dimensions);
  return record;
}
