// The attributes, types and locations of a file. Each function reads a position
// in a table, and gives NULL or the unknown location after an error.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_ENTRIES_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_ENTRIES_H_

#include "plugins/formats/bytecode/file.h"

const HolmAttr *entry_attr(File *file, Cursor *cursor);

// The same for a position that has been read.
const HolmAttr *entry_attr_at(File *file, const Cursor *cursor, uint64_t index);

// An attribute that has to be a string.
const HolmAttr *entry_string(File *file, Cursor *cursor);

const HolmType *entry_type(File *file, Cursor *cursor);

const HolmType *entry_type_at(File *file, const Cursor *cursor, uint64_t index);

HolmLoc entry_loc(File *file, Cursor *cursor);

// The bytes of a string in the table of strings, as a part of the open entry.
HolmStr entry_bytes(File *file, Cursor *cursor);

// Has the core parse `text`, which stands for the entry at `cursor`.
const HolmAttr *entry_parse(File *file, const Cursor *cursor, HolmStr text);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_ENTRIES_H_
