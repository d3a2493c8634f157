// All locations are in one list, where each follows those that it is made of.

#include "plugins/formats/tflite/locations.h"

#include "plugins/formats/tflite/encode.h"

// Locations share their parts, so these bound what it takes to print one.
enum { MAX_DEPTH = 512, MAX_PARTS = 1 << 16 };

enum {
  SUBGRAPHS = CONVERSION_DEBUG_METADATA_SUBGRAPHS_DEBUG_METADATA,
  ATTRIBUTES = CONVERSION_DEBUG_METADATA_ATTRIBUTES,
  OPERATORS = SUBGRAPH_DEBUG_METADATA_OPERATORS_DEBUG_METADATA,
  INDICES = OPERATOR_DEBUG_METADATA_ATTRIBUTE_METADATA_INDEXES,
};

// ## Reading

typedef struct Extent {
  uint32_t depth;
  uint32_t num_parts;
} Extent;

// The indices of the locations that one is made of.
static Ints parts_of(HolmArena *arena, const Record *loc) {
  Ints parts = {0};
  if (record_is(loc, TABLE_FUSED_LOC))
    return record_ints(loc, FUSED_LOC_LOCATION_INDEXES);
  if (record_is(loc, TABLE_NAME_LOC)) {
    HOLM_PUSH(arena, &parts, (int32_t)record_int(loc, NAME_LOC_CHILD_INDEX));
  } else if (record_is(loc, TABLE_CALL_SITE_LOC)) {
    HOLM_PUSH(arena, &parts,
              (int32_t)record_int(loc, CALL_SITE_LOC_CALLEE_INDEX));
    HOLM_PUSH(arena, &parts,
              (int32_t)record_int(loc, CALL_SITE_LOC_CALLER_INDEX));
  }
  return parts;
}

static HolmLoc make_loc(HolmContext *context, const Record *loc,
                        const HolmLoc *parts, size_t count) {
  if (record_is(loc, TABLE_FUSED_LOC))
    return holm_loc_fused(context, parts, count,
                          holm_attr_string(context, holm_str("")));
  if (record_is(loc, TABLE_NAME_LOC))
    return holm_loc_named(context, record_bytes(loc, NAME_LOC_NAME), parts[0]);
  if (record_is(loc, TABLE_CALL_SITE_LOC))
    return holm_loc_call_site(context, parts[0], parts[1]);
  if (!record_is(loc, TABLE_FILE_LINE_COL_LOC)) return holm_loc_unknown();
  uint32_t line = (uint32_t)record_int(loc, FILE_LINE_COL_LOC_LINE);
  uint32_t column = (uint32_t)record_int(loc, FILE_LINE_COL_LOC_COLUMN);
  return holm_loc_file(
      context, (HolmFileRange){record_bytes(loc, FILE_LINE_COL_LOC_FILENAME),
                               line, column, line, column});
}

static bool read_loc(const Input *input, const Record *loc, size_t index,
                     HolmLoc *locs, Extent *extents) {
  Ints indices = parts_of(input->arena, loc);
  HolmLoc *parts = HOLM_NEW(input->arena, HolmLoc, indices.size);
  Extent *extent = &extents[index];
  for (size_t i = 0; i < indices.size; i++) {
    uint32_t part = (uint32_t)indices.data[i];
    if (part >= index)
      return INPUT_ERROR(input,
                         "location %zu in debug_metadata is made of one that "
                         "does not precede it",
                         index);
    parts[i] = locs[part];
    extent->num_parts += extents[part].num_parts + 1;
    if (extent->depth <= extents[part].depth)
      extent->depth = extents[part].depth + 1;
    if (extent->depth > MAX_DEPTH || extent->num_parts > MAX_PARTS) {
      return INPUT_ERROR(
          input,
          "location %zu in debug_metadata has over %d levels or %d parts",
          index, MAX_DEPTH, MAX_PARTS);
    }
  }
  locs[index] = make_loc(input->context, loc, parts, indices.size);
  return true;
}

