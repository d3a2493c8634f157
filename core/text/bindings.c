#include "core/text/bindings.h"

enum { FIRST_CACHE_SIZE = 64, CACHE_GROWTH = 4, MAX_NUMBER_DIGITS = 9 };

static void resize_cache(HolmBindings *all, size_t size) {
  const HolmCachedBucket *old = all->cache;
  size_t old_size = old ? all->cache_mask + 1 : 0;
  all->cache = HOLM_NEW(all->arena, HolmCachedBucket, size);
  all->cache_mask = size - 1;
  for (size_t i = 0; i < old_size; i++) {
    if (old[i].tag) *holm_bindings_slot(all, old[i].stem, old[i].tag) = old[i];
  }
}

HolmBindings *holm_bindings_create(HolmArena *arena) {
  HolmBindings *all = HOLM_NEW(arena, HolmBindings, 1);
  all->buckets = holm_key_set_create(arena);
  all->arena = arena;
  resize_cache(all, FIRST_CACHE_SIZE);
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

HolmBinding *holm_bindings_of_bucket(HolmBindings *all, uint64_t tag,
                                     HolmStr stem) {
  HolmKey probe = holm_key(tag, stem);
  HolmBucket *bucket = holm_key_set_find(all->buckets, &probe);
  if (bucket) return bucket->bindings;

  if (tag && ++all->num_cached > all->cache_mask)
    resize_cache(all, (all->cache_mask + 1) * CACHE_GROWTH);
  bucket = holm_key_set_add_new(
      all->buckets, all->arena, &probe,
      sizeof *bucket + holm_bucket_size(tag) * sizeof(HolmBinding));
  bucket->older = all->newest;
  all->newest = bucket;
  return bucket->bindings;
}

HolmBinding *holm_binding_find(HolmParser *parser, HolmStr name) {
  uint32_t number = take_number(&name);
  uint64_t tag = number / HOLM_BUCKET_SIZE;
  if (!tag || name.size > HOLM_WORD_SIZE)
    return &holm_bindings_of_bucket(parser->bindings, tag,
                                    name)[number % HOLM_BUCKET_SIZE];

  uint64_t stem = 0;
  memcpy((char *)&stem + sizeof stem - name.size, name.data, name.size);
  HolmCachedBucket cached = *holm_bindings_slot(parser->bindings, stem, tag);
  if (cached.tag != tag || cached.stem != stem) {
    cached = (HolmCachedBucket){
        stem, tag, holm_bindings_of_bucket(parser->bindings, tag, name)};
    *holm_bindings_slot(parser->bindings, stem, tag) = cached;
  }
  return &cached.bindings[number % HOLM_BUCKET_SIZE];
}
