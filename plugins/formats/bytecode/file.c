#include "plugins/formats/bytecode/file.h"

#include <inttypes.h>

enum { FREE_MIB = 64, BYTES_PER_BYTE = 256, RESOURCE_BLOB = 0 };

bool file_check_size(const File *file, const Cursor *cursor, uint64_t size) {
  if (size > file->limit) {
    cursor_fail(cursor,
                "names, types and attributes expand to more than %d MiB plus "
                "%d times the size of the file",
                FREE_MIB, BYTES_PER_BYTE);
  }
  return cursor_is_ok(cursor);
}

bool file_spend(File *file, const Cursor *cursor, uint64_t size) {
  return file_check_size(file, cursor, file->spent += size);
}

static HolmStr string_at(const File *file, const Cursor *cursor,
                         uint64_t index) {
  return cursor_check_index(cursor, index, file->strings.size, "string")
             ? file->strings.data[index]
             : holm_str("");
}

HolmStr file_string(const File *file, Cursor *cursor) {
  return string_at(file, cursor, cursor_number(cursor));
}

// From `version` on, the position has a flag beside it.
static HolmStr read_name(const File *file, Cursor *cursor, uint64_t version,
                         bool *flag) {
  return file->version < version
             ? file_string(file, cursor)
             : string_at(file, cursor, cursor_flagged_number(cursor, flag));
}

static HolmStr read_dialect(const File *file, Cursor *cursor) {
  uint64_t index = cursor_number(cursor);
  return cursor_check_index(cursor, index, file->dialects.size, "dialect")
             ? file->dialects.data[index]
             : holm_str("");
}

// The sizes come first, from the last string back. Each counts a NUL.
static void read_strings(File *file, Cursor cursor) {
  size_t count = cursor_count(&cursor);
  uint64_t *sizes = HOLM_NEW(file->arena, uint64_t, count);
  for (size_t i = count; i--;) sizes[i] = cursor_number(&cursor);
  for (size_t i = 0; i < count; i++) {
    HOLM_PUSH(file->arena, &file->strings, cursor_bytes(&cursor, sizes[i] - 1));
    cursor_byte(&cursor);
  }
  cursor_expect_end(&cursor, "the table of strings");
}

static void read_op_name(File *file, Cursor *cursor, HolmStr dialect) {
  OpName name = {0};
  HolmStr rest = read_name(file, cursor, VERSION_PROPERTIES, &name.was_defined);
  if (!dialect.size || !rest.size || memchr(dialect.data, 0, dialect.size) ||
      memchr(rest.data, 0, rest.size))
    cursor_fail(cursor, "the name of an op is empty or holds a NUL");
  if (!file_spend(file, cursor, dialect.size + rest.size)) return;
  name.text = holm_arena_format(file->arena, "%.*s.%.*s", HOLM_STR_ARG(dialect),
                                HOLM_STR_ARG(rest));
  HOLM_PUSH(file->arena, &file->op_names, name);
}

static void read_dialects(File *file, Cursor cursor) {
  for (size_t left = cursor_count(&cursor); left; left--) {
    bool has_version = false;
    HOLM_PUSH(file->arena, &file->dialects,
              read_name(file, &cursor, VERSION_DIALECT_VERSIONS, &has_version));
    if (has_version) cursor_section(&cursor, &(uint8_t){0});
  }
  // The number of names, which the groups also tell.
  if (file->version >= VERSION_OPTIONAL_LOCATIONS) cursor_number(&cursor);
  while (cursor_has_more(&cursor)) {
    HolmStr dialect = read_dialect(file, &cursor);
    for (size_t left = cursor_count(&cursor); left; left--)
      read_op_name(file, &cursor, dialect);
  }
}

static Entries read_entries(File *file, size_t count, Cursor *sizes,
                            Cursor *data) {
  Entries entries = {HOLM_NEW(file->arena, Entry, count), 0, count};
  while (entries.size < count && cursor_is_ok(sizes)) {
    HolmStr dialect = read_dialect(file, sizes);
    for (size_t left = cursor_count(sizes); left; left--) {
      bool is_binary;
      uint64_t size = cursor_flagged_number(sizes, &is_binary);
      HOLM_PUSH(file->arena, &entries,
                (Entry){.bytes = cursor_part(data, size),
                        .dialect = dialect,
                        .is_text = !is_binary});
    }
  }
  return entries;
}

static void read_attrs_and_types(File *file, Cursor sizes, Cursor data) {
  size_t num_attrs = cursor_count(&sizes);
  size_t num_types = cursor_count(&sizes);
  file->attrs = read_entries(file, num_attrs, &sizes, &data);
  file->types = read_entries(file, num_types, &sizes, &data);
  cursor_expect_end(&sizes, "the table of attributes and types");
}

