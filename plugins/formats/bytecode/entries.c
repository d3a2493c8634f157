#include "plugins/formats/bytecode/entries.h"

#include "plugins/formats/bytecode/attributes.h"
#include "plugins/formats/bytecode/types.h"

// As in text.
enum { MAX_DEPTH = 1024 };

const HolmAttr *entry_parse(File *file, const Cursor *cursor, HolmStr text) {
  if (!file_spend(file, cursor, text.size)) return NULL;
  const char *name = holm_source_name(file->input.source);
  const HolmAttr *attr =
      holm_read_attr(holm_source_from_memory(file->context, name, text, 1));
  if (!attr) cursor_fail(cursor, "a type or attribute is invalid");
  return attr;
}

static void decode_binary(File *file, Entry *entry, Cursor *cursor,
                          bool is_type) {
  bool is_builtin = holm_str_is(entry->dialect, "builtin");
  if (is_builtin && !is_type) {
    attribute_decode(file, cursor, entry);
  } else if (is_builtin) {
    entry->attr = entry_parse(file, cursor, type_spell(file, cursor));
  } else if (is_type && holm_str_is(entry->dialect, "quant")) {
    entry->attr = entry_parse(file, cursor, type_spell_quantized(file, cursor));
  } else {
    cursor_fail(cursor,
                "the dialect '%.*s' uses an encoding that Holm does not know; "
                "print the module as text",
                HOLM_STR_ARG(entry->dialect));
  }
}

static void decode(File *file, Entry *entry, bool is_type) {
  Cursor cursor = entry->bytes;
  Entry *outer = file->open;
  file->open = entry;
  file->num_open++;
  entry->is_open = true;
  entry->weight = cursor.rest.size;
  if (entry->is_text) {
    entry->attr = entry_parse(file, &cursor, cursor_text(&cursor));
  } else {
    decode_binary(file, entry, &cursor, is_type);
  }
  cursor_expect_end(&cursor, "a type or attribute");
  entry->depth++;
  entry->is_open = false;
  file->num_open--;
  file->open = outer;
}

static void add_weight(File *file, const Cursor *cursor, uint64_t weight) {
  file->open->weight += weight;
  file_check_size(file, cursor, file->open->weight);
}

// What an op or a location uses counts against the file, with all that is in
// it. A location itself does not, as it is printed once however often it is
// used.
static void note_use(File *file, const Cursor *cursor, const Entry *entry) {
  if (file->open) {
    add_weight(file, cursor, entry->weight);
    if (file->open->depth < entry->depth) file->open->depth = entry->depth;
  }
  if (!entry->is_location && (!file->open || file->open->is_location))
    file_spend(file, cursor, entry->weight);
}

static const Entry *use(File *file, const Cursor *cursor, uint64_t index,
                        bool is_type) {
  Entries entries = is_type ? file->types : file->attrs;
  if (!cursor_check_index(cursor, index, entries.size,
                          is_type ? "type" : "attribute"))
    return NULL;
  Entry *entry = &entries.data[index];
  if (entry->is_open) {
    cursor_fail(cursor, "a type or attribute holds itself");
  } else if (file->num_open + (entry->depth ? entry->depth : 1) > MAX_DEPTH) {
    cursor_fail(cursor, "types, attributes or locations nest more than %d deep",
                MAX_DEPTH);
  } else if (!entry->depth) {
    decode(file, entry, is_type);
  }
  note_use(file, cursor, entry);
  return cursor_is_ok(cursor) ? entry : NULL;
}

const HolmAttr *entry_attr_at(File *file, const Cursor *cursor,
                              uint64_t index) {
  const Entry *entry = use(file, cursor, index, false);
  if (entry && entry->is_location)
    cursor_fail(cursor, "an attribute is a location; print the module as text");
  return entry ? entry->attr : NULL;
}

const HolmAttr *entry_attr(File *file, Cursor *cursor) {
  return entry_attr_at(file, cursor, cursor_number(cursor));
}

const HolmAttr *entry_string(File *file, Cursor *cursor) {
  const HolmAttr *attr = entry_attr(file, cursor);
  if (holm_attr_kind(attr) == HOLM_ATTR_STRING) return attr;
  cursor_fail(cursor, "a name is not a string");
  return NULL;
}

const HolmType *entry_type_at(File *file, const Cursor *cursor,
                              uint64_t index) {
  const Entry *entry = use(file, cursor, index, true);
  if (entry && holm_attr_kind(entry->attr) == HOLM_ATTR_TYPE)
    return holm_attr_type(entry->attr);
  cursor_fail(cursor, "the table of types holds an attribute");
  return NULL;
}

const HolmType *entry_type(File *file, Cursor *cursor) {
  return entry_type_at(file, cursor, cursor_number(cursor));
}

HolmLoc entry_loc(File *file, Cursor *cursor) {
  const Entry *entry = use(file, cursor, cursor_number(cursor), false);
  if (entry && entry->is_location) return entry->loc;
  cursor_fail(cursor, "a location is some other attribute");
  return holm_loc_unknown();
}

HolmStr entry_bytes(File *file, Cursor *cursor) {
  HolmStr bytes = file_string(file, cursor);
  add_weight(file, cursor, bytes.size);
  return file_spend(file, cursor, bytes.size) ? bytes : holm_str("");
}
