// The printer keeps the text of what it has recently printed: op names,
// dictionaries and their entries. A pair of addresses says what a text is of.

#ifndef HOLM_CORE_TEXT_KEPT_TEXT_H_
#define HOLM_CORE_TEXT_KEPT_TEXT_H_

#include "core/support/hash.h"
#include "core/text/output.h"

HOLM_BEGIN_DECLS

enum { HOLM_LONGEST_KEPT_TEXT = 232 };

typedef struct HolmKeptText {
  const void *first;
  const void *second;
  size_t size;
  char text[HOLM_LONGEST_KEPT_TEXT];
} HolmKeptText;

// Prints the text of a pair, and returns true, if that is known.
static inline bool holm_put_kept(HolmPrinter *printer, const void *first,
                                 const void *second) {
  const HolmKeptText *kept =
      &printer
           ->kept_texts[holm_hash_slot(first, second, printer->num_kept_texts)];
  if (kept->first != first || kept->second != second) return false;
  HolmStr text = {kept->text, kept->size};
  holm_put_padded(printer, text);
  return true;
}

// Keeps what has been printed since the position `start`, if that is short.
static inline void holm_keep_text(HolmPrinter *printer, const void *first,
                                  const void *second, uint64_t start) {
  const char *text = holm_output_at(printer, start);
  if (!text || printer->has_failed ||
      printer->at - text > HOLM_LONGEST_KEPT_TEXT)
    return;
  HolmKeptText *kept =
      &printer
           ->kept_texts[holm_hash_slot(first, second, printer->num_kept_texts)];
  kept->first = first;
  kept->second = second;
  kept->size = (size_t)(printer->at - text);
  memcpy(kept->text, text, kept->size);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_KEPT_TEXT_H_
