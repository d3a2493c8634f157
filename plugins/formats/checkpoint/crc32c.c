#include "plugins/formats/checkpoint/crc32c.h"

#define POLYNOMIAL 0x82f63b78U

// The effect of one bit, and of four, on the register.
#define BIT(x) ((x) >> 1 ^ ((x)&1 ? POLYNOMIAL : 0))
#define NIBBLE(x) BIT(BIT(BIT(BIT(x##U))))

static const uint32_t NIBBLES[] = {
    NIBBLE(0),  NIBBLE(1),  NIBBLE(2),  NIBBLE(3), NIBBLE(4),  NIBBLE(5),
    NIBBLE(6),  NIBBLE(7),  NIBBLE(8),  NIBBLE(9), NIBBLE(10), NIBBLE(11),
    NIBBLE(12), NIBBLE(13), NIBBLE(14), NIBBLE(15)};

#ifdef __x86_64__
// Takes all whole words off `bytes`.
__attribute__((target("sse4.2"))) static uint32_t take_words(uint32_t state,
                                                             HolmStr *bytes) {
  uint64_t wide = state;
  size_t at = 0;
  for (uint64_t word; bytes->size - at >= sizeof word; at += sizeof word) {
    memcpy(&word, bytes->data + at, sizeof word);
    wide = __builtin_ia32_crc32di(wide, word);
  }
  *bytes = (HolmStr){bytes->data + at, bytes->size - at};
  return (uint32_t)wide;
}
#endif

uint32_t crc32c_extend(uint32_t crc, HolmStr bytes) {
  uint32_t state = ~crc;
#ifdef __x86_64__
  if (bytes.size && __builtin_cpu_supports("sse4.2"))
    state = take_words(state, &bytes);
#endif
  for (size_t i = 0; i < bytes.size; i++) {
    state ^= (uint8_t)bytes.data[i];
    state = state >> 4 ^ NIBBLES[state & 0xf];
    state = state >> 4 ^ NIBBLES[state & 0xf];
  }
  return ~state;
}
