// Reads numbers in groups of seven bits, lowest first.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_VARINT_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_VARINT_H_

#include "holm/sdk/wire_writer.h"

// Takes a number of up to 63 bits off the front of `rest`, if there is one.
static inline bool varint_take(HolmStr *rest, uint64_t *number) {
  *number = 0;
  for (unsigned shift = 0; rest->size && shift < 63; shift += 7) {
    uint8_t byte = (uint8_t)*rest->data++;
    rest->size--;
    *number |= (uint64_t)(byte % HOLM_WIRE_VARINT_MORE) << shift;
    if (byte < HOLM_WIRE_VARINT_MORE) return true;
  }
  return false;
}

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_VARINT_H_
