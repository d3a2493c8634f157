#include "plugins/formats/bytecode/types.h"

#include <inttypes.h>

#include "holm/sdk/text_buffer.h"
#include "plugins/formats/bytecode/entries.h"

enum BuiltinCode {
  INTEGER,
  INDEX,
  FUNCTION,
  BF16,
  F16,
  F32,
  F64,
  F80,
  F128,
  COMPLEX,
  MEMREF,
  MEMREF_IN_SPACE,
  NONE,
  TENSOR,
  ENCODED_TENSOR,
  TUPLE,
  UNRANKED_MEMREF,
  UNRANKED_MEMREF_IN_SPACE,
  UNRANKED_TENSOR,
  VECTOR,
};

enum QuantCode { ANY = 1, ANY_EXPRESSED, CALIBRATED, UNIFORM, PER_AXIS };

static const char *const KEYWORDS[] = {
    [INDEX] = "index", [BF16] = "bf16", [F16] = "f16",   [F32] = "f32",
    [F64] = "f64",     [F80] = "f80",   [F128] = "f128", [NONE] = "none"};

typedef struct Speller {
  File *file;
  Cursor *cursor;
  HolmTextBuffer text;
} Speller;

static void put(Speller *speller, const char *text) {
  holm_text_add(&speller->text, text);
}

static void put_integer(Speller *speller, int64_t value) {
  holm_text_add_format(&speller->text, "%" PRId64, value);
}

static const char *read_type(Speller *speller) {
  const HolmType *type = entry_type(speller->file, speller->cursor);
  return type ? holm_type_text(type) : "";
}

static const char *read_attr(Speller *speller) {
  const HolmAttr *attr = entry_attr(speller->file, speller->cursor);
  return attr ? holm_attr_text(attr) : "";
}

static void put_types(Speller *speller, const char *open, const char *close) {
  put(speller, open);
  for (size_t left = cursor_count(speller->cursor); left; left--) {
    put(speller, read_type(speller));
    if (left > 1) put(speller, ", ");
  }
  put(speller, close);
}

static void put_integer_type(Speller *speller) {
  static const char *const PREFIXES[] = {"i", "si", "ui", "?"};
  uint64_t bits = cursor_number(speller->cursor);
  put(speller, PREFIXES[bits % HOLM_COUNT(PREFIXES)]);
  put_integer(speller, (int64_t)(bits / HOLM_COUNT(PREFIXES)));
}

static void put_sizes(Speller *speller) {
  for (size_t left = cursor_count(speller->cursor); left; left--) {
    int64_t size = cursor_signed_number(speller->cursor);
    if (size == HOLM_DYNAMIC) {
      put(speller, "?");
    } else {
      put_integer(speller, size);
    }
    put(speller, "x");
  }
}

// Whether a layout is `affine_map<(d0, d1) -> (d0, d1)>`, which text omits.
static bool is_identity(const char *layout) {
  const char *from = strchr(layout, '(');
  const char *arrow = strstr(layout, " -> ");
  if (!from || !arrow || arrow < from) return false;
  const char *to = arrow + strlen(" -> ");
  size_t size = (size_t)(arrow - from);
  return strncmp(from, to, size) == 0 && strcmp(to + size, ">") == 0;
}

static void put_extra(Speller *speller, const char *attr) {
  put(speller, ", ");
  put(speller, attr);
}

// An encoding or a memory space comes first in bytecode, and last in text.
static void put_container(Speller *speller, uint64_t code, const char *open) {
  bool has_extra = code == ENCODED_TENSOR || code == MEMREF_IN_SPACE ||
                   code == UNRANKED_MEMREF_IN_SPACE;
  const char *extra = has_extra ? read_attr(speller) : NULL;
  put(speller, open);
  if (open[strlen(open) - 1] == '<' && code != COMPLEX) put_sizes(speller);
  put(speller, read_type(speller));
  if (code == MEMREF || code == MEMREF_IN_SPACE) {
    const char *layout = read_attr(speller);
    if (!is_identity(layout)) put_extra(speller, layout);
  }
  if (extra) put_extra(speller, extra);
  put(speller, ">");
}

static void refuse(const Cursor *cursor, uint64_t code) {
  cursor_fail(cursor, "a type is of kind %" PRIu64 ", which Holm does not have",
              code);
}

