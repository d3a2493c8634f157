#include "plugins/formats/graphdef/message/schema.h"

#include <ctype.h>

#include "plugins/formats/graphdef/message/layout.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/lib/base/byte_order_mark.h"

#define NO_CODEC "the plugin 'protobuf' could not be loaded"

// How much of a file is looked at to guess whether it is text.
enum { SNIFFED_SIZE = 512 };

static const char GRAPH_PROTO[] =
#include "plugins/lib/proto/schema.inc"
    ;

// The layouts and the codec are each loaded when they are first needed.
struct Schema {
  HolmContext *context;
  HolmStr descriptor;
  Index layouts;
  const Codec *codec;
  ProtobufSchema *compiled;
};

static void destroy(void *data) {
  const Schema *schema = data;
  if (schema->compiled) schema->codec->destroy(schema->compiled);
}

Schema *schema_create(HolmContext *context, HolmArena *arena,
                      HolmStr descriptor) {
  Schema *schema = HOLM_NEW(arena, Schema, 1);
  *schema = (Schema){context, descriptor, .layouts = {.arena = arena}};
  holm_arena_defer(arena, destroy, schema);
  return schema;
}

Schema *schema_of_graphs(HolmContext *context, HolmArena *arena) {
  return schema_create(context, arena,
                       (HolmStr){GRAPH_PROTO, sizeof GRAPH_PROTO - 1});
}

static ProtobufBytes for_codec(HolmStr bytes) {
  return (ProtobufBytes){bytes.data, bytes.size};
}

static HolmStr bytes_of(ProtobufResult result) {
  return (HolmStr){result.bytes.data, result.bytes.size};
}

static bool load_codec(Schema *schema) {
  if (!schema->codec)
    schema->codec = holm_interface_find(
        schema->context, holm_str(CODEC_DIALECT "." CODEC_OP), CODEC);
  if (schema->codec && !schema->compiled)
    schema->compiled = schema->codec->create(for_codec(schema->descriptor));
  return schema->compiled != NULL;
}

static bool is_normal(Schema *schema, const char *type, HolmStr message,
                      bool allows_unknown) {
  if (!schema->layouts.size) layouts_read(&schema->layouts, schema->descriptor);
  return layout_fits(index_find(&schema->layouts, holm_str(type)), message,
                     allows_unknown);
}

static ProtobufResult parse(Schema *schema, const char *type, HolmStr input,
                            bool is_text) {
  if (input.size > INT32_MAX)
    return (ProtobufResult){.error = "it is over 2 GB"};
  if (!is_text && is_normal(schema, type, input, true))
    return (ProtobufResult){.bytes = for_codec(input)};
  if (!load_codec(schema)) return (ProtobufResult){.error = NO_CODEC};
  if (is_text)
    return schema->codec->from_text(schema->compiled, type, for_codec(input));
  ProtobufResult result =
      schema->codec->normalize(schema->compiled, type, for_codec(input));
  return result.error || is_normal(schema, type, bytes_of(result), true)
             ? result
             : (ProtobufResult){.error = "a field has the wrong type"};
}

static const char *unpack(ProtobufResult result, HolmStr *bytes) {
  *bytes = bytes_of(result);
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

// Nothing could read a field back that has no name.
const char *schema_to_text(Schema *schema, const char *type, HolmStr message,
                           bool on_one_line, HolmStr *text) {
  if (!is_normal(schema, type, message, false))
    return "it has a field whose name is not known, or nests too deeply";
  if (!load_codec(schema)) return NO_CODEC;
  return unpack(schema->codec->to_text(schema->compiled, type,
                                       for_codec(message), on_one_line),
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
