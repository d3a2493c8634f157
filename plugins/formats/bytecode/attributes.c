// What has no constructor in the API is spelled as text and parsed.

#include "plugins/formats/bytecode/attributes.h"

#include <inttypes.h>
#include <limits.h>

#include "holm/sdk/text_buffer.h"
#include "plugins/formats/bytecode/entries.h"

enum Code {
  ARRAY,
  DICTIONARY,
  STRING,
  TYPED_STRING,
  FLAT_SYMBOL,
  SYMBOL,
  TYPE,
  UNIT,
  INTEGER,
  FLOAT,
  CALL_SITE_LOC,
  POINT_LOC,
  FUSED_LOC,
  ANNOTATED_FUSED_LOC,
  NAME_LOC,
  UNKNOWN_LOC,
  DENSE_RESOURCE,
  DENSE_ARRAY,
  DENSE,
  DENSE_STRINGS,
  SPARSE,
  DISTINCT,
  RANGE_LOC,
};

enum { MAX_WIDTH = 64 };

#define PARSE(file, cursor, ...) \
  entry_parse(file, cursor,      \
              holm_str(holm_arena_format((file)->arena, __VA_ARGS__)))

static const HolmAttr *read_array(File *file, Cursor *cursor) {
  HolmAttrList items = {0};
  for (size_t left = cursor_count(cursor); left; left--)
    HOLM_PUSH(file->arena, &items, entry_attr(file, cursor));
  return cursor_is_ok(cursor) ? holm_attr_array(file->context, items) : NULL;
}

static const HolmAttr *read_dictionary(File *file, Cursor *cursor) {
  size_t count = cursor_count(cursor);
  HolmNamedAttr *entries = HOLM_NEW(file->arena, HolmNamedAttr, count);
  for (size_t i = 0; i < count; i++) {
    entries[i].name = entry_string(file, cursor);
    entries[i].value = entry_attr(file, cursor);
    if (!cursor_is_ok(cursor) || !holm_attr_as_str(entries[i].name).size ||
        holm_attr_type(entries[i].name))
      return NULL;
  }
  return holm_attr_dict(file->context, entries, count);
}

static const HolmAttr *read_string(File *file, Cursor *cursor) {
  return holm_attr_string(file->context, entry_bytes(file, cursor));
}

static const HolmAttr *read_typed_string(File *file, Cursor *cursor) {
  const HolmAttr *string = read_string(file, cursor);
  const HolmType *type = entry_type(file, cursor);
  return type ? PARSE(file, cursor, "%s : %s", holm_attr_text(string),
                      holm_type_text(type))
              : NULL;
}

static const HolmAttr *read_flat_symbol(File *file, Cursor *cursor) {
  const HolmAttr *name = entry_string(file, cursor);
  return name && !holm_attr_type(name) ? holm_attr_symbol(name) : NULL;
}

static const HolmAttr *read_symbol(File *file, Cursor *cursor) {
  HolmAttrList path = {0};
  const HolmAttr *part = read_flat_symbol(file, cursor);
  for (size_t left = cursor_count(cursor);; left--) {
    if (holm_attr_kind(part) != HOLM_ATTR_SYMBOL) return NULL;
    HOLM_PUSH(file->arena, &path, holm_attr_items(part).data[0]);
    if (!left) return holm_attr_symbol_path(path);
    part = entry_attr(file, cursor);
  }
}

static const HolmAttr *read_type(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  return type ? holm_attr_of_type(type) : NULL;
}

static const HolmAttr *read_unit(File *file, Cursor *cursor) {
  (void)cursor;
  return holm_attr_unit(file->context);
}

static int64_t read_bits(Cursor *cursor, const HolmType *type) {
  uint32_t width = type ? holm_type_width(type) : 0;
  if (type && (!width || width > MAX_WIDTH)) {
    cursor_fail(cursor, "a constant has the type %.80s, of which Holm has none",
                holm_type_text(type));
  }
  return width <= CHAR_BIT ? cursor_byte(cursor) : cursor_signed_number(cursor);
}

