#include "plugins/formats/checkpoint/slices.h"

#include "holm/sdk/shape.h"
#include "holm/sdk/text_buffer.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/wire.h"

// The fields of a slice, and of each of its extents.
enum { SLICE_EXTENT = 1, EXTENT_START = 1, EXTENT_LENGTH = 2 };

// The length of an extent that is all of its dimension.
enum { FULL_LENGTH = -1 };

Slice slice_whole(HolmArena *arena, HolmShape whole) {
  return (Slice){HOLM_NEW(arena, int64_t, whole.rank), whole};
}

// Narrows `*size` to `length`, if that many from `start` on fit it.
static bool narrow(int64_t start, int64_t length, int64_t *size) {
  if (length == FULL_LENGTH) return !start;
  if (start < 0 || length < 0 || start > *size || length > *size - start)
    return false;
  *size = length;
  return true;
}

bool slice_parse(HolmArena *arena, HolmStr text, HolmShape whole,
                 Slice *slice) {
  int64_t *start = HOLM_NEW(arena, int64_t, whole.rank), *dims;
  *slice = (Slice){start, holm_shape_copy(arena, whole, &dims)};
  for (size_t i = 0; i < whole.rank; i++) {
    int64_t size;
    if (!holm_str_to_int(holm_str_take_until(&text, ' '), &size) ||
        size != dims[i])
      return false;
  }
  for (size_t i = 0; i < whole.rank; i++) {
    HolmStr extent = holm_str_take_until(&text, ':');
    int64_t length;
    if (!holm_str_is(extent, "-") &&
        !(holm_str_to_int(holm_str_take_until(&extent, ','), &start[i]) &&
          holm_str_to_int(extent, &length) &&
          narrow(start[i], length, &dims[i])))
      return false;
  }
  return !text.size;
}

// A number of n bytes starts with n ones, or n zeros if it is negative, so that
// keys sort as their numbers do.
static void add_number(HolmTextBuffer *key, int64_t number) {
  uint64_t magnitude = number < 0 ? ~(uint64_t)number : (uint64_t)number;
  int size = 1;
  while (size < 10 && magnitude >> (7 * size - 1)) size++;
  unsigned mark = 0xffffU << (16 - size);
  for (int i = 0; i < size; i++) {
    int shift = 8 * (size - 1 - i);
    unsigned byte = shift < 64 ? (unsigned)(magnitude >> shift) : 0;
    if (i < 2) byte |= mark >> (8 - 8 * i) & 0xff;
    holm_text_add_char(key, (char)(number < 0 ? byte ^ 0xff : byte));
  }
}

static void add_name_and_rank(HolmTextBuffer *key, HolmStr name, size_t rank) {
  holm_text_add_char(key, 0);
  for (size_t i = 0; i < name.size; i++) {
    holm_text_add_char(key, name.data[i]);
    if (!name.data[i] || name.data[i] == '\xff')
      holm_text_add_char(key, (char)~name.data[i]);
  }
  holm_text_add_bytes(key, (HolmStr){"\0\1", 2});
  holm_text_add_char(key, (char)(rank > 0));
  if (rank) holm_text_add_char(key, (char)rank);
}

bool slice_decode(HolmArena *arena, HolmStr message, HolmStr name,
                  HolmShape whole, Slice *slice, HolmStr *key) {
  if (wire_count(message, SLICE_EXTENT) != whole.rank) return false;
  int64_t *start = HOLM_NEW(arena, int64_t, whole.rank), *dims;
  *slice = (Slice){start, holm_shape_copy(arena, whole, &dims)};
  HolmTextBuffer text = {.arena = arena};
  add_name_and_rank(&text, name, whole.rank);
  WIRE_FOR_EACH (extent, message, SLICE_EXTENT) {
    WireField given = wire_find(extent.bytes, EXTENT_LENGTH);
    int64_t length = given.number ? (int64_t)given.value : FULL_LENGTH;
    *start = wire_int(extent.bytes, EXTENT_START);
    add_number(&text, *start);
    add_number(&text, length);
    if (!narrow(*start++, length, dims++)) return false;
  }
  *key = holm_text_view(&text);
  return true;
}

Slice slice_intersect(HolmArena *arena, Slice a, Slice b) {
  int64_t *start = HOLM_NEW(arena, int64_t, a.shape.rank), *dims;
  Slice part = {start, holm_shape_create(arena, a.shape.rank, &dims)};
  for (size_t i = 0; i < a.shape.rank; i++) {
    int64_t a_end = a.start[i] + a.shape.dims[i];
    int64_t b_end = b.start[i] + b.shape.dims[i];
    int64_t end = a_end < b_end ? a_end : b_end;
    start[i] = a.start[i] > b.start[i] ? a.start[i] : b.start[i];
    dims[i] = end > start[i] ? end - start[i] : 0;
  }
  return part;
}

// Where the element at `index` of `part` is in a slice around it.
static size_t position_in(Slice outer, Slice part, size_t index) {
  size_t position = 0, stride = 1;
  for (size_t i = part.shape.rank; i--;) {
    size_t size = (size_t)part.shape.dims[i];
    position +=
        (index % size + (size_t)(part.start[i] - outer.start[i])) * stride;
    index /= size;
    stride *= (size_t)outer.shape.dims[i];
  }
  return position;
}

bool slice_copy(Slice part, HolmTensor *to, Slice to_slice,
                const HolmTensor *from, Slice from_slice, uint8_t *is_filled) {
  size_t count = (size_t)holm_shape_num_elements(part.shape);
  size_t run = part.shape.rank ? (size_t)holm_shape_dim(part.shape, -1) : 1;
  for (size_t index = 0; index < count; index += run) {
    size_t start = position_in(to_slice, part, index);
    for (size_t at = start; at < start + run; at++) {
      if (is_filled[at / 8] >> at % 8 & 1) return false;
      is_filled[at / 8] |= (uint8_t)(1 << at % 8);
    }
    holm_tensor_copy(to, start, from, position_in(from_slice, part, index),
                     run);
  }
  return true;
}
