// The index of a checkpoint: a sorted table of keys and values, in blocks.

#ifndef HOLM_PLUGINS_FORMATS_CHECKPOINT_TABLE_H_
#define HOLM_PLUGINS_FORMATS_CHECKPOINT_TABLE_H_

#include "holm/plugin.h"

typedef struct Row {
  HolmStr key;
  HolmStr value;
} Row;

// In ascending order of their keys.
typedef HOLM_LIST(Row) Rows;

// Reads and checks all of `file`. Returns NULL, or what is wrong with it.
const char *table_read(HolmArena *arena, HolmStr file, Rows *rows);

// The row with `key`, or NULL.
const Row *table_find(Rows rows, HolmStr key);

#endif  // HOLM_PLUGINS_FORMATS_CHECKPOINT_TABLE_H_
