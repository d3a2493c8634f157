// The index has a row for each tensor, which says where in which shard its
// bytes are. That of a sliced tensor lists the slices, and each has a row too.

#include "plugins/formats/checkpoint/checkpoint.h"

#include <inttypes.h>
#include <stdlib.h>

#include "holm/sdk/dtypes.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/shape.h"
#include "holm/source.h"
#include "holm/strings.h"
#include "plugins/formats/checkpoint/crc32c.h"
#include "plugins/formats/checkpoint/prefix.h"
#include "plugins/formats/checkpoint/slices.h"
#include "plugins/formats/checkpoint/table.h"
#include "plugins/formats/graphdef/message/wire.h"
#include "plugins/lib/proto/fields.h"

// The fields of the row with an empty key, and those of any other.
enum { HEADER_NUM_SHARDS = 1, HEADER_IS_BIG_ENDIAN = 2 };
enum {
  ROW_DTYPE = 1,
  ROW_SHAPE = 2,
  ROW_SHARD = 3,
  ROW_OFFSET = 4,
  ROW_SIZE = 5,
  ROW_CHECKSUM = 6,
  ROW_SLICES = 7,
};

enum { MAX_RANK = 254, MAX_SHARDS = 99999 };

struct Checkpoint {
  HolmArena *arena;
  HolmContext *context;
  const HolmDtypes *dtypes;
  const char *prefix;
  const char *path;
  Rows rows;
  CheckpointEntries entries;
  int64_t num_shards;
  const HolmSource **shards;  // Each is opened when it is first needed.
};

// A tensor that is being read.
typedef struct Reading {
  Checkpoint *checkpoint;
  HolmArena *arena;
  const CheckpointEntry *entry;
  const char *name;  // In quotes.
} Reading;

static const char *quoted(const Checkpoint *checkpoint, HolmStr name) {
  return holm_attr_text(holm_attr_string(checkpoint->context, name));
}

static bool is_damaged(const Checkpoint *checkpoint, const char *how) {
  return holm_file_error(checkpoint->context, checkpoint->path,
                         "this checkpoint is damaged: %s", how);
}

static bool is_misdescribed(const Reading *reading, const char *how) {
  return is_damaged(
      reading->checkpoint,
      holm_arena_format(reading->arena, "%s %s", reading->name, how));
}

// ## The index

static bool read_shape(HolmArena *arena, HolmStr row, HolmShape *shape) {
  HOLM_LIST(int64_t) dims = {0};
  WIRE_FOR_EACH (dim, wire_bytes(row, ROW_SHAPE), SHAPE_DIM) {
    HOLM_PUSH(arena, &dims, wire_int(dim.bytes, DIM_SIZE));
    if (dims.data[dims.size - 1] < 0) return false;
  }
  *shape = (HolmShape){dims.data, dims.size, false};
  return dims.size <= MAX_RANK && holm_shape_num_elements(*shape) >= 0;
}

static void count_row(CheckpointEntry *entry, HolmStr row) {
  entry->num_bytes += (uint64_t)wire_int(row, ROW_SIZE);
  entry->digest =
      holm_hash_add(entry->digest, (uint64_t)wire_int(row, ROW_CHECKSUM));
}

// The row of one slice of a tensor, or NULL.
static const Row *find_slice(const Checkpoint *checkpoint, HolmArena *arena,
                             HolmStr name, HolmShape whole, HolmStr message,
                             Slice *slice) {
  HolmStr key;
  return slice_decode(arena, message, name, whole, slice, &key)
             ? table_find(checkpoint->rows, key)
             : NULL;
}

static bool add_entry(Checkpoint *checkpoint, Row row) {
  HolmArena *arena = checkpoint->arena;
  HolmShape shape;
  bool ok = read_shape(arena, row.value, &shape);
  CheckpointEntry entry = {.name = row.key};
  count_row(&entry, row.value);
  WIRE_FOR_EACH (field, row.value, ROW_SLICES) {
    Slice slice;
    const Row *part =
        ok ? find_slice(checkpoint, arena, row.key, shape, field.bytes, &slice)
           : NULL;
    if (part) count_row(&entry, part->value);
    ok = part != NULL;
  }
  if (!ok)
    return is_damaged(
        checkpoint,
        holm_arena_format(arena, "%s has an impossible shape, or lacks a slice",
                          quoted(checkpoint, row.key)));
  uint64_t dtype = (uint64_t)wire_int(row.value, ROW_DTYPE);
  if (dtype < HOLM_NUM_DTYPES && checkpoint->dtypes->plain[dtype])
    entry.type = holm_type_tensor(checkpoint->dtypes->plain[dtype], shape);
  HOLM_PUSH(arena, &checkpoint->entries, entry);
  return true;
}