static const HolmAttr *read_integer(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  int64_t value = read_bits(cursor, type);
  return cursor_is_ok(cursor) && holm_type_kind(type) != HOLM_TYPE_FLOAT
             ? holm_attr_integer(type, value)
             : NULL;
}

// A double would lose the payload of a NaN.
static const HolmAttr *read_float(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  uint64_t bits = (uint64_t)read_bits(cursor, type);
  return cursor_is_ok(cursor) ? PARSE(file, cursor, "0x%" PRIX64 " : %s", bits,
                                      holm_type_text(type))
                              : NULL;
}

static void add_hex(HolmTextBuffer *text, HolmStr bytes) {
  static const char DIGITS[] = "0123456789ABCDEF";
  for (size_t i = 0; i < bytes.size; i++) {
    holm_text_add_char(text, DIGITS[(uint8_t)bytes.data[i] >> 4]);
    holm_text_add_char(text, DIGITS[(uint8_t)bytes.data[i] & 0xF]);
  }
}

// Each further type that a resource is used with gets a copy of it.
static const char *name_for_use(File *file, Resource *resource) {
  HolmTextBuffer name = {.arena = file->arena};
  holm_text_add_bytes(&name, resource->name);
  if (resource->alignment && resource->num_uses++)
    holm_text_add_format(&name, ".%zu", resource->num_uses);
  return holm_attr_text(holm_attr_string(file->context, holm_text_view(&name)));
}

static const HolmAttr *read_dense_resource(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  uint64_t index = cursor_number(cursor);
  if (!cursor_check_index(cursor, index, file->resources.size, "resource"))
    return NULL;
  Resource *resource = &file->resources.data[index];
  const char *name = name_for_use(file, resource);
  HolmTextBuffer text = {.arena = file->arena};
  holm_text_add_format(&text, "dense_resource<%s> : %s", name,
                       holm_type_text(type));
  if (resource->alignment) {
    holm_text_add_format(&text, " {-# dialect_resources: {builtin: {%s: \"0x",
                         name);
    add_hex(&text, (HolmStr){(const char *)&resource->alignment,
                             sizeof resource->alignment});
    add_hex(&text, resource->bytes);
    holm_text_add(&text, "\"}} #-}");
  }
  return entry_parse(file, cursor, holm_text_view(&text));
}

static const HolmAttr *read_dense_array(File *file, Cursor *cursor) {
  const HolmType *element = entry_type(file, cursor);
  uint64_t count = cursor_number(cursor);
  HolmStr bytes = cursor_blob(cursor);
  if (!element) return NULL;
  // An empty one shows whether there are arrays of this type.
  const HolmAttr *empty =
      PARSE(file, cursor, "array<%s>", holm_type_text(element));
  size_t size = (holm_type_width(element) + CHAR_BIT - 1) / CHAR_BIT;
  return empty && count <= bytes.size && count * size == bytes.size
             ? holm_attr_dense_array(element, bytes)
             : NULL;
}

// Eight to a byte, or else a byte of equal bits that stands for all.
static const HolmAttr *unpack_bools(File *file, const HolmType *type,
                                    HolmStr bits) {
  uint64_t count = (uint64_t)holm_shape_num_elements(holm_type_shape(type));
  if (bits.size == 1 && (!bits.data[0] || (uint8_t)bits.data[0] == UINT8_MAX)) {
    count = count != 0;
  } else if (count / CHAR_BIT + (count % CHAR_BIT != 0) != bits.size) {
    return NULL;
  }
  char *bytes = HOLM_NEW(file->arena, char, count);
  for (size_t i = 0; i < count; i++)
    bytes[i] = (char)((uint8_t)bits.data[i / CHAR_BIT] >> i % CHAR_BIT & 1);
  return holm_attr_dense(type, (HolmStr){bytes, count});
}

