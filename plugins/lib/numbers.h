// Lists of small numbers, such as positions in a block.

#ifndef HOLM_PLUGINS_LIB_NUMBERS_H_
#define HOLM_PLUGINS_LIB_NUMBERS_H_

#include "holm/plugin.h"

typedef HOLM_LIST(uint32_t) Numbers;

// Sorts a list upwards, and leaves out repeats.
void numbers_sort_unique(Numbers *numbers);

// Returns the numbers in decimal, with `separator` between them.
const char *numbers_text(HolmArena *arena, Numbers numbers,
                         const char *separator);

#endif  // HOLM_PLUGINS_LIB_NUMBERS_H_
