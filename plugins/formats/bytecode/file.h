// The tables of a bytecode file, which its ops refer to by position.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_FILE_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_FILE_H_

#include "plugins/formats/bytecode/cursor.h"

#define BYTECODE_MAGIC "ML\xEFR"

// The version of the format that brought each feature.
enum {
  VERSION_DIALECT_VERSIONS = 1,
  VERSION_REGION_SECTIONS = 2,
  VERSION_USE_ORDERS = 3,
  VERSION_OPTIONAL_LOCATIONS = 4,
  VERSION_PROPERTIES = 5,
  VERSION_PACKED_SEGMENTS = 6,
  LATEST_VERSION = 6,
};

typedef enum SectionId {
  SECTION_STRINGS,
  SECTION_DIALECTS,
  SECTION_ENTRIES,
  SECTION_ENTRY_SIZES,
  SECTION_OPS,
  SECTION_RESOURCES,
  SECTION_RESOURCE_SIZES,
  SECTION_DIALECT_VERSION,
  SECTION_PROPERTIES,
  NUM_SECTIONS,
} SectionId;

typedef struct OpName {
  const char *text;
  bool was_defined;  // For the writer, which decides the form of properties.
  const HolmOpDef *def;  // NULL until its properties are first read.
} OpName;

// An attribute, a type or a location. It is decoded when it is first used.
typedef struct Entry {
  Cursor bytes;
  HolmStr dialect;
  bool is_text;
  bool is_open;  // It is being decoded.
  bool is_location;
  const HolmAttr *attr;  // For a type, the attribute that holds it.
  HolmLoc loc;
  uint32_t depth;   // Of the entries in it, itself included. 0 until decoded.
  uint64_t weight;  // Its size with all that it refers to written out.
} Entry;

typedef HOLM_LIST(Entry) Entries;

// The data of a dense_resource.
typedef struct Resource {
  HolmStr name;
  HolmStr bytes;
  uint32_t alignment;  // 0 if the data was left out.
  size_t num_uses;
} Resource;

typedef struct File {
  Input input;
  HolmContext *context;
  HolmArena *arena;
  uint64_t version;
  HOLM_LIST(HolmStr) strings;
  HOLM_LIST(HolmStr) dialects;
  HOLM_LIST(OpName) op_names;
  Entries attrs;
  Entries types;
  HOLM_LIST(Resource) resources;
  HOLM_LIST(Cursor) properties;
  Cursor ops;

  uint64_t limit;  // Of `spent`, and of the weight of any entry.
  uint64_t spent;
  Entry *open;  // The innermost entry that is being decoded, or NULL.
  uint32_t num_open;
} File;

// Finds the tables. Returns NULL after an error.
File *file_open(HolmArena *arena, const HolmSource *source);

// Reads the position of a string, and returns that string.
HolmStr file_string(const File *file, Cursor *cursor);

// Fails if `size` is more than the file may stand for.
bool file_check_size(const File *file, const Cursor *cursor, uint64_t size);

// Counts `size` more bytes that the file stands for, as a few bytes can name
// the same large thing again and again.
bool file_spend(File *file, const Cursor *cursor, uint64_t size);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_FILE_H_