static const HolmAttr *read_dense(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  HolmStr bytes = cursor_blob(cursor);
  if (!cursor_is_ok(cursor)) return NULL;
  return holm_type_width(holm_type_element(type)) == 1
             ? unpack_bools(file, type, bytes)
             : holm_attr_dense_borrowed(type, bytes);
}

static const HolmAttr *read_dense_strings(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  if (!type || holm_type_width(holm_type_element(type)) ||
      holm_type_kind(holm_type_element(type)) == HOLM_TYPE_COMPLEX)
    return NULL;
  bool is_splat = cursor_number(cursor);
  int64_t count = is_splat ? 1 : holm_shape_num_elements(holm_type_shape(type));
  HolmAttrList strings = {0};
  for (size_t left = cursor_check_count(cursor, (uint64_t)count); left; left--)
    HOLM_PUSH(file->arena, &strings, read_string(file, cursor));
  return holm_attr_dense_strings(type, strings);
}

// Of `dense<[1, 2]> : tensor<2xi32>`, the `[1, 2]`.
static HolmStr literal_of(const HolmAttr *dense) {
  HolmStr text = holm_str(holm_attr_text(dense));
  size_t head = strlen("dense<");
  size_t tail = strlen("> : ") + strlen(holm_type_text(holm_attr_type(dense)));
  return (HolmStr){text.data + head, text.size - head - tail};
}

// Indices may not be the hex string that text has for many elements.
static const char *spell_indices(File *file, const HolmAttr *indices) {
  HolmShape shape = holm_type_shape(holm_attr_type(indices));
  size_t count = holm_attr_num_elements(indices);
  size_t row = shape.rank == 2 ? (size_t)shape.dims[1] : 1;
  HolmTextBuffer text = {.arena = file->arena};
  for (size_t i = 0; i < count; i++) {
    holm_text_add_format(&text, "%s%s%" PRId64 "%s", i ? "," : "",
                         shape.rank == 2 && i % row == 0 ? "[" : "",
                         holm_attr_int_at(indices, i),
                         shape.rank == 2 && (i + 1) % row == 0 ? "]" : "");
  }
  return holm_arena_copy(file->arena, holm_text_view(&text));
}

static const HolmAttr *read_sparse(File *file, Cursor *cursor) {
  const HolmType *type = entry_type(file, cursor);
  const HolmAttr *indices = entry_attr(file, cursor);
  const HolmAttr *values = entry_attr(file, cursor);
  if (holm_attr_kind(indices) != HOLM_ATTR_DENSE ||
      !holm_type_is_integer(holm_type_element(holm_attr_type(indices)),
                            MAX_WIDTH) ||
      (holm_attr_kind(values) != HOLM_ATTR_DENSE &&
       holm_attr_kind(values) != HOLM_ATTR_DENSE_STRINGS) ||
      !file_check_size(file, cursor, holm_attr_num_elements(indices)) ||
      !file_spend(file, cursor, holm_attr_num_elements(indices) * MAX_WIDTH))
    return NULL;
  if (!holm_attr_num_elements(indices))
    return PARSE(file, cursor, "sparse<> : %s", holm_type_text(type));
  HolmStr literal = literal_of(values);
  return PARSE(file, cursor, "sparse<[%s], %.*s> : %s",
               spell_indices(file, indices), HOLM_STR_ARG(literal),
               holm_type_text(type));
}

// ## Locations

static HolmLoc read_call_site(File *file, Cursor *cursor) {
  HolmLoc callee = entry_loc(file, cursor);
  return holm_loc_call_site(file->context, callee, entry_loc(file, cursor));
}

static HolmLoc read_named(File *file, Cursor *cursor) {
  HolmStr name = holm_attr_as_str(entry_string(file, cursor));
  return holm_loc_named(file->context, name, entry_loc(file, cursor));
}