bool locations_decode(const Input *input, HolmStr bytes,
                      LocationReader *reader) {
  // The copy is aligned.
  bytes.data = holm_arena_copy(input->arena, bytes);
  size_t end = 0;
  const Record *root =
      decode_root(input, bytes, TABLE_DEBUG_METADATA, "debug_metadata", &end);
  Records tables = record_children(root, DEBUG_METADATA_DEBUG_METADATA);
  if (!tables.size) return root != NULL;
  Records attributes = record_children(tables.data[0], ATTRIBUTES);
  *reader = (LocationReader){tables.data[0],
                             HOLM_NEW(input->arena, HolmLoc, attributes.size)};
  Extent *extents = HOLM_NEW(input->arena, Extent, attributes.size);
  for (size_t i = 0; i < attributes.size; i++) {
    if (record_is(attributes.data[i], TABLE_LOCATION) &&
        !read_loc(input, record_child(attributes.data[i], LOCATION_LOCATION), i,
                  reader->locs, extents))
      return false;
  }
  return true;
}

// NULL if the index is out of range, as -1 is.
static const Record *child_at(const Record *record, int slot, int64_t index) {
  return (uint64_t)index < record_count(record, slot)
             ? record_child_at(record, slot, index)
             : NULL;
}

void locations_find(const LocationReader *reader, const Record *subgraph,
                    const Record *op, HolmLoc *loc) {
  const Record *operators =
      child_at(reader->table, SUBGRAPHS,
               record_int(subgraph, SUB_GRAPH_DEBUG_METADATA_INDEX));
  Ints indices =
      record_ints(child_at(operators, OPERATORS,
                           record_int(op, OPERATOR_DEBUG_METADATA_INDEX)),
                  INDICES);
  // An operator has at most its location and a dictionary.
  for (size_t i = 0; i < indices.size && i < 2; i++) {
    if (record_is(child_at(reader->table, ATTRIBUTES, indices.data[i]),
                  TABLE_LOCATION))
      *loc = reader->locs[indices.data[i]];
  }
}

// ## Writing

struct LocationWriter {
  HolmContext *context;
  HolmArena *arena;
  HolmMap *numbers;  // Of each location, its index plus one.
  Records attributes;
  Records subgraphs;
  Records operators;
  Parts plan;
};

LocationWriter *locations_create_writer(HolmContext *context,
                                        HolmArena *arena) {
  LocationWriter *writer = HOLM_NEW(arena, LocationWriter, 1);
  *writer = (LocationWriter){context, arena, .numbers = holm_map_create(arena)};
  return writer;
}

static const void *key_of(HolmLoc loc) {
  return (const void *)(uintptr_t)~loc.bits;
}

// -1 until it is added.
static int32_t index_of(const LocationWriter *writer, HolmLoc loc) {
  return (int32_t)(uintptr_t)holm_map_get(writer->numbers, key_of(loc)) - 1;
}

static Record *record_of_loc(const LocationWriter *writer, HolmLoc loc) {
  static const int TABLES[] = {[HOLM_LOC_UNKNOWN] = TABLE_UNKNOWN_LOC,
                               [HOLM_LOC_FILE] = TABLE_FILE_LINE_COL_LOC,
                               [HOLM_LOC_NAME] = TABLE_NAME_LOC,
                               [HOLM_LOC_CALL_SITE] = TABLE_CALL_SITE_LOC,
                               [HOLM_LOC_FUSED] = TABLE_FUSED_LOC};
  HolmLocKind kind = holm_loc_kind(loc);
  Record *record = record_of(writer->arena, TABLES[kind]);
  size_t count = holm_loc_num_children(loc);
  int32_t *parts = HOLM_NEW(writer->arena, int32_t, count);
  for (size_t i = 0; i < count; i++)
    parts[i] = index_of(writer, holm_loc_child(loc, i));
  if (kind == HOLM_LOC_FILE) {
    HolmFileRange range = holm_loc_range(writer->context, loc);
    record_set_bytes(record, FILE_LINE_COL_LOC_FILENAME, range.file);
    record_set_int(record, FILE_LINE_COL_LOC_LINE, range.line);
    record_set_int(record, FILE_LINE_COL_LOC_COLUMN, range.column);
  } else if (kind == HOLM_LOC_NAME) {
    record_set_bytes(record, NAME_LOC_NAME, holm_loc_label(loc));
    record_set_int(record, NAME_LOC_CHILD_INDEX, parts[0]);
  } else if (kind == HOLM_LOC_CALL_SITE) {
    record_set_int(record, CALL_SITE_LOC_CALLEE_INDEX, parts[0]);
    record_set_int(record, CALL_SITE_LOC_CALLER_INDEX, parts[1]);
  } else if (kind == HOLM_LOC_FUSED) {
    record->cells[FUSED_LOC_LOCATION_INDEXES] = cell_of(parts, count);
  }
  return record;
}

