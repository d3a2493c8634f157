#include "plugins/formats/graphdef/message/schema.h"

#include <ctype.h>

#include "plugins/formats/graphdef/message/names.h"
#include "third_party/protobuf/shim.h"

#define NO_SCHEMA "libprotobuf could not load the schema"

// How much of a file is looked at to guess whether it is text.
enum { SNIFFED_SIZE = 512 };

static const char GRAPH_PROTO[] =
#include "plugins/lib/base/byte_order_mark.h"
#include "plugins/lib/proto/schema.inc"
    ;

struct Schema {
  HolmStr descriptor;
  ProtobufSchema *compiled;
};

static void destroy(void *schema) {
  protobuf_schema_destroy(((Schema *)schema)->compiled);
}

Schema *schema_create(HolmArena *arena, HolmStr descriptor) {
  Schema *schema = HOLM_NEW(arena, Schema, 1);
  schema->descriptor = descriptor;
  holm_arena_defer(arena, destroy, schema);
  return schema;
}

Schema *schema_of_graphs(HolmArena *arena) {
  return schema_create(arena, (HolmStr){GRAPH_PROTO, sizeof GRAPH_PROTO - 1});
}

static bool compile(Schema *schema) {
  ProtobufBytes descriptor = {schema->descriptor.data, schema->descriptor.size};
  if (!schema->compiled) schema->compiled = protobuf_schema_create(descriptor);
  return schema->compiled != NULL;
}

static ProtobufResult parse(Schema *schema, const char *type, HolmStr input,
                            bool is_text) {
  if (!compile(schema)) return (ProtobufResult){.error = NO_SCHEMA};
  ProtobufBytes bytes = {input.data, input.size};
  return is_text ? protobuf_from_text(schema->compiled, type, bytes)
                 : protobuf_normalize(schema->compiled, type, bytes);
}

static const char *unpack(ProtobufResult result, HolmStr *bytes) {
  *bytes = (HolmStr){result.bytes.data, result.bytes.size};
  return result.error;
}

const char *schema_normalize(Schema *schema, const char *type, HolmStr wire,
                             HolmStr *message) {
  return unpack(parse(schema, type, wire, false), message);
}

const char *schema_from_text(Schema *schema, const char *type, HolmStr text,
                             HolmStr *message) {
  return unpack(parse(schema, type, text, true), message);
}

const char *schema_to_text(Schema *schema, const char *type, HolmStr message,
                           bool on_one_line, HolmStr *text) {
  if (!compile(schema)) return NO_SCHEMA;
  ProtobufBytes wire = {message.data, message.size};
  return unpack(protobuf_to_text(schema->compiled, type, wire, on_one_line),
                text);
}

static bool looks_like_text(HolmStr bytes) {
  // No field that comes first has such a tag.
  if (bytes.data[0] == '#' || islower((uint8_t)bytes.data[0])) return true;
  for (size_t i = 0; i < bytes.size && i < SNIFFED_SIZE; i++) {
    uint8_t c = (uint8_t)bytes.data[i];
    if (c < '\t' || (c > '\r' && c < ' ')) return false;
  }
  return true;
}

// Only a line feed ends a comment for libprotobuf, which would skip all the
// rest of a text whose lines end in carriage returns.
static HolmStr with_line_feeds(HolmArena *arena, HolmStr text) {
  if (memchr(text.data, '\n', text.size) || !memchr(text.data, '\r', text.size))
    return text;
  char *copy = holm_arena_copy(arena, text);
  for (size_t i = 0; i < text.size; i++) {
    if (copy[i] == '\r') copy[i] = '\n';
  }
  return (HolmStr){copy, text.size};
}

bool schema_read(Schema *schema, const char *type, const char *noun,
                 const HolmSource *source, HolmStr *message) {
  HolmStr bytes = holm_source_bytes(source);
  bool is_text = text_accept(&bytes, BYTE_ORDER_MARK) || looks_like_text(bytes);
  HolmArena *arena = holm_arena_create();
  ProtobufResult result = parse(
      schema, type, is_text ? with_line_feeds(arena, bytes) : bytes, is_text);
  holm_arena_destroy(arena);
  if (!unpack(result, message)) return true;
  // Short texts often pass for wire format, so only the reverse is tried.
  if (!is_text && !schema_from_text(schema, type, bytes, message)) return true;

  HolmContext *context = holm_source_context(source);
  const char *path = holm_source_name(source);
  if (!result.line)
    return holm_file_error(context, path, "expected %s, but %s", noun,
                           result.error);
  HolmFileRange place = {holm_str(path), result.line, result.column,
                         result.line, result.column};
  return holm_error(context, holm_loc_file(context, place),
                    "expected %s in text format: %.300s", noun, result.error);
}