static HolmLoc read_fused(File *file, Cursor *cursor, bool has_metadata) {
  size_t count = cursor_count(cursor);
  HolmLoc *locs = HOLM_NEW(file->arena, HolmLoc, count);
  for (size_t i = 0; i < count; i++) {
    locs[i] = entry_loc(file, cursor);
    // A fused one is copied into this.
    file_spend(file, cursor, holm_loc_num_children(locs[i]) * sizeof *locs);
  }
  const HolmAttr *metadata = has_metadata ? entry_attr(file, cursor) : NULL;
  return cursor_is_ok(cursor)
             ? holm_loc_fused(file->context, locs, count, metadata)
             : holm_loc_unknown();
}

// Of the line, the column, the last line and the last column, three numbers
// leave out the third.
static HolmLoc read_range(File *file, Cursor *cursor, bool is_point) {
  HolmFileRange range = {.file = holm_attr_as_str(entry_string(file, cursor))};
  uint64_t count = is_point ? 2 : cursor_number(cursor);
  if (count > 0) range.line = (uint32_t)cursor_number(cursor);
  if (count > 1) range.column = (uint32_t)cursor_number(cursor);
  range.end_line = count > 3 ? (uint32_t)cursor_number(cursor) : range.line;
  range.end_column = count > 2 ? (uint32_t)cursor_number(cursor) : range.column;
  return holm_loc_file(file->context, range);
}

static HolmLoc read_location(File *file, Cursor *cursor, uint64_t code) {
  switch (code) {
    case CALL_SITE_LOC:
      return read_call_site(file, cursor);
    case POINT_LOC:
    case RANGE_LOC:
      return read_range(file, cursor, code == POINT_LOC);
    case FUSED_LOC:
    case ANNOTATED_FUSED_LOC:
      return read_fused(file, cursor, code == ANNOTATED_FUSED_LOC);
    case NAME_LOC:
      return read_named(file, cursor);
    default:
      return holm_loc_unknown();
  }
}

// Each returns NULL, with or without an error, if its parts do not fit.
static const struct {
  const HolmAttr *(*read)(File *file, Cursor *cursor);
  const char *noun;
} KINDS[] = {
    [ARRAY] = {read_array, "an array"},
    [DICTIONARY] = {read_dictionary, "a dictionary"},
    [STRING] = {read_string, "a string"},
    [TYPED_STRING] = {read_typed_string, "a string"},
    [FLAT_SYMBOL] = {read_flat_symbol, "a symbol reference"},
    [SYMBOL] = {read_symbol, "a symbol reference"},
    [TYPE] = {read_type, "a type"},
    [UNIT] = {read_unit, "a unit"},
    [INTEGER] = {read_integer, "an integer"},
    [FLOAT] = {read_float, "a float"},
    [DENSE_RESOURCE] = {read_dense_resource, "a dense resource"},
    [DENSE_ARRAY] = {read_dense_array, "a dense array"},
    [DENSE] = {read_dense, "a dense constant"},
    [DENSE_STRINGS] = {read_dense_strings, "a constant of strings"},
    [SPARSE] = {read_sparse, "a sparse constant"},
};

void attribute_decode(File *file, Cursor *cursor, Entry *entry) {
  uint64_t code = cursor_number(cursor);
  entry->is_location =
      (code >= CALL_SITE_LOC && code <= UNKNOWN_LOC) || code == RANGE_LOC;
  if (entry->is_location) {
    entry->loc = read_location(file, cursor, code);
    return;
  }
  if (code >= HOLM_COUNT(KINDS) || !KINDS[code].read) {
    cursor_fail(cursor,
                "an attribute is of kind %" PRIu64 ", which Holm does not have",
                code);
    return;
  }
  entry->attr = KINDS[code].read(file, cursor);
  if (!entry->attr) cursor_fail(cursor, "%s is malformed", KINDS[code].noun);
}
