// The checksum of checkpoints: a CRC with Castagnoli's polynomial.

#ifndef HOLM_PLUGINS_FORMATS_CHECKPOINT_CRC32C_H_
#define HOLM_PLUGINS_FORMATS_CHECKPOINT_CRC32C_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// The CRC of some bytes that have `crc`, and then `bytes`. That of none is 0.
uint32_t crc32c_extend(uint32_t crc, HolmStr bytes);

// A CRC as it is stored, so that data which holds CRCs has a good one too.
static inline uint32_t crc32c_mask(uint32_t crc) {
  return (crc >> 15 | crc << 17) + 0xa282ead8;
}

HOLM_END_DECLS

#endif  // HOLM_PLUGINS_FORMATS_CHECKPOINT_CRC32C_H_