static void add_resource(File *file, HolmStr name, Cursor cursor) {
  Resource resource = {.name = name};
  if (cursor.rest.size) {
    uint64_t alignment = cursor_number(&cursor);
    uint64_t size = cursor_number(&cursor);
    cursor_align(&cursor, alignment);
    resource.alignment = (uint32_t)alignment;
    resource.bytes = cursor_bytes(&cursor, size);
  }
  HOLM_PUSH(file->arena, &file->resources, resource);
}

static void read_resource_group(File *file, Cursor *sizes, Cursor *data,
                                bool is_kept) {
  for (size_t left = cursor_count(sizes); left; left--) {
    HolmStr name = file_string(file, sizes);
    Cursor content = cursor_part(data, cursor_number(sizes));
    if (cursor_byte(sizes) != RESOURCE_BLOB && is_kept)
      cursor_fail(sizes, "a resource is not a blob");
    if (is_kept) add_resource(file, name, content);
  }
}

static void read_resources(File *file, Cursor sizes, Cursor data) {
  size_t num_external = cursor_count(&sizes);
  for (size_t i = 0; i < num_external; i++) {
    file_string(file, &sizes);
    read_resource_group(file, &sizes, &data, false);
  }
  if (num_external && cursor_is_ok(&sizes)) {
    HolmFileRange whole = {.file =
                               holm_str(holm_source_name(file->input.source))};
    holm_report(file->context, HOLM_SEVERITY_WARNING,
                holm_loc_file(file->context, whole),
                "external resources are no part of the module, and are left "
                "out");
  }
  while (cursor_has_more(&sizes)) {
    if (!holm_str_is(read_dialect(file, &sizes), "builtin"))
      cursor_fail(&sizes, "a dialect other than 'builtin' has resources");
    read_resource_group(file, &sizes, &data, true);
  }
}

static void read_properties(File *file, Cursor cursor) {
  for (size_t left = cursor_count(&cursor); left; left--) {
    HOLM_PUSH(file->arena, &file->properties,
              cursor_part(&cursor, cursor_number(&cursor)));
  }
}

static bool read_header(File *file, Cursor *cursor) {
  if (!holm_str_starts_with(cursor->rest, BYTECODE_MAGIC)) {
    return holm_file_error(file->context, holm_source_name(file->input.source),
                           "this file is not MLIR bytecode");
  }
  cursor_bytes(cursor, strlen(BYTECODE_MAGIC));
  file->version = cursor_number(cursor);
  if (file->version > LATEST_VERSION) {
    cursor_fail(cursor, "the version is %" PRIu64 ", but Holm reads up to %d",
                file->version, LATEST_VERSION);
  }
  cursor_text(cursor);  // The producer.
  return cursor_is_ok(cursor);
}

static bool find_sections(Cursor *cursor, Cursor *sections) {
  while (cursor_has_more(cursor)) {
    uint8_t id;
    Cursor section = cursor_section(cursor, &id);
    if (id >= NUM_SECTIONS || sections[id].input)
      return cursor_fail(&section, "section %d is unknown or repeated", id);
    sections[id] = section;
  }
  bool has_resources = sections[SECTION_RESOURCES].input ||
                       sections[SECTION_RESOURCE_SIZES].input;
  int last_needed = has_resources ? SECTION_RESOURCE_SIZES : SECTION_OPS;
  for (int id = 0; id <= last_needed; id++) {
    if (!sections[id].input)
      return cursor_fail(cursor, "the file ends without section %d", id);
  }
  return cursor_is_ok(cursor);
}

File *file_open(HolmArena *arena, const HolmSource *source) {
  File *file = HOLM_NEW(arena, File, 1);
  Cursor cursor = {&file->input, holm_source_bytes(source)};
  *file = (File){
      .input = {.source = source},
      .context = holm_source_context(source),
      .arena = arena,
      .limit = ((uint64_t)FREE_MIB << 20) + BYTES_PER_BYTE * cursor.rest.size};
  Cursor sections[NUM_SECTIONS] = {0};
  if (!read_header(file, &cursor) || !find_sections(&cursor, sections))
    return NULL;

  read_strings(file, sections[SECTION_STRINGS]);
  read_dialects(file, sections[SECTION_DIALECTS]);
  read_attrs_and_types(file, sections[SECTION_ENTRY_SIZES],
                       sections[SECTION_ENTRIES]);
  if (sections[SECTION_RESOURCES].input) {
    read_resources(file, sections[SECTION_RESOURCE_SIZES],
                   sections[SECTION_RESOURCES]);
  }
  if (sections[SECTION_PROPERTIES].input)
    read_properties(file, sections[SECTION_PROPERTIES]);
  file->ops = sections[SECTION_OPS];
  return cursor_is_ok(&cursor) ? file : NULL;
}
