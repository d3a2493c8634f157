#include "core/ir/lazy_dense.h"

#include "core/ir/dense.h"
#include "core/ir/handles.h"
#include "core/ir/source.h"
#include "core/support/hex.h"
#include "holm/computed.h"
#include "holm/strings.h"

// The size of every element divides both. A piece stays in the cache.
enum { SAMPLE_SIZE = 1680, PIECE_SIZE = 128 * SAMPLE_SIZE };

// Bytes that are not stored.
typedef struct Formula {
  HolmCompute *compute;
  HolmStr recipe;
  size_t size;
} Formula;

// The first large constant of some type that starts with some bytes.
typedef struct Sample {
  HolmKey key;
  const HolmAttr *lazy;  // NULL if that constant is not.
  Formula formula;
  const char *bytes;  // Atomic. NULL until they are asked for.
} Sample;

static HolmStr compute_piece(Formula formula, size_t offset, size_t limit,
                             char *out) {
  size_t size = formula.size - offset < limit ? formula.size - offset : limit;
  formula.compute(formula.recipe.data, offset, size, out);
  return (HolmStr){out, size};
}

// Whether `formula` gives `bytes`, or else those over and over.
static bool gives(Formula formula, HolmStr bytes) {
  _Alignas(max_align_t) char room[SAMPLE_SIZE];
  for (size_t at = 0; at < formula.size; at += sizeof room) {
    HolmStr piece = compute_piece(formula, at, sizeof room, room);
    if (memcmp(piece.data, bytes.data + at % bytes.size, piece.size) != 0)
      return false;
  }
  return true;
}

// ## Samples

static HolmKey sample_key(const HolmType *type, const char *bytes) {
  HolmKey key = holm_key(0, (HolmStr){bytes, SAMPLE_SIZE});
  key.first = type;
  return key;
}

// Returns NULL if there is one already.
static Sample *add_sample(const HolmType *type, const char *bytes) {
  HolmContext *context = holm_node_context(&type->node);
  HolmKey key = sample_key(type, bytes);
  HOLM_LOCK_CONTEXT(context);
  if (holm_key_set_find(context->samples, &key)) return NULL;
  return holm_key_set_add_new(context->samples, context->arena, &key,
                              sizeof(Sample));
}

static Sample *sample_of(const HolmAttr *attr) {
  return *(Sample *const *)holm_node_data(&attr->node);
}

const HolmAttr *holm_lazy_dense_find(const HolmType *type, HolmStr bytes) {
  HolmKey key = sample_key(type, bytes.data);
  HOLM_LOCK_CONTEXT(holm_node_context(&type->node));
  const Sample *sample =
      holm_key_set_find(holm_node_context(&type->node)->samples, &key);
  return sample && sample->lazy && gives(sample->formula, bytes) ? sample->lazy
                                                                 : NULL;
}

void holm_lazy_dense_note_other(const HolmType *type, HolmStr bytes) {
  add_sample(type, bytes.data);
}

// ## Making

// Returns NULL if the bytes have to be computed now.
static const HolmAttr *make_lazy(const HolmType *type, Formula formula) {
  if (formula.size < HOLM_LARGE_CONSTANT || !holm_dense_keeps_bytes(type))
    return NULL;
  _Alignas(max_align_t) char room[SAMPLE_SIZE];
  HolmStr start = compute_piece(formula, 0, sizeof room, room);
  if (holm_repeats(start, holm_element_size(holm_type_element(type))) &&
      gives(formula, start))
    return NULL;
  HolmContext *context = holm_node_context(&type->node);
  HOLM_LOCK_CONTEXT(context);
  Sample *sample = add_sample(type, start.data);
  if (!sample) return NULL;

  char *recipe = holm_arena_take(context->arena, formula.recipe.size + 1);
  if (formula.recipe.size)
    memcpy(recipe, formula.recipe.data, formula.recipe.size);
  formula.recipe.data = recipe;
  sample->formula = formula;
  HolmKey content = holm_key(holm_node_tag(HOLM_ATTR_DENSE, HOLM_DENSE_LAZY),
                             (HolmStr){(const char *)&sample, sizeof(void *)});
  content.first = type;
  sample->lazy = holm_node_intern(context, content);
  holm_node_add_weight((HolmNode *)&sample->lazy->node, formula.size);
  return sample->lazy;
}

