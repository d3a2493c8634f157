// Checking whole messages, and converting them to and from text format.
//
// Messages come out in normal form, in which a field that does not repeat
// occurs at most once and a list of numbers is one packed field. The bytes live
// as long as both the input and the schema's arena.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_SCHEMA_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_SCHEMA_H_

#include "holm/plugin.h"
#include "plugins/formats/protobuf/codec.h"

typedef struct Schema Schema;

// Returns a schema, from the string in the schema.inc that
// tools/generators/proto_tables.py writes beside a .proto file.
Schema *schema_create(HolmContext *context, HolmArena *arena,
                      HolmStr descriptor);

// The same for graph.proto.
Schema *schema_of_graphs(HolmContext *context, HolmArena *arena);

// These take the name of a message, and return NULL or why they failed.
const char *schema_normalize(Schema *schema, const char *type, HolmStr wire,
                             HolmStr *message);
const char *schema_from_text(Schema *schema, const char *type, HolmStr text,
                             HolmStr *message);
const char *schema_to_text(Schema *schema, const char *type, HolmStr message,
                           bool on_one_line, HolmStr *text);

// Reads a file that is in wire format or in text format. Returns false after an
// error, which says that `noun` was expected.
bool schema_read(Schema *schema, const char *type, const char *noun,
                 const HolmSource *source, HolmStr *message);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_SCHEMA_H_
