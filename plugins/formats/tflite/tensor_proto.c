#include "plugins/formats/tflite/tensor_proto.h"

typedef HOLM_LIST(char) Bytes;

#define CONTENT "tensor_content: \""

// The bytes that have an escape of their own, and the letters of those.
static const char ESCAPED[] = "\n\r\t\"'\\";
static const char LETTERS[] = "nrt\"'\\";

static void put_escaped(HolmArena *arena, Bytes *text, uint8_t byte) {
  const char *special = byte ? strchr(ESCAPED, byte) : NULL;
  if (special) {
    HOLM_PUSH(arena, text, '\\');
    HOLM_PUSH(arena, text, LETTERS[special - ESCAPED]);
  } else if (byte >= ' ' && byte <= '~') {
    HOLM_PUSH(arena, text, (char)byte);
  } else {
    HOLM_PUSH(arena, text, '\\');
    for (int shift = 6; shift >= 0; shift -= 3)
      HOLM_PUSH(arena, text, (char)('0' + (byte >> shift & 7)));
  }
}

const HolmAttr *tensor_proto_of_bytes(HolmArena *arena, const HolmType *type,
                                      const char *dtype, HolmStr bytes) {
  Bytes text = {0};
  HOLM_PUSH_ALL(arena, &text,
                holm_str(holm_arena_format(
                    arena, "tftensor$dtype: DT_%s tensor_shape { ", dtype)));
  HolmShape shape = holm_type_shape(type);
  for (size_t i = 0; i < shape.rank; i++) {
    long long size = shape.dims[i];
    HOLM_PUSH_ALL(
        arena, &text,
        holm_str(size ? holm_arena_format(arena, "dim { size: %lld } ", size)
                      : "dim { } "));
  }
  HOLM_PUSH_ALL(arena, &text, holm_str(bytes.size ? "} " CONTENT : "}"));
  for (size_t i = 0; i < bytes.size; i++)
    put_escaped(arena, &text, (uint8_t)bytes.data[i]);
  if (bytes.size) HOLM_PUSH(arena, &text, '"');

  HolmContext *context = holm_type_context(type);
  const HolmAttr *string =
      holm_attr_string(context, (HolmStr){text.data, text.size});
  return holm_attr_dialect(context, holm_str(TENSOR_PROTO),
                           (HolmAttrList){&string, 1, 0}, type);
}

// Reads what follows a backslash. Gives -1 if that is no escape.
static int take_escape(const char **at) {
  const char *letter = **at ? strchr(LETTERS, **at) : NULL;
  if (letter) {
    ++*at;
    return ESCAPED[letter - LETTERS];
  }
  int byte = 0;
  int digits = 0;
  for (; digits < 3 && **at >= '0' && **at <= '7'; digits++)
    byte = byte * 8 + *(*at)++ - '0';
  return digits && byte <= UINT8_MAX ? byte : -1;
}

bool tensor_proto_content(HolmArena *arena, const HolmAttr *attr,
                          HolmStr *content) {
  const char *at =
      strstr(holm_attr_as_str(holm_attr_items(attr).data[0]).data, CONTENT);
  *content = holm_str("");
  if (!at) return true;
  Bytes bytes = {0};
  for (at += strlen(CONTENT); *at != '"';) {
    int byte = (uint8_t)*at++;
    if (!byte || (byte == '\\' && (byte = take_escape(&at)) < 0)) return false;
    HOLM_PUSH(arena, &bytes, (char)byte);
  }
  if (bytes.size) *content = (HolmStr){bytes.data, bytes.size};
  return true;
}
