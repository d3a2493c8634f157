// An operand is a position among the values of the regions around it, counted
// from the nearest isolated one. Each region tells beforehand how many it has.

#include "plugins/formats/bytecode/operations.h"

#include "plugins/formats/bytecode/entries.h"
#include "plugins/formats/bytecode/properties.h"

enum { MAX_DEPTH = 4096 };  // As in text.

// The parts that an op may have.
enum {
  HAS_ATTRS = 1 << 0,
  HAS_RESULTS = 1 << 1,
  HAS_OPERANDS = 1 << 2,
  HAS_SUCCESSORS = 1 << 3,
  HAS_REGIONS = 1 << 4,
  HAS_USE_ORDERS = 1 << 5,
  HAS_PROPERTIES = 1 << 6,
};

typedef HOLM_LIST(HolmBlock *) Blocks;

typedef struct Reader {
  File *file;
  // Of all open regions. One that is used but not yet defined is a stand-in.
  HolmValueList values;
  HolmBlock *stand_ins;
  uint64_t room;  // For values and blocks, each of which takes a byte.
  uint32_t depth;
  // The parts of the op that is being read.
  HolmTypeList types;
  HolmValueList operands;
  Blocks successors;
} Reader;

typedef struct Scope {
  size_t origin;  // The value that has the position 0.
  size_t next;    // The next that this region defines.
  Blocks blocks;
} Scope;

static size_t reserve(Reader *reader, const Cursor *cursor, uint64_t count) {
  if (count > reader->room)
    cursor_fail(cursor, "more is declared than the file can hold");
  if (!cursor_is_ok(cursor)) return 0;
  reader->room -= count;
  return count;
}

static void define(Reader *reader, const Cursor *cursor, Scope *scope,
                   HolmValue *value) {
  if (scope->next == reader->values.size) {
    cursor_fail(cursor, "a region has more values than it declares");
    return;
  }
  HolmValue **slot = &reader->values.data[scope->next++];
  if (*slot) holm_value_replace_uses(*slot, value);
  *slot = value;
}

static HolmValue *read_operand(Reader *reader, Cursor *cursor,
                               const Scope *scope) {
  uint64_t index = cursor_number(cursor);
  if (!cursor_check_index(cursor, index, reader->values.size - scope->origin,
                          "value"))
    return NULL;
  HolmValue **slot = &reader->values.data[scope->origin + index];
  if (!*slot) {
    *slot = holm_block_add_arg(reader->stand_ins,
                               holm_type_none(reader->file->context),
                               holm_loc_unknown());
  }
  return *slot;
}

// The order of a value's uses means nothing to Holm.
static void skip_use_orders(Cursor *cursor, size_t num_values) {
  for (size_t left = num_values > 1 ? cursor_count(cursor) : 1; left; left--) {
    if (num_values > 1) cursor_number(cursor);
    uint64_t size = cursor_flagged_number(cursor, &(bool){false});
    for (size = cursor_check_count(cursor, size); size; size--)
      cursor_number(cursor);
  }
}

static const HolmAttr *read_attrs(File *file, Cursor *cursor, uint8_t parts,
                                  OpName *name) {
  const HolmAttr *dict = parts & HAS_ATTRS ? entry_attr(file, cursor) : NULL;
  if (dict && holm_attr_kind(dict) != HOLM_ATTR_DICT)
    cursor_fail(cursor, "the attributes of an op are no dictionary");
  return parts & HAS_PROPERTIES ? properties_add(file, cursor, name, dict)
                                : dict;
}

static size_t count_if(bool is_present, Cursor *cursor) {
  return is_present ? cursor_count(cursor) : 0;
}

static void read_lists(Reader *reader, Cursor *cursor, const Scope *scope,
                       uint8_t parts) {
  File *file = reader->file;
  reader->types.size = reader->operands.size = reader->successors.size = 0;
  for (size_t left = count_if(parts & HAS_RESULTS, cursor); left; left--)
    HOLM_PUSH(file->arena, &reader->types, entry_type(file, cursor));
  for (size_t left = count_if(parts & HAS_OPERANDS, cursor); left; left--) {
    HOLM_PUSH(file->arena, &reader->operands,
              read_operand(reader, cursor, scope));
  }
  for (size_t left = count_if(parts & HAS_SUCCESSORS, cursor); left; left--) {
    uint64_t index = cursor_number(cursor);
    if (index < scope->blocks.size) {
      HOLM_PUSH(file->arena, &reader->successors, scope->blocks.data[index]);
    } else {
      cursor_fail(cursor, "a branch leads to no block of its region");
    }
  }
  if (parts & HAS_USE_ORDERS) skip_use_orders(cursor, reader->types.size);
}

static void read_region(Reader *reader, Cursor *cursor, HolmRegion *region,
                        size_t origin);

static void read_regions(Reader *reader, Cursor *cursor, const HolmOp *op,
                         size_t origin) {
  if (++reader->depth > MAX_DEPTH)
    cursor_fail(cursor, "regions nest more than %d deep", MAX_DEPTH);
  for (size_t i = 0; i < holm_op_num_regions(op) && cursor_is_ok(cursor); i++)
    read_region(reader, cursor, holm_op_region(op, i), origin);
  reader->depth--;
}

static void read_isolated_regions(Reader *reader, Cursor *cursor,
                                  const HolmOp *op) {
  if (reader->file->version < VERSION_REGION_SECTIONS) {
    read_regions(reader, cursor, op, reader->values.size);
    return;
  }
  uint8_t id;
  Cursor section = cursor_section(cursor, &id);
  if (id != SECTION_OPS) cursor_fail(&section, "regions are in section %d", id);
  read_regions(reader, &section, op, reader->values.size);
  cursor_expect_end(&section, "the section of an op's regions");
}