static bool read_index(Checkpoint *checkpoint, HolmStr file) {
  const char *problem = table_read(checkpoint->arena, file, &checkpoint->rows);
  if (problem) return is_damaged(checkpoint, problem);
  const Row *header = table_find(checkpoint->rows, holm_str(""));
  checkpoint->num_shards =
      header ? wire_int(header->value, HEADER_NUM_SHARDS) : 0;
  if (!header || checkpoint->num_shards < 1 ||
      checkpoint->num_shards > MAX_SHARDS)
    return is_damaged(checkpoint, "it does not say how many shards it has");
  if (wire_int(header->value, HEADER_IS_BIG_ENDIAN))
    return holm_file_error(checkpoint->context, checkpoint->path,
                           "this checkpoint is from a big-endian machine");
  checkpoint->shards = HOLM_NEW(checkpoint->arena, const HolmSource *,
                                (size_t)checkpoint->num_shards);
  for (size_t i = 0; i < checkpoint->rows.size; i++) {
    // The key of a slice starts with a NUL, as that of the header does.
    Row row = checkpoint->rows.data[i];
    if (row.key.data[0] && !add_entry(checkpoint, row)) return false;
  }
  return true;
}

Checkpoint *checkpoint_open(HolmArena *arena, HolmContext *context,
                            const char *path) {
  Checkpoint *checkpoint = HOLM_NEW(arena, Checkpoint, 1);
  *checkpoint = (Checkpoint){.arena = arena,
                             .context = context,
                             .dtypes = holm_dtypes(context),
                             .prefix = prefix_find(arena, context, path)};
  if (!checkpoint->dtypes || !checkpoint->prefix) return NULL;
  checkpoint->path =
      holm_arena_format(arena, "%s" INDEX_SUFFIX, checkpoint->prefix);
  const HolmSource *index = prefix_open_file(context, checkpoint->path);
  return index && read_index(checkpoint, holm_source_bytes(index)) ? checkpoint
                                                                   : NULL;
}

const char *checkpoint_path(const Checkpoint *checkpoint) {
  return checkpoint->path;
}

CheckpointEntries checkpoint_entries(const Checkpoint *checkpoint) {
  return checkpoint->entries;
}

static int compare_with_entry(const void *name, const void *entry) {
  return holm_str_compare(*(const HolmStr *)name,
                          ((const CheckpointEntry *)entry)->name);
}

const CheckpointEntry *checkpoint_find(const Checkpoint *checkpoint,
                                       HolmStr name) {
  CheckpointEntries entries = checkpoint->entries;
  return entries.size ? bsearch(&name, entries.data, entries.size,
                                sizeof *entries.data, compare_with_entry)
                      : NULL;
}

bool checkpoint_can_read(const HolmType *type) {
  return type &&
         holm_element_kind(holm_type_element(type)) != HOLM_ELEMENT_OTHER;
}

// ## The shards

// Gives the bytes that `row` points to. Returns their shard, or NULL.
static const HolmSource *locate(const Reading *reading, HolmStr row,
                                HolmStr *bytes) {
  Checkpoint *checkpoint = reading->checkpoint;
  int64_t number = wire_int(row, ROW_SHARD);
  if (number < 0 || number >= checkpoint->num_shards) {
    is_misdescribed(reading, "is in a shard that does not exist");
    return NULL;
  }
  const HolmSource **shard = &checkpoint->shards[number];
  if (!*shard)
    *shard = prefix_open_file(
        checkpoint->context,
        holm_arena_format(reading->arena,
                          "%s" SHARD_INFIX "%05" PRId64 "-of-%05" PRId64,
                          checkpoint->prefix, number, checkpoint->num_shards));
  if (!*shard) return NULL;
  HolmStr file = holm_source_bytes(*shard);
  uint64_t offset = (uint64_t)wire_int(row, ROW_OFFSET);
  uint64_t size = (uint64_t)wire_int(row, ROW_SIZE);
  if (offset > file.size || size > file.size - offset) {
    holm_file_error(checkpoint->context, holm_source_name(*shard),
                    "this file ends before %s does; it is cut short, or "
                    "belongs to another checkpoint",
                    reading->name);
    return NULL;
  }
  *bytes = (HolmStr){file.data + offset, size};
  return *shard;
}