HolmStr type_spell(File *file, Cursor *cursor) {
  static const char *const CONTAINERS[] = {
      [COMPLEX] = "complex<",
      [MEMREF] = "memref<",
      [MEMREF_IN_SPACE] = "memref<",
      [TENSOR] = "tensor<",
      [ENCODED_TENSOR] = "tensor<",
      [UNRANKED_MEMREF] = "memref<*x",
      [UNRANKED_MEMREF_IN_SPACE] = "memref<*x",
      [UNRANKED_TENSOR] = "tensor<*x",
      [VECTOR] = "vector<"};
  Speller speller = {file, cursor, {.arena = file->arena}};
  uint64_t code = cursor_number(cursor);
  if (code < HOLM_COUNT(KEYWORDS) && KEYWORDS[code]) {
    put(&speller, KEYWORDS[code]);
  } else if (code < HOLM_COUNT(CONTAINERS) && CONTAINERS[code]) {
    put_container(&speller, code, CONTAINERS[code]);
  } else if (code == INTEGER) {
    put_integer_type(&speller);
  } else if (code == FUNCTION) {
    put_types(&speller, "(", ") -> ");
    put_types(&speller, "(", ")");
  } else if (code == TUPLE) {
    put_types(&speller, "tuple<", ">");
  } else {
    refuse(cursor, code);
  }
  return holm_text_view(&speller.text);
}

// ## Quantized types

// As its bits, which is exact and heeds no locale.
static void put_double(Speller *speller, int64_t bits) {
  holm_text_add_format(&speller->text, "0x%016" PRIX64, (uint64_t)bits);
}

static void put_calibrated(Speller *speller) {
  put(speller, "!quant.calibrated<");
  put(speller, read_type(speller));
  put(speller, "<");
  put_double(speller, cursor_signed_number(speller->cursor));
  put(speller, ":");
  put_double(speller, cursor_signed_number(speller->cursor));
  put(speller, ">>");
}

static void put_scale(Speller *speller, int64_t scale, int64_t zero_point) {
  put_double(speller, scale);
  put(speller, ":");
  put_integer(speller, zero_point);
}

// All scales come before all zero points.
static void put_scales(Speller *speller) {
  Cursor *cursor = speller->cursor;
  size_t count = cursor_count(cursor);
  Cursor scales = *cursor;
  for (size_t i = 0; i < count; i++) cursor_number(cursor);
  if (cursor_count(cursor) != count)
    cursor_fail(cursor, "scales and zero points differ in number");
  for (size_t i = 0; i < count; i++) {
    put(speller, i ? "," : ", {");
    put_scale(speller, cursor_signed_number(&scales),
              cursor_signed_number(cursor));
  }
  put(speller, "}");
}

static void put_stored(Speller *speller, uint64_t code) {
  Cursor *cursor = speller->cursor;
  bool is_signed = cursor_number(cursor) & 1;
  const HolmType *storage = entry_type(speller->file, cursor);
  const char *expressed = code == ANY ? NULL : read_type(speller);
  int64_t axis = code == PER_AXIS ? (int64_t)cursor_number(cursor) : 0;
  int64_t scale = code == UNIFORM ? cursor_signed_number(cursor) : 0;
  int64_t zero_point = code == UNIFORM ? cursor_signed_number(cursor) : 0;

  put(speller, code < UNIFORM ? "!quant.any<" : "!quant.uniform<");
  put(speller, is_signed ? "i" : "u");
  put_integer(speller, storage ? holm_type_width(storage) : 0);
  put(speller, "<");
  put_integer(speller, cursor_signed_number(cursor));
  put(speller, ":");
  put_integer(speller, cursor_signed_number(cursor));
  put(speller, expressed ? ">:" : ">");
  if (expressed) put(speller, expressed);
  if (code == UNIFORM) {
    put(speller, ", ");
    put_scale(speller, scale, zero_point);
  } else if (code == PER_AXIS) {
    put(speller, ":");
    put_integer(speller, axis);
    put_scales(speller);
  }
  put(speller, ">");
}

HolmStr type_spell_quantized(File *file, Cursor *cursor) {
  Speller speller = {file, cursor, {.arena = file->arena}};
  uint64_t code = cursor_number(cursor);
  if (code == CALIBRATED) {
    put_calibrated(&speller);
  } else if (code >= ANY && code <= PER_AXIS) {
    put_stored(&speller, code);
  } else {
    refuse(cursor, code);
  }
  return holm_text_view(&speller.text);
}