// Reads all of an op up to its regions. Returns NULL after an error.
static HolmOp *read_head(Reader *reader, Cursor *cursor, const Scope *scope,
                         bool *is_isolated) {
  enum { MAX_REGIONS = 1 << 20 };
  File *file = reader->file;
  uint64_t index = cursor_number(cursor);
  if (!cursor_check_index(cursor, index, file->op_names.size, "name of an op"))
    return NULL;
  OpName *name = &file->op_names.data[index];
  uint8_t parts = cursor_byte(cursor);
  HolmOpSpec spec = {.name = name->text, .loc = entry_loc(file, cursor)};
  spec.attrs = read_attrs(file, cursor, parts, name);
  read_lists(reader, cursor, scope, parts);
  spec.result_types = reader->types;
  spec.operands = reader->operands;
  spec.successors = reader->successors.data;
  spec.num_successors = reader->successors.size;
  if (parts & HAS_REGIONS) {
    spec.num_regions =
        reserve(reader, cursor, cursor_flagged_number(cursor, is_isolated));
  }
  if (spec.num_regions > MAX_REGIONS)
    cursor_fail(cursor, "an op has more than %d regions", MAX_REGIONS);
  if (!file_spend(file, cursor, strlen(name->text))) return NULL;
  HolmOp *op = holm_op_create(file->context, &spec);
  file->input.has_failed = !op;
  return op;
}

static void read_op(Reader *reader, Cursor *cursor, Scope *scope,
                    HolmBlock *block) {
  bool is_isolated = false;
  HolmOp *op = read_head(reader, cursor, scope, &is_isolated);
  if (!op) return;
  holm_block_append(block, op);
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    define(reader, cursor, scope, holm_op_result(op, i));
  if (is_isolated) {
    read_isolated_regions(reader, cursor, op);
  } else if (holm_op_num_regions(op)) {
    read_regions(reader, cursor, op, scope->origin);
  }
}

static void read_args(Reader *reader, Cursor *cursor, Scope *scope,
                      HolmBlock *block) {
  File *file = reader->file;
  size_t count = cursor_count(cursor);
  for (size_t i = 0; i < count; i++) {
    bool has_loc = true;
    uint64_t index = file->version < VERSION_OPTIONAL_LOCATIONS
                         ? cursor_number(cursor)
                         : cursor_flagged_number(cursor, &has_loc);
    const HolmType *type = entry_type_at(file, cursor, index);
    HolmLoc loc = has_loc ? entry_loc(file, cursor) : holm_loc_unknown();
    if (!type) return;
    define(reader, cursor, scope, holm_block_add_arg(block, type, loc));
  }
  if (file->version >= VERSION_USE_ORDERS && cursor_byte(cursor))
    skip_use_orders(cursor, count);
}

static void read_block(Reader *reader, Cursor *cursor, Scope *scope,
                       HolmBlock *block) {
  bool has_args;
  uint64_t num_ops = cursor_flagged_number(cursor, &has_args);
  if (has_args) read_args(reader, cursor, scope, block);
  for (; num_ops && cursor_is_ok(cursor); num_ops--)
    read_op(reader, cursor, scope, block);
}

static void read_region(Reader *reader, Cursor *cursor, HolmRegion *region,
                        size_t origin) {
  HolmArena *arena = reader->file->arena;
  size_t first = reader->values.size;
  Scope scope = {.origin = origin, .next = first};
  size_t num_blocks = reserve(reader, cursor, cursor_number(cursor));
  if (!num_blocks) return;
  for (size_t left = reserve(reader, cursor, cursor_number(cursor)); left;
       left--)
    HOLM_PUSH(arena, &reader->values, NULL);
  scope.blocks =
      (Blocks){HOLM_NEW(arena, HolmBlock *, num_blocks), num_blocks, 0};
  for (size_t i = 0; i < num_blocks; i++)
    scope.blocks.data[i] = holm_region_add_block(region);
  for (size_t i = 0; i < num_blocks; i++)
    read_block(reader, cursor, &scope, scope.blocks.data[i]);
  if (scope.next != reader->values.size)
    cursor_fail(cursor, "a region has fewer values than it declares");
  reader->values.size = first;
}

// An op cannot leave its block for none, so its content moves to a new module.
static HolmOp *unwrap(HolmOp *outer) {
  HolmOp *inner = holm_block_first(holm_op_body(outer, 0));
  if (!holm_op_is(inner, HOLM_MODULE) || holm_op_next(inner) ||
      holm_op_num_regions(inner) != 1)
    return outer;
  HolmOp *module = holm_op_create(holm_op_context(outer),
                                  &(HolmOpSpec){.name = HOLM_MODULE,
                                                .loc = holm_op_loc(inner),
                                                .attrs = holm_op_attrs(inner),
                                                .num_regions = 1});
  holm_region_take_blocks(holm_op_region(module, 0), holm_op_region(inner, 0));
  holm_op_erase(outer);
  return module;
}

HolmOp *operations_read(File *file) {
  HolmFileRange whole = {.file =
                             holm_str(holm_source_name(file->input.source))};
  HolmLoc loc = holm_loc_file(file->context, whole);
  HolmOp *module = holm_module_create(file->context, loc);
  HolmOp *holder = holm_module_create(file->context, loc);
  Reader reader = {.file = file,
                   .stand_ins = holm_op_body(holder, 0),
                   .room = file->ops.rest.size};
  read_block(&reader, &file->ops, &(Scope){0}, holm_op_body(module, 0));
  bool ok = cursor_expect_end(&file->ops, "the section of ops");
  if (!ok) holm_op_erase(module);
  holm_op_erase(holder);
  return ok ? unwrap(module) : NULL;
}