// Strings are their lengths, a checksum of those, and then their bytes. For
// the checksum of it all, each length counts as a word.
static bool decode_strings(HolmArena *arena, HolmStr bytes, HolmTensor *tensor,
                           uint32_t *crc) {
  if (tensor->count > bytes.size) return false;
  holm_tensor_allocate(arena, tensor);
  HolmStr lengths = bytes;
  for (size_t i = 0; i < tensor->count; i++) {
    uint64_t length = 0;
    if (!wire_take_varint(&bytes, &length)) return false;
    *crc = crc32c_extend(
        *crc,
        (HolmStr){(const char *)&length,
                  length > UINT32_MAX ? sizeof(uint64_t) : sizeof(uint32_t)});
  }
  *crc = crc32c_extend(*crc, bytes);
  holm_str_take(&bytes, sizeof(uint32_t));
  for (size_t i = 0; i < tensor->count; i++) {
    uint64_t length = 0;
    if (!wire_take_varint(&lengths, &length) || length > bytes.size)
      return false;
    holm_tensor_set_string(tensor, i, holm_str_take(&bytes, length));
  }
  return !bytes.size;
}

// Gives a view of what one row points to.
static bool read_row(const Reading *reading, HolmStr row, HolmShape shape,
                     HolmTensor *tensor) {
  HolmStr bytes;
  const HolmSource *shard = locate(reading, row, &bytes);
  if (!shard) return false;
  uint32_t crc = 0;
  bool fits = holm_tensor_describe(holm_type_element(reading->entry->type),
                                   shape, tensor);
  if (fits && tensor->kind == HOLM_ELEMENT_STRING) {
    fits = decode_strings(reading->arena, bytes, tensor, &crc);
  } else if (fits) {
    tensor->data = (char *)bytes.data;
    crc = crc32c_extend(0, bytes);
    fits = bytes.size % tensor->element_size == 0 &&
           bytes.size / tensor->element_size == tensor->count;
  }
  if (!fits)
    return is_misdescribed(reading, "does not have the size of its shape");
  return crc32c_mask(crc) == (uint32_t)wire_int(row, ROW_CHECKSUM) ||
         holm_file_error(reading->checkpoint->context, holm_source_name(shard),
                         "%s does not match its checksum; this file is "
                         "damaged, or belongs to another checkpoint",
                         reading->name);
}

static const HolmAttr *borrow(const HolmTensor *tensor) {
  if (tensor->kind == HOLM_ELEMENT_STRING || tensor->kind == HOLM_ELEMENT_BOOL)
    return holm_tensor_to_attr(tensor);
  return holm_attr_dense_borrowed(
      holm_type_tensor(tensor->element, tensor->shape),
      (HolmStr){tensor->data, holm_tensor_num_bytes(tensor)});
}

// ## Slices

typedef struct Piece {
  Slice slice;
  HolmTensor tensor;
} Piece;

typedef HOLM_LIST(Piece) Pieces;

// Adds a stored slice if it has any element of `wanted`, and counts those off.
static bool add_piece(const Reading *reading, HolmStr row, Slice slice,
                      Slice wanted, Pieces *pieces, int64_t *num_missing) {
  int64_t count = holm_shape_num_elements(
      slice_intersect(reading->arena, slice, wanted).shape);
  if (!count) return true;
  if (count > *num_missing)
    return is_misdescribed(reading, "has slices that overlap");
  *num_missing -= count;
  Piece piece = {.slice = slice};
  if (!read_row(reading, row, slice.shape, &piece.tensor)) return false;
  HOLM_PUSH(reading->arena, pieces, piece);
  return true;
}

