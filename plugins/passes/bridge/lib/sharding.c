#include "plugins/passes/bridge/lib/sharding.h"

#include "holm/sdk/shape.h"
#include "holm/sdk/wire_writer.h"
#include "holm/strings.h"

// The fields of an xla.OpSharding.
enum {
  KIND = 1,
  DIMENSIONS = 3,
  CORES = 4,
  MEMBERS = 5,
  REPLICATES_LAST = 6,
  LAST_KINDS = 8,
  IOTA_DIMENSIONS = 9,
  IOTA_ORDER = 10,
};

enum { MAX_CORES = 1 << 20, MAX_IOTA_RANK = 32 };

// 0 unless all sizes are positive and the product is a likely number of cores.
static size_t product(Ints sizes) {
  size_t count = 1;
  for (size_t i = 0; i < sizes.size; i++) {
    if (sizes.data[i] < 1 || sizes.data[i] > MAX_CORES / (int64_t)count)
      return 0;
    count *= (size_t)sizes.data[i];
  }
  return count;
}

// The numbers from 0, laid out with `sizes` and then transposed.
static Ints iota(HolmArena *arena, Ints sizes, Ints order) {
  Ints cores = {0};
  size_t count = product(sizes);
  if (sizes.size > MAX_IOTA_RANK || order.size != sizes.size) return cores;
  int64_t strides[MAX_IOTA_RANK];
  for (size_t i = sizes.size, stride = 1; count && i--;) {
    if ((uint64_t)order.data[i] >= sizes.size) return cores;
    strides[i] = (int64_t)stride;
    stride *= (size_t)sizes.data[i];
  }
  while (cores.size < count) {
    int64_t core = 0;
    int64_t rest = (int64_t)cores.size;
    for (size_t i = order.size; i--; rest /= sizes.data[order.data[i]])
      core += rest % sizes.data[order.data[i]] * strides[order.data[i]];
    HOLM_PUSH(arena, &cores, core);
  }
  return cores;
}

static bool read_message(HolmArena *arena, HolmStr bytes, Sharding *sharding) {
  int64_t kind = message_int(bytes, KIND);
  if (!message_is_whole(bytes) || kind < 0 || kind > SHARDING_MANUAL)
    return false;
  *sharding = (Sharding){.kind = (ShardingKind)kind,
                         .message = bytes,
                         .cores = message_ints(arena, bytes, CORES),
                         .num_tiles = 1};
  FOR_FIELDS (field, bytes) {
    if (field.number == MEMBERS)
      HOLM_PUSH(arena, &sharding->members, field.bytes);
  }
  if (kind == SHARDING_MAXIMAL) return sharding->cores.size > 0;
  if (kind != SHARDING_TILED) return true;

  if (!sharding->cores.size)
    sharding->cores = iota(arena, message_ints(arena, bytes, IOTA_DIMENSIONS),
                           message_ints(arena, bytes, IOTA_ORDER));
  // The last dimensions only count the cores that share a tile.
  size_t num_last = message_ints(arena, bytes, LAST_KINDS).size +
                    (message_int(bytes, REPLICATES_LAST) != 0);
  sharding->splits = message_ints(arena, bytes, DIMENSIONS);
  if (num_last > sharding->splits.size) return false;
  sharding->splits.size -= num_last;
  sharding->num_tiles = product(sharding->splits);
  return sharding->num_tiles > 0;
}

// ## Text

static bool accept(HolmStr *rest, const char *word) {
  *rest = holm_str_trim(*rest);
  if (!holm_str_starts_with(*rest, word)) return false;
  *rest = holm_str_skip(*rest, strlen(word));
  return true;
}

// Copies numbers between commas to a packed field, and counts them.
static size_t copy_list(HolmStr *rest, HolmWireWriter *out, uint32_t number) {
  size_t start = holm_wire_open(out, number);
  size_t count = 0;
  do {
    size_t size = 0;
    while (size < rest->size && rest->data[size] >= '0' &&
           rest->data[size] <= '9')
      size++;
    int64_t value = 0;
    if (!holm_str_to_int(holm_str_take(rest, size), &value)) return 0;
    holm_wire_put_varint(out, (uint64_t)value);
    count++;
  } while (accept(rest, ","));
  holm_wire_close(out, start);
  return count;
}

static bool copy_iota(HolmStr *rest, HolmWireWriter *out) {
  size_t rank = copy_list(rest, out, IOTA_DIMENSIONS);
  if (!rank || !accept(rest, "]")) return false;
  if (accept(rest, "T("))
    return copy_list(rest, out, IOTA_ORDER) && accept(rest, ")");
  for (size_t i = 0; i < rank; i++)
    holm_wire_put_int(out, IOTA_ORDER, (int64_t)i);
  return true;
}

static bool copy_tiles(HolmStr *rest, HolmWireWriter *out) {
  holm_wire_put_int(out, KIND, SHARDING_TILED);
  if (!copy_list(rest, out, DIMENSIONS) || !accept(rest, "]")) return false;
  if (accept(rest, "<=[") ? !copy_iota(rest, out)
                          : !copy_list(rest, out, CORES))
    return false;
  holm_wire_put_nonzero(out, REPLICATES_LAST,
                        accept(rest, "last_tile_dim_replicate"));
  return true;
}

static bool copy_text(HolmStr rest, HolmWireWriter *out) {
  bool ok = true;
  if (accept(&rest, "{maximal device=")) {
    holm_wire_put_int(out, KIND, SHARDING_MAXIMAL);
    holm_wire_put_bytes(out, DIMENSIONS, holm_str("\1"));
    ok = copy_list(&rest, out, CORES) == 1;
  } else if (accept(&rest, "{devices=[")) {
    ok = copy_tiles(&rest, out);
  } else if (accept(&rest, "{manual")) {
    holm_wire_put_int(out, KIND, SHARDING_MANUAL);
  } else {
    ok = accept(&rest, "{replicated");
  }
  return ok && accept(&rest, "}") && !rest.size;
}

bool sharding_read(HolmArena *arena, HolmStr bytes, Sharding *sharding) {
  HolmWireWriter out = {.arena = arena};
  return read_message(arena,
                      copy_text(bytes, &out) ? holm_wire_written(&out) : bytes,
                      sharding);
}

HolmStr sharding_on_core(HolmArena *arena, int64_t core) {
  HolmWireWriter out = {.arena = arena};
  holm_wire_put_int(&out, KIND, SHARDING_MAXIMAL);
  holm_wire_put_bytes(&out, DIMENSIONS, holm_str("\1"));
  size_t start = holm_wire_open(&out, CORES);
  holm_wire_put_varint(&out, (uint64_t)core);
  holm_wire_close(&out, start);
  return holm_wire_written(&out);
}

const HolmType *sharding_tile_type(HolmArena *arena, const Sharding *sharding,
                                   const HolmType *type) {
  if (sharding->num_tiles == 1) return type;
  int64_t *dims = NULL;
  HolmShape shape = holm_shape_copy(arena, holm_type_shape(type), &dims);
  for (size_t i = 0; i < shape.rank && i < sharding->splits.size; i++) {
    int64_t count = sharding->splits.data[i];
    if (holm_is_known(dims[i]))
      dims[i] = dims[i] / count + (dims[i] % count != 0);
  }
  return holm_type_tensor(holm_type_element(type), shape);
}
