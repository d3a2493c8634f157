// The state for reading ops. An op is made only when all of its text is read,
// because its size depends on that. Until then its parts wait on stacks, above
// those of the ops around it.

#ifndef HOLM_CORE_TEXT_OP_READER_H_
#define HOLM_CORE_TEXT_OP_READER_H_

#include "core/text/grammar.h"
#include "core/text/scopes.h"

HOLM_BEGIN_DECLS

// An op that is being read. It lives on the C stack.
typedef struct HolmPendingOp {
  struct HolmPendingOp *outer;
  const HolmOpInfo *info;
  const char *start;  // Of its name.
  HolmLoc loc;
  const HolmAttr *attrs;  // A dictionary, or NULL.
  size_t first_entry;     // Its parts of the stacks.
  size_t first_operand;
  size_t first_result;
  size_t first_region;
  size_t first_successor;
} HolmPendingOp;

// Two dictionaries and their union.
typedef struct HolmMerge {
  const HolmAttr *first;
  const HolmAttr *second;
  const HolmAttr *merged;
} HolmMerge;

enum { HOLM_NUM_RECENT_MERGES = 64 };

typedef struct HolmOpReader {
  HolmPendingOp *op;
  const char *default_dialect;         // NULL where a helper does not know it.
  const char *recent_default_dialect;  // Of the last op that named one.
  HOLM_LIST(HolmValueName) result_names;
  HOLM_LIST(HolmValueName) operands;
  HolmTypeList results;
  HOLM_LIST(HolmRegion *) regions;
  HOLM_LIST(HolmBlock *) successors;
  size_t num_counted_results;  // From holm_parser_add_results.
  HolmMerge recent_merges[HOLM_NUM_RECENT_MERGES];
} HolmOpReader;

// parse.c

// Returns a parser that is ready for attributes and types. For ops, it needs
// bindings and scopes.
HolmParser holm_parser_start(HolmSource *source);
void holm_parser_finish(HolmParser *parser);

// op_state.c

// How many more results holm_parser_add_results allows.
size_t holm_parser_results_left(const HolmParser *parser);

// Starts an op whose name stands at `start`.
static inline void holm_pending_op_begin(HolmParser *parser, HolmPendingOp *op,
                                         const HolmOpInfo *info,
                                         const char *start) {
  HolmOpReader *reader = parser->ops;
  op->outer = reader->op;
  op->info = info;
  op->start = start;
  op->loc = holm_lex_loc(parser, start);
  op->attrs = NULL;
  op->first_entry = parser->entries.size;
  op->first_operand = reader->operands.size;
  op->first_result = reader->results.size;
  op->first_region = reader->regions.size;
  op->first_successor = reader->successors.size;
  reader->op = op;
}

// Makes the op at the end of `block`.
HolmOp *holm_pending_op_finish(HolmParser *parser, HolmBlock *block);

// Adds the entries of a dictionary, unless it is NULL, as attributes.
bool holm_pending_op_add_attrs(HolmParser *parser, const HolmAttr *dict);

// Moves to a `%name`. Returns false after an error if none is next.
static inline bool holm_parse_seek_value_name(HolmParser *parser) {
  return (holm_lex_peek(parser) == '%' &&
          holm_byte_is(parser->at[1], HOLM_BYTE_NAME)) ||
         holm_lex_expected(parser, "a value such as %name");
}

// parse_op.c

static inline bool holm_may_start_op(char c) {
  return c == '%' || c == '"' || holm_byte_is(c, HOLM_BYTE_LETTER);
}

// Reads an op and its result names, and appends it to `block`. With the help of
// other threads, it may read more ops.
bool holm_parse_op(HolmParser *parser, HolmBlock *block);

// Reads an op in the generic form, without result names.
HolmOp *holm_parse_unnamed_op(HolmParser *parser, HolmBlock *block);

// parse_region.c

// Reads a region of an op in the generic form, which hides no names.
bool holm_parse_generic_region(HolmParser *parser);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_OP_READER_H_
