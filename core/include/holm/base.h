// Handles, strings and macros that every other header uses.
//
// A later release may add values at the end of any enum, so a `switch` needs a
// default. A name that ends in `_` is not for use.

#ifndef HOLM_BASE_H_
#define HOLM_BASE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// These give C linkage to the declarations between them.
#ifdef __cplusplus
#define HOLM_BEGIN_DECLS extern "C" {
#define HOLM_END_DECLS }
#else
#define HOLM_BEGIN_DECLS
#define HOLM_END_DECLS
#endif

// Marks what the core exports, and a function that takes a printf format.
#define HOLM_API __attribute__((visibility("default")))
#define HOLM_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

// Marks an export that only reads, so that a compiler may merge calls of it.
#define HOLM_GETTER HOLM_API __attribute__((pure))

HOLM_BEGIN_DECLS

// The release that these headers belong to.
#define HOLM_VERSION "0.1.0"

// Grows by one with each release that adds to the plugin interface. A core
// loads plugins that were built for its own number or a lower one.
#define HOLM_ABI_VERSION 2

// Returns the HOLM_VERSION of the running core.
HOLM_API const char *holm_version(void);

// Opaque handles. Each is described in the header of its functions.
typedef struct HolmArena HolmArena;
typedef struct HolmAttr HolmAttr;
typedef struct HolmBlock HolmBlock;
typedef struct HolmContext HolmContext;
typedef struct HolmMap HolmMap;
typedef struct HolmOp HolmOp;
typedef struct HolmParser HolmParser;
typedef struct HolmPass HolmPass;
typedef struct HolmPrinter HolmPrinter;
typedef struct HolmRegion HolmRegion;
typedef struct HolmRewriter HolmRewriter;
typedef struct HolmSource HolmSource;
typedef struct HolmSymbols HolmSymbols;
typedef struct HolmTable HolmTable;
typedef struct HolmType HolmType;
typedef struct HolmUse HolmUse;
typedef struct HolmValue HolmValue;

// The number of elements in an array.
#define HOLM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Bytes that belong to someone else. They may hold, and need not end in, NUL.
typedef struct HolmStr {
  const char *data;
  size_t size;
} HolmStr;

// The arguments for printing a HolmStr with "%.*s".
#define HOLM_STR_ARG(str) (int)(str).size, (str).data

// Returns the bytes of a C string, without its NUL.
static inline HolmStr holm_str(const char *text) {
  HolmStr str = {text, strlen(text)};
  return str;
}

// Whether two strings have the same bytes.
static inline bool holm_str_equal(HolmStr a, HolmStr b) {
  return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

// Whether `str` has the bytes of the C string `text`.
static inline bool holm_str_is(HolmStr str, const char *text) {
  return holm_str_equal(str, holm_str(text));
}

// Whether `str` starts with the C string `prefix`.
static inline bool holm_str_starts_with(HolmStr str, const char *prefix) {
  HolmStr head = {str.data, strlen(prefix)};
  return head.size <= str.size && holm_str_is(head, prefix);
}

// An array of descriptors, with the size that they had when it was compiled,
// so that later releases can add fields.
typedef struct HolmRows {
  const void *rows;
  size_t count;
  size_t row_size;
} HolmRows;

// One of the rows. Their size may not be the one that these headers give them,
// so never index them as an array.
static inline const void *holm_rows_at(HolmRows rows, size_t index) {
  return (const char *)rows.rows + index * rows.row_size;
}

// Initializes a HolmRows from a static array.
#define HOLM_ROWS(array) \
  { (array), HOLM_COUNT(array), sizeof((array)[0]) }

HOLM_END_DECLS

#endif  // HOLM_BASE_H_
