#include "holm/sdk/strided_slice.h"

// Each mask has a bit for each entry of the vectors.
enum { MAX_ENTRIES = 32 };

// One entry of the vectors, with its bits.
typedef struct Entry {
  int64_t begin;
  int64_t end;
  int64_t stride;
  bool is_open[2];  // At its beginning, and at its end.
  bool is_ellipsis;
  bool is_new_axis;
  bool shrinks;
} Entry;

static int64_t element(HolmInference *in, size_t operand, size_t index) {
  HolmInts ints = holm_infer_ints(in, operand);
  return index < ints.size ? ints.data[index] : HOLM_DYNAMIC;
}

static bool bit(HolmInference *in, const char *mask, size_t index) {
  return (uint64_t)holm_infer_int(in, mask) >> index & 1;
}

static Entry entry_at(HolmInference *in, size_t index) {
  bool is_ellipsis = bit(in, "ellipsis_mask", index);
  return (Entry){element(in, 1, index),
                 element(in, 2, index),
                 element(in, 3, index),
                 {bit(in, "begin_mask", index), bit(in, "end_mask", index)},
                 is_ellipsis,
                 !is_ellipsis && bit(in, "new_axis_mask", index),
                 bit(in, "shrink_axis_mask", index)};
}

static HolmSliceRange one_element(HolmInference *in, Entry entry,
                                  int64_t size) {
  int64_t place =
      entry.begin < 0 ? holm_size_add(entry.begin, size) : entry.begin;
  if (holm_is_known(entry.stride) && entry.stride < 0)
    holm_infer_fail(in, "needs a positive stride where it takes one element");
  if (holm_is_known(place) && holm_is_known(size) &&
      (place < 0 || place >= size))
    holm_infer_fail(in, "takes element %lld of %lld", (long long)entry.begin,
                    (long long)size);
  return (HolmSliceRange){place, 1, 1};
}

// The place of one end, cut to those that a walk in its direction can have.
static int64_t place_of(Entry entry, bool is_end, int64_t size) {
  int64_t lowest = entry.stride > 0 ? 0 : -1;
  int64_t highest = size + lowest;
  if (entry.is_open[is_end])
    return (entry.stride > 0) == is_end ? highest : lowest;
  int64_t place = is_end ? entry.end : entry.begin;
  if (!holm_is_known(place)) return place;
  if (place < 0) place += size;
  return place < lowest ? lowest : (place < highest ? place : highest);
}

static HolmSliceRange range_of(HolmInference *in, Entry entry, int64_t size) {
  if (!entry.stride) holm_infer_fail(in, "is given a stride of 0");
  if (entry.shrinks) return one_element(in, entry, size);
  if (!entry.stride || !holm_is_known(entry.stride) || !holm_is_known(size))
    return (HolmSliceRange){HOLM_DYNAMIC, entry.stride, HOLM_DYNAMIC};
  int64_t begin = place_of(entry, false, size);
  int64_t end = place_of(entry, true, size);
  int64_t span =
      entry.stride > 0 ? holm_size_sub(end, begin) : holm_size_sub(begin, end);
  int64_t count = holm_size_add(
      holm_size_div(holm_size_sub(span, 1),
                    entry.stride > 0 ? entry.stride : -entry.stride),
      1);
  return (HolmSliceRange){begin, entry.stride,
                          holm_is_known(count) && count < 0 ? 0 : count};
}

static int64_t count_entries(HolmInference *in) {
  int64_t count = HOLM_DYNAMIC;
  for (size_t i = 1; i <= 3; i++)
    count =
        holm_infer_same_size(in, count, holm_infer_ranked(in, i, 1).dims[0]);
  if (count > MAX_ENTRIES)
    holm_infer_fail(in, "is given more than %d ranges", MAX_ENTRIES);
  uint64_t ellipses = (uint64_t)holm_infer_int(in, "ellipsis_mask");
  if (ellipses & (ellipses - 1))
    holm_infer_fail(in, "has more than one ellipsis");
  return count;
}

HolmStridedSlice holm_strided_slice(HolmInference *in, HolmShape input) {
  HolmStridedSlice unknown = {HOLM_UNRANKED, NULL};
  int64_t count = count_entries(in);
  if (in->problem || !holm_is_known(count) || input.is_unranked) return unknown;
  // One more ellipsis takes what the entries leave.
  Entry entries[MAX_ENTRIES + 1];
  size_t num_named = 0;
  for (size_t i = 0; i < (size_t)count; i++) {
    entries[i] = entry_at(in, i);
    num_named += !entries[i].is_ellipsis && !entries[i].is_new_axis;
  }
  entries[count] = (Entry){.is_ellipsis = true};
  if (num_named > input.rank) {
    holm_infer_fail(in, "is given %zu ranges for a tensor of rank %zu",
                    num_named, input.rank);
    return unknown;
  }

  HolmSliceRange *ranges = HOLM_NEW(in->arena, HolmSliceRange, input.rank);
  int64_t *dims = HOLM_NEW(in->arena, int64_t, input.rank + (size_t)count);
  size_t rank = 0;
  size_t axis = 0;
  size_t num_whole = input.rank - num_named;
  for (size_t i = 0; i <= (size_t)count; i++) {
    if (entries[i].is_new_axis) {
      dims[rank++] = 1;
    } else if (entries[i].is_ellipsis) {
      for (; num_whole; num_whole--, axis++)
        ranges[axis] = (HolmSliceRange){0, 1, dims[rank++] = input.dims[axis]};
    } else {
      ranges[axis] = range_of(in, entries[i], input.dims[axis]);
      if (!entries[i].shrinks) dims[rank++] = ranges[axis].count;
      axis++;
    }
  }
  return in->problem ? unknown
                     : (HolmStridedSlice){{dims, rank, false}, ranges};
}