const HolmAttr *holm_attr_dense_computed(const HolmType *type,
                                         HolmCompute *compute, HolmStr recipe) {
  HOLM_CHECK_HANDLE(type);
  HOLM_CHECK(compute, "a function must compute the bytes");
  size_t one = holm_element_size(holm_type_element(type));
  int64_t count = holm_shape_num_elements(holm_type_shape(type));
  if (holm_type_element(type) == type || !one || count < 0 ||
      (size_t)count > PTRDIFF_MAX / one)
    return NULL;
  size_t size = (size_t)count * one;
  const HolmAttr *lazy = make_lazy(type, (Formula){compute, recipe, size});
  if (lazy) return lazy;
  char *data = holm_node_begin(holm_node_context(&type->node), size);
  compute(recipe.data, 0, size, data);
  return holm_dense_finish(type, data, size);
}

// ## Hexadecimal

typedef struct Spelling {
  const HolmContext *context;
  HolmStr digits;
} Spelling;

// A long stretch is copied from its file, so that no page of that is touched.
static void decode(const void *recipe, size_t offset, size_t size, char *out) {
  const Spelling *spelling = recipe;
  HolmStr digits = {spelling->digits.data + 2 * offset, 2 * size};
  if (size <= SAMPLE_SIZE) {
    holm_hex_decode(digits.data, size, out);
    return;
  }
  char text[32 << 10];
  while (digits.size) {
    HolmStr step = holm_str_take(&digits, sizeof text);
    holm_source_copy(spelling->context, step, text);
    holm_hex_decode(text, step.size / 2, out);
    out += step.size / 2;
  }
}

const HolmAttr *holm_attr_dense_lazy(const HolmType *type, HolmStr digits) {
  Spelling spelling = {holm_node_context(&type->node), digits};
  HolmStr recipe = {(const char *)&spelling, sizeof spelling};
  return make_lazy(type, (Formula){decode, recipe, digits.size / 2});
}

HolmStr holm_lazy_dense_digits(const HolmAttr *attr) {
  Formula formula = sample_of(attr)->formula;
  return formula.compute == decode
             ? ((const Spelling *)formula.recipe.data)->digits
             : holm_str("");
}

// ## Reading

HolmStr holm_lazy_dense_bytes(const HolmAttr *attr) {
  Sample *sample = sample_of(attr);
  size_t size = sample->formula.size;
  if (!__atomic_load_n(&sample->bytes, __ATOMIC_ACQUIRE)) {
    HolmContext *context = holm_node_context(&attr->node);
    HOLM_LOCK_CONTEXT(context);
    if (!sample->bytes) {  // Another thread may have had the lock.
      char *bytes = holm_arena_take(context->arena, size);
      compute_piece(sample->formula, 0, size, bytes);
      __atomic_store_n(&sample->bytes, bytes, __ATOMIC_RELEASE);
    }
  }
  return (HolmStr){sample->bytes, size};
}

static bool is_stored(const HolmAttr *attr) {
  return !attr || !holm_attr_is_lazy(attr) ||
         __atomic_load_n(&sample_of(attr)->bytes, __ATOMIC_ACQUIRE);
}

size_t holm_attr_num_bytes(const HolmAttr *attr) {
  return is_stored(attr) ? holm_attr_bytes(attr).size
                         : sample_of(attr)->formula.size;
}

HolmStr holm_attr_first_bytes(const HolmAttr *attr) {
  return is_stored(attr) ? holm_attr_bytes(attr)
                         : holm_key_bytes(&sample_of(attr)->key);
}

bool holm_attr_write_bytes(const HolmAttr *attr, HolmSink sink) {
  if (is_stored(attr)) return sink.write(sink.user, holm_attr_bytes(attr));
  Formula formula = sample_of(attr)->formula;
  HolmArena *arena = holm_arena_create();
  char *room = holm_arena_take(arena, PIECE_SIZE);
  bool ok = true;
  for (size_t at = 0; ok && at < formula.size; at += PIECE_SIZE)
    ok = sink.write(sink.user, compute_piece(formula, at, PIECE_SIZE, room));
  holm_arena_destroy(arena);
  return ok;
}
