#include "plugins/formats/graphdef/export/hashes.h"

#include "holm/dialects/tf.h"

enum { WORD = sizeof(uint64_t), MIN_SLOTS = 8 };

static uint64_t load(const char *bytes, size_t size) {
  uint64_t word = 0;
  memcpy(&word, bytes, size);
  return word;
}

static uint64_t rotate_right(uint64_t word, int bits) {
  return word >> bits | word << (64 - bits);
}

static uint64_t fold(uint64_t word) { return word ^ word >> 47; }

// FarmHash's Fingerprint64, which this is for 4 to 16 bytes.
static uint64_t fingerprint(HolmStr bytes) {
  const uint64_t prime = UINT64_C(0x9ae16a3b2f90404f);
  uint64_t factor = prime + 2 * bytes.size;
  size_t width = bytes.size < WORD ? WORD / 2 : WORD;
  uint64_t head = load(bytes.data, width);
  uint64_t tail = load(bytes.data + bytes.size - width, width);
  uint64_t first = bytes.size + (head << 3);
  uint64_t second = tail;
  if (width == WORD) {
    first = rotate_right(tail, 37) * factor + head + prime;
    second = (rotate_right(head + prime, 25) + tail) * factor;
  }
  return fold((second ^ fold((first ^ second) * factor)) * factor) * factor;
}

// It is the fingerprint of a graph that has nothing but the versions.
const char *hashes_joint(HolmArena *arena, HolmStr versions) {
  HolmWireWriter graph = {.arena = arena};
  holm_wire_put_bytes(&graph, GRAPH_LIBRARY, holm_str(""));
  holm_wire_put_bytes(&graph, GRAPH_VERSIONS, versions);
  return holm_arena_format(arena, "_%d_",
                           (int32_t)fingerprint(holm_wire_written(&graph)));
}

// MurmurHash64A, with TensorFlow's seed.
static uint64_t murmur(HolmStr bytes) {
  const uint64_t factor = UINT64_C(0xc6a4a7935bd1e995);
  uint64_t hash = UINT64_C(0xdecafcaffe) ^ bytes.size * factor;
  for (; bytes.size >= WORD; bytes = text_after(bytes, WORD))
    hash = (hash ^ fold(load(bytes.data, WORD) * factor) * factor) * factor;
  if (bytes.size) hash = (hash ^ load(bytes.data, bytes.size)) * factor;
  return fold(fold(hash) * factor);
}

// A table has a power of two of slots, and grows when four fifths are taken.
static size_t slots_for(size_t count) {
  size_t slots = MIN_SLOTS;
  while (5 * count >= 4 * slots) slots *= 2;
  return slots;
}

static void insert(Functions table, Function *function) {
  size_t mask = table.size - 1;
  size_t at = (murmur(function->name) >> 8) & mask;
  for (size_t step = 1; table.data[at]; step++) at = (at + step) & mask;
  table.data[at] = function;
}

// `from` may have empty slots, here and below.
static Functions copy(HolmArena *arena, Functions from, size_t slots) {
  Functions table = {HOLM_NEW(arena, Function *, slots), slots, slots};
  for (size_t i = 0; i < from.size; i++) {
    if (from.data[i]) insert(table, from.data[i]);
  }
  return table;
}

static Functions insert_each(HolmArena *arena, Functions from) {
  Functions table = copy(arena, (Functions){0}, MIN_SLOTS);
  size_t count = 0;
  for (size_t i = 0; i < from.size; i++) {
    if (!from.data[i]) continue;
    if (count >= 4 * table.size / 5)
      table = copy(arena, table, slots_for(count + 1));
    insert(table, from.data[i]);
    count++;
  }
  return table;
}

typedef struct Visit {
  Function *function;
  size_t next;  // The step to look at. The gradient comes after the last.
} Visit;

static const HolmAttr *next_reference(Visit *visit) {
  const Function *function = visit->function;
  size_t at = visit->next++;
  if (at == function->steps.size)
    return holm_op_attr(function->op, TF_GRADIENT);
  const HolmOp *op = function->steps.data[at].op;
  return holm_op_is(op, HOLM_TF_LEGACY_CALL) ? holm_op_attr(op, "f") : NULL;
}

Functions hashes_callees_first(const Exporter *exporter, Functions library) {
  HolmArena *arena = exporter->arena;
  HolmMap *entered = holm_map_create(arena);
  HOLM_LIST(Visit) path = {0};
  Functions finished = {0};
  for (size_t root = 0; path.size || root < library.size;) {
    Visit *visit = path.size ? &path.data[path.size - 1] : NULL;
    if (visit && visit->next > visit->function->steps.size) {
      HOLM_PUSH(arena, &finished, HOLM_POP(&path).function);
      continue;
    }
    Function *next = visit ? function_named(exporter, next_reference(visit))
                           : library.data[root++];
    if (!next || holm_map_get(entered, next)) continue;
    holm_map_set(entered, next, next);
    HOLM_PUSH(arena, &path, (Visit){next, 0});
  }
  return finished;
}

Functions hashes_order(HolmArena *arena, Functions functions, size_t merges) {
  Functions table = insert_each(arena, functions);
  for (size_t i = 0; i < merges; i++)
    table = insert_each(arena, copy(arena, table, slots_for(functions.size)));
  Functions ordered = {0};
  for (size_t i = 0; i < table.size; i++) {
    if (table.data[i]) HOLM_PUSH(arena, &ordered, table.data[i]);
  }
  return ordered;
}