static size_t append(LocationWriter *writer, Records *list, Record *record) {
  HOLM_PUSH(writer->arena, &writer->plan, (Part){record, WHOLE_RECORD});
  HOLM_PUSH(writer->arena, list, record);
  return list->size - 1;
}

typedef struct Visit {
  HolmLoc loc;
  size_t next_child;
} Visit;

static void add_with_parts(LocationWriter *writer, HolmLoc root) {
  HOLM_LIST(Visit) stack = {0};
  if (index_of(writer, root) < 0)
    HOLM_PUSH(writer->arena, &stack, (Visit){root, 0});
  while (stack.size) {
    Visit *visit = &stack.data[stack.size - 1];
    if (visit->next_child < holm_loc_num_children(visit->loc)) {
      HolmLoc child = holm_loc_child(visit->loc, visit->next_child++);
      if (index_of(writer, child) < 0)
        HOLM_PUSH(writer->arena, &stack, (Visit){child, 0});
      continue;
    }
    Record *attribute = record_of(writer->arena, TABLE_LOCATION);
    record_set_child(attribute, LOCATION_LOCATION,
                     record_of_loc(writer, visit->loc));
    holm_map_set(writer->numbers, key_of(visit->loc),
                 (void *)(append(writer, &writer->attributes, attribute) + 1));
    stack.size--;
  }
}

size_t locations_add(LocationWriter *writer, HolmLoc loc) {
  add_with_parts(writer, loc);
  int32_t *index = HOLM_NEW(writer->arena, int32_t, 1);
  *index = index_of(writer, loc);
  Record *record = record_of(writer->arena, TABLE_OPERATOR_DEBUG_METADATA);
  record->cells[INDICES] = cell_of(index, 1);
  return append(writer, &writer->operators, record);
}

size_t locations_end_subgraph(LocationWriter *writer) {
  Record *record = record_of(writer->arena, TABLE_SUBGRAPH_DEBUG_METADATA);
  RECORD_SET_LIST(record, OPERATORS, writer->operators);
  writer->operators = (Records){0};
  return append(writer, &writer->subgraphs, record);
}

// Sets a vector of a union, and the vector of its tags.
static void set_union_vector(HolmArena *arena, Record *record, int slot,
                             Records items) {
  uint8_t *tags = HOLM_NEW(arena, uint8_t, items.size);
  for (size_t i = 0; i < items.size; i++)
    tags[i] = field_tag_of(&record->def->fields[slot], items.data[i]->def);
  record->cells[slot - 1] = cell_of(tags, items.size);
  RECORD_SET_LIST(record, slot, items);
}

HolmStr locations_encode(LocationWriter *writer) {
  Record *table = record_of(writer->arena, TABLE_CONVERSION_DEBUG_METADATA);
  RECORD_SET_LIST(table, SUBGRAPHS, writer->subgraphs);
  set_union_vector(writer->arena, table, ATTRIBUTES, writer->attributes);
  Record *root = record_of(writer->arena, TABLE_DEBUG_METADATA);
  set_union_vector(writer->arena, root, DEBUG_METADATA_DEBUG_METADATA,
                   (Records){&table, 1, 0});
  return encode_to_memory(writer->arena, root, writer->plan);
}
