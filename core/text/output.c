// The printer's buffer, and the tokens that go into it.

#include "core/text/output.h"

#include "core/ir/source.h"
#include "core/support/decimal.h"
#include "core/support/hex.h"
#include "core/text/lexer.h"

// Long text goes through the buffer in pieces of this many bytes.
enum { PIECE = 8 << 10 };

void holm_output_open(HolmPrinter *printer, size_t capacity) {
  printer->begin =
      holm_arena_take(printer->arena, capacity + HOLM_TEXT_PADDING);
  printer->at = printer->begin;
  printer->end = printer->begin + capacity;
}

static void send(HolmPrinter *printer, HolmStr bytes) {
  if (bytes.size && !printer->has_failed)
    printer->has_failed = !printer->sink.write(printer->sink.user, bytes);
  printer->num_sent += bytes.size;
}

// Removes and returns the whole blocks at the start of `*bytes`.
static HolmStr take_blocks(HolmStr *bytes) {
  return holm_str_take(bytes, bytes->size - bytes->size % HOLM_OUTPUT_BLOCK);
}

static void send_blocks(HolmPrinter *printer) {
  HolmStr rest = holm_str_between(printer->begin, printer->at);
  send(printer, take_blocks(&rest));
  memmove(printer->begin, rest.data, rest.size);
  printer->at = printer->begin + rest.size;
}

bool holm_output_close(HolmPrinter *printer) {
  send(printer, holm_str_between(printer->begin, printer->at));
  return !printer->has_failed;
}

void holm_output_make_room(HolmPrinter *printer, size_t size) {
  if (printer->sink.write && !printer->num_holds) send_blocks(printer);
  if (size <= (size_t)(printer->end - printer->at)) return;
  HolmStr held = holm_str_between(printer->begin, printer->at);
  holm_output_open(printer, (held.size + size) * 2);
  memcpy(printer->at, held.data, held.size);
  printer->at += held.size;
}

void holm_print_bytes(HolmPrinter *printer, HolmStr bytes) {
  // Hooks print their punctuation a byte at a time.
  if (bytes.size == 1) {
    holm_put_bytes(printer, (HolmStr){bytes.data, 1});
    return;
  }
  while (bytes.size && !printer->has_failed)
    holm_put_bytes(printer, holm_str_take(&bytes, PIECE));
}

void holm_put_source(HolmPrinter *printer, HolmStr bytes) {
  while (bytes.size && !printer->has_failed) {
    char *out = holm_output_room(printer, PIECE);
    HolmStr piece = holm_str_take(&bytes, (size_t)(printer->end - out));
    holm_source_copy(printer->context, piece, out);
    printer->at += piece.size;
  }
}

const HolmText *holm_text_pad(HolmArena *arena, HolmStr text) {
  size_t room =
      text.size < HOLM_TEXT_PADDING ? HOLM_TEXT_PADDING : text.size + 1;
  HolmText *copy = holm_arena_alloc(arena, 1, sizeof *copy + room);
  copy->size = text.size;
  memcpy(copy->data, text.data, text.size);
  return copy;
}

void holm_put_unsigned(HolmPrinter *printer, uint64_t value) {
  printer->at = holm_write_unsigned(
      holm_output_room(printer, HOLM_NUMBER_TEXT_SIZE), value);
}

void holm_print_int(HolmPrinter *printer, int64_t value) {
  if (value < 0) holm_put(printer, "-");
  holm_put_unsigned(printer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void holm_print_double(HolmPrinter *printer, double value) {
  const HolmFloatFormat *format = holm_float_format_f64();
  printer->at =
      holm_write_float(holm_output_room(printer, HOLM_NUMBER_TEXT_SIZE), format,
                       holm_float_from_double(format, value));
}

// Whether each byte of `word` stands for itself in a string.
static bool is_plain(uint64_t word) {
  uint64_t ones = holm_word_of(1);
  // Each term sets the top bit of some byte if there is one of its kind.
  uint64_t odd = word | (word + ones) | (word - holm_word_of(' ')) |
                 ((word ^ holm_word_of('"')) - ones) |
                 ((word ^ holm_word_of('\\')) - ones);
  return !(odd & holm_word_of(0x80));
}

static char *write_escaped(char *out, HolmStr text) {
  for (; text.size >= HOLM_WORD_SIZE && is_plain(holm_word_load(text.data));
       text = holm_str_skip(text, HOLM_WORD_SIZE)) {
    memcpy(out, text.data, HOLM_WORD_SIZE);
    out += HOLM_WORD_SIZE;
  }
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (c >= ' ' && c <= '~' && c != '"') {
      if (c == '\\') *out++ = c;
      *out++ = c;
    } else {
      *out++ = '\\';
      holm_hex_encode(&c, 1, out);
      out += 2;
    }
  }
  return out;
}

void holm_print_quoted(HolmPrinter *printer, HolmStr text) {
  holm_put(printer, "\"");
  while (text.size && !printer->has_failed) {
    HolmStr piece = holm_str_take(&text, PIECE);
    printer->at =
        write_escaped(holm_output_room(printer, 3 * piece.size), piece);
  }
  holm_put(printer, "\"");
}

void holm_put_hex(HolmPrinter *printer, HolmStr bytes) {
  while (bytes.size && !printer->has_failed) {
    HolmStr piece = holm_str_take(&bytes, PIECE);
    holm_hex_encode(piece.data, piece.size,
                    holm_output_room(printer, 2 * piece.size));
    printer->at += 2 * piece.size;
  }
}

void holm_print_hex(HolmPrinter *printer, HolmStr bytes) {
  holm_put(printer, "\"0x");
  holm_put_hex(printer, bytes);
  holm_put(printer, "\"");
}

void holm_put_name(HolmPrinter *printer, HolmStr name) {
  bool is_bare = name.size && holm_byte_is(name.data[0], HOLM_BYTE_LETTER);
  for (size_t i = 1; is_bare && i < name.size; i++)
    is_bare = holm_byte_is(name.data[i], HOLM_BYTE_WORD);
  if (is_bare) {
    holm_print_bytes(printer, name);
  } else {
    holm_print_quoted(printer, name);
  }
}

void holm_print_symbol_name(HolmPrinter *printer, HolmStr name) {
  holm_put(printer, "@");
  holm_put_name(printer, name);
}
