// The recursion follows the schema, whose tables do not contain themselves.

#include "plugins/formats/tflite/decode.h"

#include "third_party/flatbuffers/shim.h"

// Objects may be shared, so a small file can stand for an enormous tree. This
// is how much larger than its file a tree may be.
enum { EXPANSION = 16, EXPANSION_ALLOWANCE = 1 << 20 };

// A step on the way from the root to a field.
typedef struct Path {
  const struct Path *outer;
  const FieldDef *field;
  size_t index;  // In a vector of tables.
  bool has_index;
} Path;

typedef struct Decoder {
  const Input *input;
  FbBytes bytes;
  const char *what;
  size_t end;
  size_t budget;
} Decoder;

static const char *path_text(const Decoder *decoder, const Path *path) {
  if (!path) return decoder->what;
  HolmArena *arena = decoder->input->arena;
  const char *text = holm_arena_format(
      arena, "%s.%s", path_text(decoder, path->outer), path->field->name);
  return path->has_index
             ? holm_arena_format(arena, "%s[%zu]", text, path->index)
             : text;
}

static bool fail_as_damaged(const Decoder *decoder, const Path *path) {
  return INPUT_ERROR(decoder->input,
                     "the file is truncated or damaged: %s is misaligned or "
                     "does not fit in it",
                     path_text(decoder, path));
}

static void note_end(Decoder *decoder, size_t end) {
  if (end > decoder->end) decoder->end = end;
}

static bool spend(Decoder *decoder, const Path *path, size_t size) {
  if (size > decoder->budget) {
    return INPUT_ERROR(decoder->input,
                       "by %s, the file has shared so many objects that it "
                       "stands for over %d times its size",
                       path_text(decoder, path), EXPANSION);
  }
  decoder->budget -= size;
  return true;
}

static bool check_choice(const Decoder *decoder, const Path *path,
                         int64_t number) {
  return field_accepts(path->field, number) ||
         INPUT_ERROR(decoder->input,
                     "%s is %s %lld, which Holm's schema does not have; the "
                     "model is newer, or damaged",
                     path_text(decoder, path), path->field->choices->name,
                     (long long)number);
}

static Record *decode_table(Decoder *decoder, const Path *path,
                            const TableDef *def, size_t offset_position);

static bool decode_scalar(Decoder *decoder, const Path *path, size_t position,
                          Cell *cell) {
  const FieldDef *field = path->field;
  if (!fb_holds_scalar(decoder->bytes, position, field->size))
    return fail_as_damaged(decoder, path);
  cell->number = field_load(field, decoder->bytes.data + position);
  return !field->choices || check_choice(decoder, path, cell->number);
}

// Finds the elements of a string or a vector.
static bool decode_elements(Decoder *decoder, const Path *path, size_t position,
                            Cell *cell) {
  const FieldDef *field = path->field;
  bool is_string = field->kind == KIND_STRING;
  size_t start = fb_follow(decoder->bytes, position);
  size_t count = 0;
  if (start) {
    cell->data =
        is_string ? fb_read_string(decoder->bytes, start, &count)
                  : fb_read_vector(decoder->bytes, start, field->size, &count);
  }
  if (!cell->data) return fail_as_damaged(decoder, path);
  cell->number = (int64_t)count;
  size_t size = is_string ? count + 1 : count * field->size;
  note_end(decoder, start + sizeof(uint32_t) + size);
  return spend(decoder, path, size);
}

static bool check_choices(const Decoder *decoder, const Path *path,
                          const Record *record, int slot) {
  for (size_t i = 0; path->field->choices && i < record_count(record, slot);
       i++) {
    if (!check_choice(decoder, path, record_int_at(record, slot, i)))
      return false;
  }
  return true;
}

// The table that a field, or one element of it, holds. NULL after an error.
static const TableDef *table_at(const Decoder *decoder, const Path *path,
                                const Record *record, int slot) {
  const FieldDef *field = path->field;
  if (field->kind == KIND_TABLE) return field->table;
  int64_t tag = record_int(record, slot - 1);
  if (field->is_vector) {
    tag = path->index < record_count(record, slot - 1)
              ? record_int_at(record, slot - 1, path->index)
              : 0;
  }
  if (!tag)
    INPUT_ERROR(decoder->input, "%s has no type", path_text(decoder, path));
  return field->choices->tables[tag];
}

static bool decode_tables(Decoder *decoder, Path path, Record *record,
                          int slot) {
  Cell *cell = &record->cells[slot];
  size_t first = (size_t)((const uint8_t *)cell->data - decoder->bytes.data);
  size_t count = record_count(record, slot);
  Record **children = HOLM_NEW(decoder->input->arena, Record *, count);
  path.has_index = true;
  for (path.index = 0; path.index < count; path.index++) {
    const TableDef *def = table_at(decoder, &path, record, slot);
    size_t position = first + path.index * sizeof(uint32_t);
    if (def) children[path.index] = decode_table(decoder, &path, def, position);
    if (!children[path.index]) return false;
  }
  cell->data = children;
  return true;
}

static bool decode_field(Decoder *decoder, const Path *path, Record *record,
                         int slot, size_t position) {
  const FieldDef *field = path->field;
  Cell *cell = &record->cells[slot];
  note_end(decoder, position + field->size);
  if (field->is_vector) {
    return decode_elements(decoder, path, position, cell) &&
           (field_is_number(field)
                ? check_choices(decoder, path, record, slot)
                : decode_tables(decoder, *path, record, slot));
  }
  if (field_is_number(field))
    return decode_scalar(decoder, path, position, cell);
  if (field->kind == KIND_STRING)
    return decode_elements(decoder, path, position, cell);
  const TableDef *def = table_at(decoder, path, record, slot);
  if (def) cell->data = decode_table(decoder, path, def, position);
  return cell->data != NULL;
}

static Record *decode_table(Decoder *decoder, const Path *path,
                            const TableDef *def, size_t offset_position) {
  size_t start = fb_follow(decoder->bytes, offset_position);
  FbTable table;
  if (!start || !fb_read_table(decoder->bytes, start, &table)) {
    fail_as_damaged(decoder, path);
    return NULL;
  }
  note_end(decoder, start + sizeof(int32_t));
  note_end(decoder, table.vtable_end);
  if (!spend(decoder, path, def->num_fields + table.num_slots + 1)) return NULL;

  Record *record = record_create(decoder->input->arena, def);
  for (size_t slot = 0; slot < table.num_slots; slot++) {
    size_t position = fb_find_field(decoder->bytes, &table, slot);
    if (!position) continue;
    if (slot >= def->num_fields) {
      INPUT_ERROR(decoder->input,
                  "%s has field %zu of %s, which Holm's schema does not have; "
                  "the model is newer, or damaged",
                  path_text(decoder, path), slot, def->name);
      return NULL;
    }
    Path inner = {.outer = path, .field = &def->fields[slot]};
    if (!decode_field(decoder, &inner, record, (int)slot, position))
      return NULL;
  }
  return record;
}

Record *decode_root(const Input *input, HolmStr bytes, int table,
                    const char *what, size_t *end) {
  size_t size = bytes.size < FB_MAX_SIZE ? bytes.size : FB_MAX_SIZE;
  Decoder decoder = {.input = input,
                     .bytes = {(const uint8_t *)bytes.data, size},
                     .what = what,
                     .budget = size * EXPANSION + EXPANSION_ALLOWANCE};
  Record *root = decode_table(&decoder, NULL, &SCHEMA_TABLES[table], 0);
  *end = decoder.end;
  return root;
}
