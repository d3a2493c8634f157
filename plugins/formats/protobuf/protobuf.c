// libprotobuf, for text format and for wire format that is not in normal form.

#include "holm/plugin.h"
#include "plugins/formats/protobuf/codec.h"

static const Codec CODECS[] = {{CODEC_OP, protobuf_schema_create,
                                protobuf_schema_destroy, protobuf_normalize,
                                protobuf_from_text, protobuf_to_text}};

static const HolmInterfaceDef INTERFACES[] = {
    {.name = CODEC, .dialect = CODEC_DIALECT, .ops = HOLM_ROWS(CODECS)}};

HOLM_PLUGIN(.name = "protobuf",
            .summary = "Protobuf's text format, for the formats of TensorFlow",
            .interfaces = HOLM_ROWS(INTERFACES));
