#include "core/text/bindings.h"

enum { FIRST_CACHE_SIZE = 64, CACHE_GROWTH = 4, MAX_NUMBER_DIGITS = 9 };

// The tag of the key is 0 for a name without a number, which is alone here.
typedef struct Bucket {
  HolmKey key;
  HolmBinding bindings[];
} Bucket;

static void resize_cache(HolmArena *arena, HolmBindings *all, size_t size) {
  const HolmCachedBucket *old = all->cache;
  size_t old_size = old ? all->cache_mask + 1 : 0;
  all->cache = HOLM_NEW(arena, HolmCachedBucket, size);
  all->cache_mask = size - 1;
  for (size_t i = 0; i < old_size; i++) {
    if (old[i].tag) *holm_bindings_slot(all, old[i].stem, old[i].tag) = old[i];
  }
}

HolmBindings *holm_bindings_create(HolmArena *arena) {
  HolmBindings *all = HOLM_NEW(arena, HolmBindings, 1);
  all->buckets = holm_key_set_create(arena);
  resize_cache(arena, all, FIRST_CACHE_SIZE);
  return all;
}

// Cuts the number off the end of `*name`, and returns it plus the size of a
// bucket. So 0 is left to mean that there is none.
static uint32_t take_number(HolmStr *name) {
  uint32_t number = 0;
  uint32_t scale = 1;
  size_t stem = name->size;
  while (stem && name->size - stem < MAX_NUMBER_DIGITS &&
         holm_byte_is(name->data[stem - 1], HOLM_BYTE_DIGIT)) {
    number += (uint32_t)(name->data[--stem] - '0') * scale;
    scale *= 10;
  }
  if (stem == name->size) return 0;
  // Leading zeros stay in the stem, as %07 is not %7.
  while (stem + 1 < name->size && name->data[stem] == '0') stem++;
  name->size = stem;
  return number + HOLM_BUCKET_SIZE;
}

static HolmBinding *find_bucket(HolmParser *parser, uint64_t tag,
                                HolmStr stem) {
  HolmBindings *all = parser->bindings;
  HolmKey probe = holm_key(tag, stem);
  Bucket *bucket = holm_key_set_find(all->buckets, &probe);
  if (bucket) return bucket->bindings;

  size_t count = tag ? HOLM_BUCKET_SIZE : 1;
  if (tag && ++all->num_cached > all->cache_mask)
    resize_cache(parser->arena, all, (all->cache_mask + 1) * CACHE_GROWTH);
  bucket = holm_key_set_add_new(all->buckets, parser->arena, &probe,
                                sizeof *bucket + count * sizeof(HolmBinding));
  return bucket->bindings;
}

HolmBinding *holm_binding_find(HolmParser *parser, HolmStr name) {
  uint32_t number = take_number(&name);
  uint64_t tag = number / HOLM_BUCKET_SIZE;
  if (!tag || name.size > HOLM_WORD_SIZE)
    return &find_bucket(parser, tag, name)[number % HOLM_BUCKET_SIZE];

  uint64_t stem = 0;
  memcpy((char *)&stem + sizeof stem - name.size, name.data, name.size);
  HolmCachedBucket cached = *holm_bindings_slot(parser->bindings, stem, tag);
  if (cached.tag != tag || cached.stem != stem) {
    cached = (HolmCachedBucket){stem, tag, find_bucket(parser, tag, name)};
    *holm_bindings_slot(parser->bindings, stem, tag) = cached;
  }
  return &cached.bindings[number % HOLM_BUCKET_SIZE];
}
