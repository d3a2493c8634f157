#include "core/ir/lazy_dense.h"

#include "core/ir/dense.h"
#include "core/ir/source.h"
#include "core/support/hex.h"
#include "holm/strings.h"

enum { SAMPLE_SIZE = 512 };

// The first large constant of some type that starts with some bytes.
typedef struct Sample {
  HolmKey key;
  const HolmAttr *lazy;  // NULL if that constant is not.
  HolmStr digits;
  const char *bytes;  // Atomic. NULL until they are asked for.
} Sample;

static HolmKey sample_key(const HolmType *type, const char *bytes) {
  HolmKey key = holm_key(0, (HolmStr){bytes, SAMPLE_SIZE});
  key.first = type;
  return key;
}

// Returns NULL if there is one already.
static Sample *add_sample(const HolmType *type, const char *bytes) {
  HolmContext *context = type->node.context;
  HolmKey key = sample_key(type, bytes);
  HOLM_LOCK_CONTEXT(context);
  if (holm_key_set_find(context->samples, &key)) return NULL;
  return holm_key_set_add_new(context->samples, context->arena, &key,
                              sizeof(Sample));
}

static Sample *sample_of(const HolmAttr *attr) {
  return *(Sample *const *)attr->node.key.data;
}

const HolmAttr *holm_attr_dense_lazy(const HolmType *type, HolmStr digits) {
  size_t size = digits.size / 2;
  if (size < HOLM_LARGE_CONSTANT || !holm_dense_keeps_bytes(type) ||
      holm_repeats(digits, 2 * holm_element_size(holm_type_element(type))))
    return NULL;
  char start[SAMPLE_SIZE];
  holm_hex_decode(digits.data, sizeof start, start);
  HOLM_LOCK_CONTEXT(type->node.context);
  Sample *sample = add_sample(type, start);
  if (!sample) return NULL;

  HolmKey content = holm_key(holm_node_tag(HOLM_ATTR_DENSE, HOLM_DENSE_LAZY),
                             (HolmStr){(const char *)&sample, sizeof(void *)});
  content.first = type;
  sample->digits = digits;
  sample->lazy = holm_node_intern(type->node.context, content);
  holm_node_add_weight((HolmNode *)&sample->lazy->node, size);
  return sample->lazy;
}

static bool spells(HolmStr digits, HolmStr bytes) {
  char piece[SAMPLE_SIZE];
  if (digits.size != 2 * bytes.size) return false;
  while (bytes.size) {
    HolmStr wanted = holm_str_take(&bytes, sizeof piece);
    holm_hex_decode(holm_str_take(&digits, 2 * wanted.size).data, wanted.size,
                    piece);
    if (memcmp(piece, wanted.data, wanted.size) != 0) return false;
  }
  return true;
}

const HolmAttr *holm_lazy_dense_find(const HolmType *type, HolmStr bytes) {
  HolmKey key = sample_key(type, bytes.data);
  HOLM_LOCK_CONTEXT(type->node.context);
  const Sample *sample = holm_key_set_find(type->node.context->samples, &key);
  return sample && spells(sample->digits, bytes) ? sample->lazy : NULL;
}

void holm_lazy_dense_note_other(const HolmType *type, HolmStr bytes) {
  add_sample(type, bytes.data);
}

HolmStr holm_lazy_dense_digits(const HolmAttr *attr) {
  return sample_of(attr)->digits;
}

static const char *decode(HolmContext *context, HolmStr digits) {
  char *bytes = holm_arena_take(context->arena, digits.size / 2);
  char text[32 << 10];
  for (char *out = bytes; digits.size;) {
    HolmStr step = holm_str_take(&digits, sizeof text);
    holm_source_copy(context, step, text);
    holm_hex_decode(text, step.size / 2, out);
    out += step.size / 2;
  }
  return bytes;
}

HolmStr holm_lazy_dense_bytes(const HolmAttr *attr) {
  Sample *sample = sample_of(attr);
  if (!__atomic_load_n(&sample->bytes, __ATOMIC_ACQUIRE)) {
    HolmContext *context = attr->node.context;
    HOLM_LOCK_CONTEXT(context);
    if (!sample->bytes)  // Another thread may have had the lock.
      __atomic_store_n(&sample->bytes, decode(context, sample->digits),
                       __ATOMIC_RELEASE);
  }
  return (HolmStr){sample->bytes, sample->digits.size / 2};
}
