// What the formats ask of libprotobuf, through an interface that is private to
// the bundled plugins. Loading that library takes longer than reading a small
// model does, so it is in a plugin of its own, which most runs never open.

#ifndef HOLM_PLUGINS_FORMATS_PROTOBUF_CODEC_H_
#define HOLM_PLUGINS_FORMATS_PROTOBUF_CODEC_H_

#include "third_party/protobuf/shim.h"

#define CODEC "protobuf-codec.v1"

// Its one row is found as if it were for this op, which always exists.
#define CODEC_DIALECT "builtin"
#define CODEC_OP "module"

// For the `needs` of a plugin.
#define CODEC_CAPABILITY "interface:" CODEC "/" CODEC_DIALECT

// The functions of the shim.
typedef struct Codec {
  const char *ops;
  ProtobufSchema *(*create)(ProtobufBytes descriptor_set);
  void (*destroy)(ProtobufSchema *schema);
  ProtobufResult (*normalize)(ProtobufSchema *schema, const char *type,
                              ProtobufBytes wire);
  ProtobufResult (*from_text)(ProtobufSchema *schema, const char *type,
                              ProtobufBytes text);
  ProtobufResult (*to_text)(ProtobufSchema *schema, const char *type,
                            ProtobufBytes wire, bool on_one_line);
} Codec;

#endif  // HOLM_PLUGINS_FORMATS_PROTOBUF_CODEC_H_
