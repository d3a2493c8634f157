// Maps from strings to messages, such as the attributes of a node.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_ENTRIES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_ENTRIES_H_

#include "plugins/formats/graphdef/message/wire.h"

typedef struct Entry {
  HolmStr key;
  HolmStr value;  // Its data is NULL if the entry only hides earlier ones.
  uint32_t age;   // Its position before sorting.
} Entry;

typedef HOLM_LIST(Entry) Entries;

// Orders strings as memcmp does.
int compare_bytes(HolmStr a, HolmStr b);

// Adds an entry, which will replace any earlier one with that key.
void entries_add(HolmArena *arena, Entries *entries, HolmStr key,
                 HolmStr value);

// Makes any earlier entry with this key go.
void entries_remove(HolmArena *arena, Entries *entries, const char *key);

// Adds the entries of the map that is field `number` of a message.
void entries_read(HolmArena *arena, Entries *entries, HolmStr message,
                  uint32_t number);

// Sorts by key, and leaves out what has been replaced or removed.
void entries_settle(Entries *entries);

// The entry for a key among settled ones, or NULL.
const Entry *entries_find(Entries entries, HolmStr key);

// The value of a key among settled entries, which is empty if there is none.
HolmStr entries_get(Entries entries, const char *key);

// Writes settled entries as field `number`.
void entries_write(HolmWireWriter *writer, uint32_t number, Entries entries);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_ENTRIES_H_
