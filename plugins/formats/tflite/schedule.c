// A plan is 32-bit words: a version, a subgraph that no reader looks at, a
// count, and an offset in the arena for each tensor of each subgraph in turn.

#include "plugins/formats/tflite/schedule.h"

#include <stdlib.h>

#include "holm/sdk/hash.h"
#include "plugins/formats/tflite/model.h"
#include "plugins/formats/tflite/ranking.h"
#include "plugins/formats/tflite/references.h"
#include "plugins/formats/tflite/tensors.h"

enum { COUNT_WORD = 2, HEADER_WORDS = 3, LEFT_TO_RUNTIME = -1 };

static const int TENSOR_LISTS[] = {OPERATOR_INPUTS, OPERATOR_OUTPUTS,
                                   OPERATOR_INTERMEDIATES};

// ## The fingerprint

static uint64_t hash_ints(uint64_t hash, const Record *record, int slot) {
  Ints ints = record_ints(record, slot);
  for (size_t i = 0; i < ints.size; i++)
    hash = holm_hash_add(hash, (uint64_t)ints.data[i]);
  return holm_hash_add(hash, ints.size);
}

static uint64_t hash_subgraph(uint64_t hash, const Record *subgraph) {
  Records tensors = record_children(subgraph, SUB_GRAPH_TENSORS);
  for (size_t i = 0; i < tensors.size; i++) {
    hash =
        holm_hash_add(hash, (uint64_t)record_int(tensors.data[i], TENSOR_TYPE));
    hash = hash_ints(hash, tensors.data[i], TENSOR_SHAPE);
  }
  Records operators = record_children(subgraph, SUB_GRAPH_OPERATORS);
  for (size_t i = 0; i < operators.size; i++) {
    for (size_t j = 0; j < HOLM_COUNT(TENSOR_LISTS); j++)
      hash = hash_ints(hash, operators.data[i], TENSOR_LISTS[j]);
  }
  return hash_ints(hash_ints(hash, subgraph, SUB_GRAPH_INPUTS), subgraph,
                   SUB_GRAPH_OUTPUTS);
}

int64_t schedule_fingerprint(Records subgraphs) {
  uint64_t hash = 0;
  for (size_t i = 0; i < subgraphs.size; i++)
    hash = hash_subgraph(hash, subgraphs.data[i]);
  return (int64_t)(hash >> 1);
}

// ## Lifetimes

// A tensor in the arena. Moments count from 1, at which the inputs are set.
typedef struct Tenant {
  int64_t birth;  // 0 if it is never live.
  int64_t death;  // The last moment at which it is.
  int64_t start;
  int64_t end;
  bool is_placed;
} Tenant;

static void note_live(Tenant *tenant, int64_t moment) {
  if (!tenant->birth || moment < tenant->birth) tenant->birth = moment;
  if (moment > tenant->death) tenant->death = moment;
}

static void note_all_live(Tenant *tenants, Ints indices, int64_t moment) {
  for (size_t i = 0; i < indices.size; i++) {
    if (indices.data[i] != NO_TENSOR)
      note_live(&tenants[indices.data[i]], moment);
  }
}

static void find_lifetimes(const Record *subgraph, Tenant *tenants) {
  Records operators = record_children(subgraph, SUB_GRAPH_OPERATORS);
  int64_t last = (int64_t)operators.size + 2;
  note_all_live(tenants, record_ints(subgraph, SUB_GRAPH_INPUTS), 1);
  note_all_live(tenants, record_ints(subgraph, SUB_GRAPH_OUTPUTS), last);
  for (size_t i = 0; i < operators.size; i++) {
    for (size_t j = 0; j < HOLM_COUNT(TENSOR_LISTS); j++)
      note_all_live(tenants, record_ints(operators.data[i], TENSOR_LISTS[j]),
                    (int64_t)i + 2);
  }
  Records tensors = record_children(subgraph, SUB_GRAPH_TENSORS);
  for (size_t i = 0; i < tensors.size; i++) {
    if (!record_int(tensors.data[i], TENSOR_IS_VARIABLE)) continue;
    note_live(&tenants[i], 1);
    note_live(&tenants[i], last);
  }
}

// At least the bytes that a tensor takes, or 0 if that is not known.
static int64_t size_of(const Record *tensor) {
  int64_t code = record_int(tensor, TENSOR_TYPE);
  int64_t size =
      tensor_packed_bits(code) ? 1 : (int64_t)tensor_element_size(code);
  Ints shape = record_ints(tensor, TENSOR_SHAPE);
  for (size_t i = 0; i < shape.size; i++) {
    size *= shape.data[i];
    if (size <= 0 || size > INT32_MAX) return 0;
  }
  return size;
}

// ## The arena

// Counts the starts and the ends of the placed tensors, in two Fenwick trees
// over all such offsets.
typedef struct Occupancy {
  HOLM_LIST(int64_t) offsets;
  int32_t *starts;
  int32_t *ends;
} Occupancy;

static int compare_offsets(const void *a, const void *b) {
  int64_t left = *(const int64_t *)a;
  int64_t right = *(const int64_t *)b;
  return (left > right) - (left < right);
}

