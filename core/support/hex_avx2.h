// Hexadecimal digits with AVX2. Each function does whole blocks from the start,
// and returns how many bytes those hold: none if the processor lacks AVX2.

#ifndef HOLM_CORE_SUPPORT_HEX_AVX2_H_
#define HOLM_CORE_SUPPORT_HEX_AVX2_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Stops before a block with a character that is no digit.
size_t holm_hex_decode_avx2(const char *digits, size_t size, char *bytes);

size_t holm_hex_encode_avx2(const char *bytes, size_t size, char *digits);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_HEX_AVX2_H_
