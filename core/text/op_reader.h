// The state for reading ops. An op is made only when all of its text is read,
// because its size depends on that. Until then its parts wait on stacks, above
// those of the ops around it.

#ifndef HOLM_CORE_TEXT_OP_READER_H_
#define HOLM_CORE_TEXT_OP_READER_H_

#include "core/text/grammar.h"

HOLM_BEGIN_DECLS

// `%name#index` as an operand, or `%name:index` before an op.
typedef struct HolmValueName {
  HolmStr name;
  size_t index;
  const HolmType *type;  // Of an operand, once known.
} HolmValueName;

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

enum { HOLM_NUM_RECENT_OPS = 256 };

typedef struct HolmOpReader {
  HolmPendingOp *op;
  const char *default_dialect;
  HOLM_LIST(HolmValueName) result_names;
  HOLM_LIST(HolmValueName) operands;
  HolmTypeList results;
  HOLM_LIST(HolmRegion *) regions;
  HOLM_LIST(HolmBlock *) successors;
  size_t num_counted_results;  // From holm_parser_add_results.
  size_t released;  // The source before this offset has been given back.
  const HolmOpInfo *recent_infos[HOLM_NUM_RECENT_OPS];
  HolmMerge recent_merges[HOLM_NUM_RECENT_OPS];
} HolmOpReader;

// op_state.c

// Starts an op whose name stands at `start`.
void holm_pending_op_begin(HolmParser *parser, HolmPendingOp *op,
                           const HolmOpInfo *info, const char *start);

// Makes the op at the end of `block`.
HolmOp *holm_pending_op_finish(HolmParser *parser, HolmBlock *block);

// Adds the entries of a dictionary, unless it is NULL, as attributes.
bool holm_pending_op_add_attrs(HolmParser *parser, const HolmAttr *dict);

// Reads `%name`, and returns the name without its sigil.
bool holm_parse_value_name(HolmParser *parser, HolmStr *name);

// parse_op.c

// As holm_op_info_get, for a name that stands at `start`.
const HolmOpInfo *holm_parse_find_op(HolmParser *parser, HolmStr name,
                                     const char *start);

// Reads an op and its result names, and appends it to `block`.
bool holm_parse_op(HolmParser *parser, HolmBlock *block);

// Reads an op in the generic form, without result names.
HolmOp *holm_parse_unnamed_op(HolmParser *parser, HolmBlock *block);

// parse_region.c

// Reads a region of an op in the generic form, which hides no names.
bool holm_parse_generic_region(HolmParser *parser);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_OP_READER_H_
