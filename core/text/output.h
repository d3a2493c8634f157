// The state of the printer, and its buffer.

#ifndef HOLM_CORE_TEXT_OUTPUT_H_
#define HOLM_CORE_TEXT_OUTPUT_H_

#include "core/ir/dense.h"
#include "core/ir/ir.h"
#include "holm/printer.h"
#include "holm/text.h"

HOLM_BEGIN_DECLS

// Copying this many bytes takes no call. So kept texts and the buffer are
// padded by as much, and a shorter text is copied together with what follows
// it.
enum { HOLM_TEXT_PADDING = 32 };

// A sink gets multiples of this many bytes, until the last. The system keeps
// such writes in large pages, and so takes a third less time over them.
enum { HOLM_OUTPUT_BLOCK = 128 << 10 };

// The capacity for printing ops.
enum { HOLM_OUTPUT_BUFFER = HOLM_OUTPUT_BLOCK + (24 << 10) };

// Text that a NUL and the padding follow.
typedef struct HolmText {
  size_t size;
  char data[];
} HolmText;

static inline HolmStr holm_text_str(const HolmText *text) {
  HolmStr str = {text->data, text->size};
  return str;
}

struct HolmPrinter {
  char *at;  // Where the next byte goes.
  char *begin;
  char *end;          // The padding follows.
  HolmSink sink;      // Without one, the buffer grows to hold everything.
  uint64_t num_sent;  // The bytes that came before `begin`.
  size_t num_holds;   // While there are any, the buffer is not sent.
  bool has_failed;    // The sink has refused, so the rest is dropped.
  HolmContext *context;
  HolmPrintOptions options;
  HolmArena *arena;

  // These are for whole ops, and NULL while a lone type or attribute is
  // printed.
  const HolmOp *root;
  struct HolmNames *names;
  struct HolmLocAliases *aliases;  // Also NULL if there are to be none.
  struct HolmKeptText *kept_texts;
  size_t num_kept_texts;  // A power of two.
  HolmMap *seen_blobs;
  HOLM_LIST(const HolmBlob *) blobs;
  size_t indent;
  const char *default_dialect;
  bool is_helper;                // It stops at a long block.
  struct HolmPrinterTeam *team;  // NULL until threads help.
};

// Gives a printer an empty buffer from its arena.
void holm_output_open(HolmPrinter *printer, size_t capacity);

// Sends what is left. Returns false if the sink refused.
bool holm_output_close(HolmPrinter *printer);

void holm_output_make_room(HolmPrinter *printer, size_t size);

// Returns `printer->at`, with room for `size` bytes after it.
static inline char *holm_output_room(HolmPrinter *printer, size_t size) {
  if (size > (size_t)(printer->end - printer->at))
    holm_output_make_room(printer, size);
  return printer->at;
}

// For short text. holm_print_bytes takes any amount.
static inline void holm_put_bytes(HolmPrinter *printer, HolmStr bytes) {
  char *out = holm_output_room(printer, bytes.size);
  printer->at = out + bytes.size;
  memcpy(out, bytes.data, bytes.size);
}

// For text that is padded.
static inline void holm_put_padded(HolmPrinter *printer, HolmStr text) {
  char *out = holm_output_room(printer, text.size);
  printer->at = out + text.size;
  if (text.size <= HOLM_TEXT_PADDING) {
    memcpy(out, text.data, HOLM_TEXT_PADDING);
  } else {
    memcpy(out, text.data, text.size);
  }
}

static inline void holm_put(HolmPrinter *printer, const char *text) {
  holm_put_bytes(printer, holm_str(text));
}

const HolmText *holm_text_pad(HolmArena *arena, HolmStr text);

void holm_put_unsigned(HolmPrinter *printer, uint64_t value);

// Prints a long part of a source.
void holm_put_source(HolmPrinter *printer, HolmStr bytes);

// Prints hexadecimal digits, without quotes.
void holm_put_hex(HolmPrinter *printer, HolmStr bytes);

// Prints a name bare if it can be read back so, and otherwise in quotes.
void holm_put_name(HolmPrinter *printer, HolmStr name);

// The number of bytes printed so far.
static inline uint64_t holm_output_position(const HolmPrinter *printer) {
  return printer->num_sent + (uint64_t)(printer->at - printer->begin);
}

// Where the byte at `position` is, or NULL if it has been sent.
static inline char *holm_output_at(const HolmPrinter *printer,
                                   uint64_t position) {
  if (position < printer->num_sent) return NULL;
  return printer->begin + (position - printer->num_sent);
}

static inline bool holm_printer_has(const HolmPrinter *printer,
                                    HolmPrintFlag flag) {
  return (printer->options.flags & flag) != 0;
}

// NULL until somebody has asked for it, which may be on another thread.
static inline const HolmText *holm_node_known_text(const HolmNode *node) {
  HolmTextLink text = {__atomic_load_n(&node->text.offset, __ATOMIC_ACQUIRE)};
  return holm_follow_text(text);
}

// As holm_print_type, without a call if the type's text is known.
static inline void holm_put_type(HolmPrinter *printer, const HolmType *type) {
  const HolmText *text = holm_node_known_text(&type->node);
  if (text && !type->node.has_blobs) {
    holm_put_padded(printer, holm_text_str(text));
  } else {
    holm_print_type(printer, type);
  }
}

// print_attr.c

// Prints an attribute as in an array, where i64 and f64 go without saying.
void holm_print_brief_attr(HolmPrinter *printer, const HolmAttr *attr);

// Prints `name = value`, or only the name for a unit value.
void holm_print_entry(HolmPrinter *printer, HolmNamedAttr entry);

// Prints an integer or a float of `type`. Returns whether it came out in
// hexadecimal.
bool holm_print_number(HolmPrinter *printer, const HolmType *type,
                       uint64_t bits);

// Prints a dialect's type or attribute, with `sigil` before it.
void holm_print_extension(HolmPrinter *printer, char sigil,
                          const HolmNode *node);

// The padded text of a node, which `print` gives if it is not known yet.
HolmStr holm_node_text(const HolmNode *node,
                       void (*print)(HolmPrinter *printer, const void *node));

// print_op_attrs.c

// Prints the inherent attributes of an op, as properties, or else the others.
void holm_print_attr_part(HolmPrinter *printer, const HolmOp *op,
                          bool properties);

// print_dense.c

// Prints a dense, dense array, dense resource or sparse attribute, without the
// type after it.
void holm_print_elements(HolmPrinter *printer, const HolmAttr *attr);

// Prints the section with the data of the dense resources that were printed.
void holm_print_resources(HolmPrinter *printer);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_OUTPUT_H_