// How many of the offsets are less than `offset`.
static size_t count_below(const Occupancy *occupancy, int64_t offset) {
  size_t low = 0;
  for (size_t high = occupancy->offsets.size; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (occupancy->offsets.data[middle] < offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static void tree_add(const Occupancy *occupancy, int32_t *tree, int64_t offset,
                     int32_t amount) {
  for (size_t i = count_below(occupancy, offset) + 1;
       i <= occupancy->offsets.size; i += i & -i)
    tree[i] += amount;
}

static int32_t tree_sum_below(const Occupancy *occupancy, const int32_t *tree,
                              int64_t offset) {
  int32_t sum = 0;
  for (size_t i = count_below(occupancy, offset); i; i -= i & -i)
    sum += tree[i];
  return sum;
}

static bool is_free(const Occupancy *occupancy, const Tenant *tenant) {
  return tree_sum_below(occupancy, occupancy->starts, tenant->end) ==
         tree_sum_below(occupancy, occupancy->ends, tenant->start + 1);
}

static void occupy(const Occupancy *occupancy, const Tenant *tenant,
                   int32_t amount) {
  tree_add(occupancy, occupancy->starts, tenant->start, amount);
  tree_add(occupancy, occupancy->ends, tenant->end, amount);
}

// Goes through time, and places each tensor whose bytes are free at its birth.
static void place(HolmArena *arena, Tenant *tenants, size_t count) {
  Occupancy occupancy = {0};
  Ranking events = {0};
  for (Tenant *tenant = tenants; tenant < tenants + count; tenant++) {
    if (!tenant->birth || tenant->start < 0 || tenant->start == tenant->end)
      continue;
    HOLM_PUSH(arena, &occupancy.offsets, tenant->start);
    HOLM_PUSH(arena, &occupancy.offsets, tenant->end);
    ranking_add(arena, &events, 2 * tenant->birth, tenant);
    ranking_add(arena, &events, 2 * tenant->death + 1, tenant);
  }
  if (!events.size) return;
  qsort(occupancy.offsets.data, occupancy.offsets.size, sizeof(int64_t),
        compare_offsets);
  occupancy.starts = HOLM_NEW(arena, int32_t, occupancy.offsets.size + 1);
  occupancy.ends = HOLM_NEW(arena, int32_t, occupancy.offsets.size + 1);
  ranking_sort(events);
  for (size_t i = 0; i < events.size; i++) {
    Tenant *tenant = events.data[i].item;
    bool is_birth = events.data[i].rank % 2 == 0;
    if (is_birth) tenant->is_placed = is_free(&occupancy, tenant);
    if (tenant->is_placed) occupy(&occupancy, tenant, is_birth ? 1 : -1);
  }
}

// ## The plan

static int32_t word_at(Cell plan, size_t index) {
  int32_t word = LEFT_TO_RUNTIME;
  if (!plan.period && index < (size_t)plan.number / sizeof word)
    memcpy(&word, (const char *)plan.data + index * sizeof word, sizeof word);
  return word;
}

static bool has_opaque_opcode(const Record *root) {
  Records opcodes = record_children(root, MODEL_OPERATOR_CODES);
  for (size_t i = 0; i < opcodes.size; i++) {
    if (opcode_is_opaque(opcodes.data[i])) return true;
  }
  return false;
}

// The other subgraphs run in the midst of the first, and may have new indices,
// so their tensors are left to the runtime.
bool schedule_mend_plan(HolmArena *arena, const HolmOp *module,
                        const Record *root, Cell *plan) {
  Records subgraphs = record_children(root, MODEL_SUBGRAPHS);
  const Record *first = record_child_at(root, MODEL_SUBGRAPHS, 0);
  Records tensors = record_children(first, SUB_GRAPH_TENSORS);
  Tenant *tenants = HOLM_NEW(arena, Tenant, tensors.size);
  for (size_t i = 0; i < tensors.size; i++) {
    tenants[i].start = word_at(*plan, HEADER_WORDS + i);
    tenants[i].end = tenants[i].start + size_of(tensors.data[i]);
  }
  find_lifetimes(first, tenants);
  place(arena, tenants, tensors.size);

  size_t count = 0;
  for (size_t i = 0; i < subgraphs.size; i++)
    count += record_count(subgraphs.data[i], SUB_GRAPH_TENSORS);
  int32_t *words = HOLM_NEW(arena, int32_t, HEADER_WORDS + count);
  for (size_t i = 0; i < COUNT_WORD; i++) words[i] = word_at(*plan, i);
  words[COUNT_WORD] = (int32_t)count;
  bool is_any_moved = subgraphs.size > 1;
  for (size_t i = 0; i < count; i++) {
    const Tenant *tenant = i < tensors.size ? &tenants[i] : &(Tenant){0};
    words[HEADER_WORDS + i] =
        tenant->is_placed ? (int32_t)tenant->start : LEFT_TO_RUNTIME;
    is_any_moved |= tenant->birth && tenant->start >= 0 && !tenant->is_placed;
  }
  *plan = cell_of(words, (HEADER_WORDS + count) * sizeof *words);
  return !is_any_moved || !has_opaque_opcode(root) ||
         holm_op_error(module, "has changed so that its " METADATA_MEMORY_PLAN
                               " no longer holds, and it has a custom operator "
                               "that may rely on the offsets there");
}
