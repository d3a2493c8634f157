// The text of a module, as lines whose value names can be exchanged.
//
//   %3 = "tf.Neg"(%1) : ...    has the pattern    % = "tf.Neg"(%) : ...
//
// and mentions two values, of which it defines the first.

#ifndef HOLM_PLUGINS_INSTRUMENTS_REPORT_LISTING_H_
#define HOLM_PLUGINS_INSTRUMENTS_REPORT_LISTING_H_

#include "holm/plugin.h"

// Where a pattern has a value. It means nothing inside a string.
#define LISTING_VALUE_MARK '%'

typedef struct Scope Scope;

// All attributes here are strings, which are interned and so cheap to compare.
typedef struct Value {
  const HolmAttr *printed_name;
  const HolmAttr *name;  // NULL until it is given one. See history.h.
  const Scope *scope;
  struct Value *twin;  // The same value in the listing before or after.
} Value;

typedef struct Mention {
  Value *value;
  bool is_definition;
} Mention;

typedef struct Line {
  const HolmAttr *pattern;  // Without indentation.
  size_t depth;
  Mention *mentions;
  size_t num_mentions;
  const HolmOp *op;  // That which starts here, or NULL. Valid until IR changes.
} Line;

typedef struct Listing {
  HolmArena *arena;  // Holds all of it.
  HOLM_LIST(Line) lines;
} Listing;

// Prints a module, with HolmPrintFlag values in `flags`. Very long strings,
// such as weights, are cut down to their start, their size and a checksum.
Listing *listing_create(HolmArena *arena, const HolmOp *module, uint32_t flags);

// Whether the region that defines a value has ended before line `index`.
bool listing_is_out_of_scope(const Value *value, size_t index);

// The size, with both quotes, of the string that `text` starts with.
size_t listing_string_size(HolmStr text);

#endif  // HOLM_PLUGINS_INSTRUMENTS_REPORT_LISTING_H_
