// A writer that knows the op lists its attributes in order of name. So they can
// be read only by a definition of the op that has the same ones.

#include "plugins/formats/bytecode/properties.h"

#include <stdlib.h>

#include "holm/loader.h"
#include "holm/strings.h"
#include "plugins/formats/bytecode/entries.h"

enum { MAX_FIELDS = 64, MAX_INDEX_BITS = 8 };

typedef struct Field {
  HolmStr name;
  bool is_optional;
  size_t num_groups;  // Of a list of segment sizes, and otherwise 0.
} Field;

typedef struct Fields {
  Field data[MAX_FIELDS];
  size_t size;
} Fields;

static const HolmOpDef *find_def(File *file, const char *name) {
  static const HolmOpDef MODULE = {
      .name = HOLM_MODULE,
      .attributes = "sym_name?:string sym_visibility?:string"};
  if (strcmp(name, HOLM_MODULE) == 0) return &MODULE;
  const HolmManifest *manifest = holm_context_provider(
      file->context, holm_arena_format(file->arena, "dialect:%.*s",
                                       (int)strcspn(name, "."), name));
  const HolmPlugin *plugin =
      manifest ? holm_context_open_plugin(file->context, manifest) : NULL;
  for (size_t i = 0; plugin && i < plugin->dialects.count; i++) {
    const HolmDialectDef *dialect = holm_rows_at(plugin->dialects, i);
    for (size_t j = 0; j < dialect->ops.count; j++) {
      const HolmOpDef *def = holm_rows_at(dialect->ops, j);
      if (strcmp(def->name, name) == 0) return def;
    }
  }
  return NULL;
}

static void add_field(Fields *fields, Field field) {
  if (fields->size < MAX_FIELDS) fields->data[fields->size++] = field;
}

static Field segments(const char *name, const char *groups) {
  Field field = {.name = holm_str(name)};
  for (HolmStr rest = holm_str_or_empty(groups), word;
       holm_str_take_word(&rest, &word);)
    field.num_groups++;
  return field;
}

static int compare_fields(const void *a, const void *b) {
  return holm_str_compare(((const Field *)a)->name, ((const Field *)b)->name);
}

static void list_fields(const File *file, const HolmOpDef *def,
                        Fields *fields) {
  for (HolmStr rest = holm_str_or_empty(def->attributes), word;
       holm_str_take_word(&rest, &word);) {
    HolmStr head = holm_str_take_until(&word, ':');
    bool is_optional =
        holm_str_ends_with(head, "?") || memchr(word.data, '=', word.size);
    HolmStr name = holm_str_take_until(&head, '?');
    if (!holm_str_is(name, HOLM_OPERAND_SEGMENTS) &&
        !holm_str_is(name, HOLM_RESULT_SEGMENTS))
      add_field(fields, (Field){.name = name, .is_optional = is_optional});
  }
  size_t num_attrs = fields->size;
  if (def->traits & HOLM_TRAIT_OPERAND_SEGMENTS)
    add_field(fields, segments(HOLM_OPERAND_SEGMENTS, def->operands));
  if (def->traits & HOLM_TRAIT_RESULT_SEGMENTS)
    add_field(fields, segments(HOLM_RESULT_SEGMENTS, def->results));
  // Packed segment sizes come last.
  qsort(fields->data,
        file->version < VERSION_PACKED_SEGMENTS ? fields->size : num_attrs,
        sizeof(Field), compare_fields);
}

// Either the first sizes, or those that are not zero with their positions.
static const HolmAttr *read_segments(File *file, Cursor *cursor, size_t count) {
  int32_t *sizes = HOLM_NEW(file->arena, int32_t, count);
  bool is_sparse;
  size_t listed =
      cursor_check_count(cursor, cursor_flagged_number(cursor, &is_sparse));
  uint64_t bits = listed && is_sparse ? cursor_number(cursor) : 0;
  cursor_check_index(cursor, bits, MAX_INDEX_BITS + 1, "width of position");
  for (size_t i = 0; i < listed && cursor_is_ok(cursor); i++) {
    uint64_t number = cursor_number(cursor);
    uint64_t index = is_sparse ? number & ((1U << bits) - 1) : i;
    if (cursor_check_index(cursor, index, count, "segment"))
      sizes[index] = (int32_t)(number >> bits);
  }
  return holm_attr_i32_array(file->context, sizes, count);
}

static const HolmAttr *read_field(File *file, Cursor *cursor, Field field) {
  if (field.num_groups && file->version >= VERSION_PACKED_SEGMENTS)
    return read_segments(file, cursor, field.num_groups);
  if (!field.is_optional) return entry_attr(file, cursor);
  bool is_present;
  uint64_t index = cursor_flagged_number(cursor, &is_present);
  return is_present ? entry_attr_at(file, cursor, index) : NULL;
}

static const HolmAttr *read_defined(File *file, Cursor *cursor, OpName *name) {
  if (!name->def) name->def = find_def(file, name->text);
  Fields fields = {0};
  if (name->def) list_fields(file, name->def, &fields);
  HolmNamedAttr entries[MAX_FIELDS];
  size_t count = 0;
  size_t at = 0;
  for (; at < fields.size && cursor_has_more(cursor); at++) {
    const HolmAttr *value = read_field(file, cursor, fields.data[at]);
    if (value) {
      entries[count++] = (HolmNamedAttr){
          holm_attr_string(file->context, fields.data[at].name), value};
    }
  }
  if (!name->def || at < fields.size || cursor->rest.size) {
    cursor_fail(cursor,
                "'%s' has other properties than Holm knows of; write the "
                "module as text, or as bytecode of version %d or lower",
                name->text, VERSION_PROPERTIES - 1);
  }
  return holm_attr_dict(file->context, entries, count);
}

static const HolmAttr *merge(File *file, const HolmAttr *a, const HolmAttr *b) {
  size_t first = holm_dict_size(a);
  size_t count = first + holm_dict_size(b);
  HolmNamedAttr *entries = HOLM_NEW(file->arena, HolmNamedAttr, count);
  for (size_t i = 0; i < count; i++)
    entries[i] =
        i < first ? holm_dict_entry(a, i) : holm_dict_entry(b, i - first);
  return holm_attr_dict(file->context, entries, count);
}

const HolmAttr *properties_add(File *file, Cursor *cursor, OpName *name,
                               const HolmAttr *dict) {
  uint64_t index = cursor_number(cursor);
  if (!cursor_check_index(cursor, index, file->properties.size, "property"))
    return NULL;
  Cursor bytes = file->properties.data[index];
  const HolmAttr *own = name->was_defined ? read_defined(file, &bytes, name)
                                          : entry_attr(file, &bytes);
  const HolmAttr *all =
      holm_attr_kind(own) == HOLM_ATTR_DICT ? merge(file, own, dict) : NULL;
  if (!all) {
    cursor_fail(cursor,
                "the properties of '%s' are no dictionary, or repeat one of "
                "its attributes",
                name->text);
  }
  return all;
}