static bool find_pieces(const Reading *reading, Slice wanted, Pieces *pieces) {
  const Checkpoint *checkpoint = reading->checkpoint;
  HolmStr name = reading->entry->name;
  HolmShape whole = holm_type_shape(reading->entry->type);
  HolmStr row = table_find(checkpoint->rows, name)->value;
  int64_t num_missing = holm_shape_num_elements(wanted.shape);
  if (!wire_count(row, ROW_SLICES))
    return add_piece(reading, row, slice_whole(reading->arena, whole), wanted,
                     pieces, &num_missing);
  WIRE_FOR_EACH (field, row, ROW_SLICES) {
    Slice slice;
    const Row *part = find_slice(checkpoint, reading->arena, name, whole,
                                 field.bytes, &slice);
    if (!add_piece(reading, part->value, slice, wanted, pieces, &num_missing))
      return false;
  }
  return !num_missing || is_misdescribed(reading, "lacks a slice");
}

static void release(const Reading *reading, const HolmTensor *tensor) {
  HolmStr bytes = {tensor->data, holm_tensor_num_bytes(tensor)};
  const HolmSource *shard =
      holm_source_mapping(reading->checkpoint->context, bytes);
  if (!shard) return;
  size_t begin = (size_t)(bytes.data - holm_source_bytes(shard).data);
  holm_source_release(shard, begin, begin + bytes.size);
}

static const HolmAttr *read_slice(const Reading *reading, Slice wanted) {
  Pieces pieces = {0};
  if (!find_pieces(reading, wanted, &pieces)) return NULL;
  if (pieces.size == 1 &&
      holm_shape_equal(pieces.data[0].slice.shape, wanted.shape))
    return borrow(&pieces.data[0].tensor);
  HolmTensor tensor;
  if (!holm_tensor_describe(holm_type_element(reading->entry->type),
                            wanted.shape, &tensor)) {
    is_misdescribed(reading, "has an impossible shape");
    return NULL;
  }
  holm_tensor_allocate(reading->arena, &tensor);
  uint8_t *is_filled = HOLM_NEW(reading->arena, uint8_t, tensor.count / 8 + 1);
  for (size_t i = 0; i < pieces.size; i++) {
    const Piece *piece = &pieces.data[i];
    if (!slice_copy(slice_intersect(reading->arena, piece->slice, wanted),
                    &tensor, wanted, &piece->tensor, piece->slice, is_filled)) {
      is_misdescribed(reading, "has slices that overlap");
      return NULL;
    }
    release(reading, &piece->tensor);
  }
  return holm_tensor_to_attr(&tensor);
}

static const HolmAttr *report_unknown(const Checkpoint *checkpoint,
                                      HolmStr name) {
  HolmSuggestion suggestion = {.typed = name};
  for (size_t i = 0; i < checkpoint->entries.size; i++)
    holm_suggestion_offer(&suggestion, checkpoint->entries.data[i].name);
  holm_file_error(
      checkpoint->context, checkpoint->path,
      "this checkpoint has no tensor %s, so it may be of another model%s",
      quoted(checkpoint, name),
      holm_suggestion_hint(checkpoint->arena, &suggestion, ""));
  return NULL;
}

const HolmAttr *checkpoint_read(Checkpoint *checkpoint, HolmStr name,
                                HolmStr slice) {
  const CheckpointEntry *entry = checkpoint_find(checkpoint, name);
  if (!entry) return report_unknown(checkpoint, name);
  if (!checkpoint_can_read(entry->type)) {
    holm_file_error(checkpoint->context, checkpoint->path,
                    "%s has elements that no constant can hold",
                    quoted(checkpoint, name));
    return NULL;
  }
  Reading reading = {checkpoint, holm_arena_create(), entry,
                     quoted(checkpoint, name)};
  HolmShape whole = holm_type_shape(entry->type);
  Slice wanted = slice_whole(reading.arena, whole);
  const HolmAttr *tensor = NULL;
  if (!slice.size || slice_parse(reading.arena, slice, whole, &wanted)) {
    tensor = read_slice(&reading, wanted);
  } else {
    holm_file_error(checkpoint->context, checkpoint->path,
                    "%s is a %s, so it has no slice %s", reading.name,
                    holm_type_text(entry->type), quoted(checkpoint, slice));
  }
  holm_arena_destroy(reading.arena);
  return tensor;
}
