// The IR: an op takes operands, gives results and may hold regions; a region
// holds blocks; a block takes arguments and holds ops.
//
// The context owns all of it. A handle is valid until its object is erased. An
// index must be in range. A call with a NULL or erased handle aborts, with a
// message that names it.

#ifndef HOLM_IR_H_
#define HOLM_IR_H_

#include "holm/arena.h"
#include "holm/attr.h"
#include "holm/base.h"
#include "holm/location.h"
#include "holm/type.h"

HOLM_BEGIN_DECLS

// The op that holds a whole program.
#define HOLM_MODULE "builtin.module"

// ## Making and erasing ops

// What holm_op_create makes. All but the name may be left zero.
typedef struct HolmOpSpec {
  const char *name;
  HolmLoc loc;
  HolmValueList operands;
  HolmTypeList result_types;
  const HolmAttr *attrs;  // A dictionary.
  size_t num_regions;     // They start without blocks.
  HolmBlock *const *successors;
  size_t num_successors;
  void *reserved[2];  // Zero. A later release may give them a meaning.
} HolmOpSpec;

// Returns a spec with only a name and a location. C can use an initializer
// instead; this is for headers that are also C++.
static inline HolmOpSpec holm_op_spec(const char *name, HolmLoc loc) {
  HolmOpSpec spec = {name, loc, {NULL, 0, 0}, {NULL, 0, 0}, NULL, 0,
                     NULL, 0,   {NULL, NULL}};
  return spec;
}

// Returns a new op that is in no block yet, loading its dialect if need be.
// Returns NULL after a diagnostic if there is no such op.
HOLM_API HolmOp *holm_op_create(HolmContext *context, const HolmOpSpec *spec);

// Returns a new module with one empty block.
HOLM_API HolmOp *holm_module_create(HolmContext *context, HolmLoc loc);

// Returns a deep copy of `op` that is in no block yet. If `mapping` is not
// NULL, an operand that it maps is replaced, and it gains each copied value.
HOLM_API HolmOp *holm_op_clone(const HolmOp *op, HolmMap *mapping);

// Erases an op and all that is in it. Nothing outside may use its results.
HOLM_API void holm_op_erase(HolmOp *op);

// Clears the operands of `op` and of all that is in it, so that ops which use
// each other can then be erased in any order.
HOLM_API void holm_op_drop_operands(HolmOp *op);

// ## Ops

// The context that owns an op.
HOLM_GETTER HolmContext *holm_op_context(const HolmOp *op);

// The full name of an op. A NUL follows it.
HOLM_GETTER HolmStr holm_op_name(const HolmOp *op);

// The name of an op's dialect: its own name up to the first dot.
HOLM_GETTER HolmStr holm_op_dialect(const HolmOp *op);

// Whether `op`, which may be NULL, has the full name `name`.
static inline bool holm_op_is(const HolmOp *op, const char *name) {
  return op && holm_str_is(holm_op_name(op), name);
}

// The location of an op.
HOLM_GETTER HolmLoc holm_op_loc(const HolmOp *op);

// Sets the location of an op.
HOLM_API void holm_op_set_loc(HolmOp *op, HolmLoc loc);

// All attributes of an op, inherent or not, as one dictionary.
HOLM_GETTER const HolmAttr *holm_op_attrs(const HolmOp *op);

// Replaces all attributes of an op with a dictionary.
HOLM_API void holm_op_set_attrs(HolmOp *op, const HolmAttr *dict);

// One attribute of an op, or NULL.
static inline const HolmAttr *holm_op_attr(const HolmOp *op, const char *name) {
  return holm_dict_get(holm_op_attrs(op), holm_str(name));
}

// Sets one attribute of an op, or removes it if `value` is NULL.
static inline void holm_op_set_attr(HolmOp *op, const char *name,
                                    const HolmAttr *value) {
  holm_op_set_attrs(op,
                    holm_dict_with(holm_op_attrs(op), holm_str(name), value));
}

// The number of operands.
HOLM_GETTER size_t holm_op_num_operands(const HolmOp *op);

// One operand.
HOLM_GETTER HolmValue *holm_op_operand(const HolmOp *op, size_t index);

// All operands, in a new list.
HOLM_API HolmValueList holm_op_operands(HolmArena *arena, const HolmOp *op);

// Replaces one operand.
HOLM_API void holm_op_set_operand(HolmOp *op, size_t index, HolmValue *value);

// Replaces all operands.
HOLM_API void holm_op_set_operands(HolmOp *op, HolmValueList values);

// Adds an operand after the others, in amortized constant time.
HOLM_API void holm_op_add_operand(HolmOp *op, HolmValue *value);

// Removes each operand whose flag in `erase` is set.
HOLM_API void holm_op_erase_operands(HolmOp *op, const bool *erase);

// The number of results.
HOLM_GETTER size_t holm_op_num_results(const HolmOp *op);

// One result.
HOLM_GETTER HolmValue *holm_op_result(const HolmOp *op, size_t index);

// All results, in a new list.
HOLM_API HolmValueList holm_op_results(HolmArena *arena, const HolmOp *op);

// Removes each result whose flag in `erase` is set; these must be unused. The
// other results keep their uses and their HolmTable entries, but not their
// handles: fetch those again.
HOLM_API void holm_op_erase_results(HolmOp *op, const bool *erase);

// The number of regions.
HOLM_GETTER size_t holm_op_num_regions(const HolmOp *op);

// One region.
HOLM_GETTER HolmRegion *holm_op_region(const HolmOp *op, size_t index);

// The first block of one region, or NULL if the region is empty.
HOLM_GETTER HolmBlock *holm_op_body(const HolmOp *op, size_t region);

// The number of blocks that a terminator may branch to.
HOLM_GETTER size_t holm_op_num_successors(const HolmOp *op);

// One block that a terminator may branch to.
HOLM_GETTER HolmBlock *holm_op_successor(const HolmOp *op, size_t index);

// The block that holds an op, or NULL.
HOLM_GETTER HolmBlock *holm_op_block(const HolmOp *op);

// The op that holds an op, or NULL.
HOLM_GETTER HolmOp *holm_op_parent(const HolmOp *op);

// The next op in the block, or NULL.
HOLM_GETTER HolmOp *holm_op_next(const HolmOp *op);

// The previous op in the block, or NULL.
HOLM_GETTER HolmOp *holm_op_prev(const HolmOp *op);

// Whether `a` comes before `b` in the block that holds both, in constant time.
HOLM_API bool holm_op_is_before(const HolmOp *a, const HolmOp *b);

// Puts `op` just before `anchor`, taking it out of any block that held it.
HOLM_API void holm_op_move_before(HolmOp *op, HolmOp *anchor);

// Puts `op` just after `anchor`, taking it out of any block that held it.
HOLM_API void holm_op_move_after(HolmOp *op, HolmOp *anchor);

// ## Values and their uses

// The type of a value.
HOLM_GETTER const HolmType *holm_value_type(const HolmValue *value);

// Sets the type of a value.
HOLM_API void holm_value_set_type(HolmValue *value, const HolmType *type);

// The types of some values, in a new list.
HOLM_API HolmTypeList holm_value_types(HolmArena *arena, HolmValueList values);

// The type of one operand.
static inline const HolmType *holm_op_operand_type(const HolmOp *op,
                                                   size_t index) {
  return holm_value_type(holm_op_operand(op, index));
}

// The type of one result.
static inline const HolmType *holm_op_result_type(const HolmOp *op,
                                                  size_t index) {
  return holm_value_type(holm_op_result(op, index));
}

// The op whose result a value is, or NULL for a block argument.
HOLM_GETTER HolmOp *holm_value_op(const HolmValue *value);

// The block that defines a value, as its argument or as a result in it.
HOLM_GETTER HolmBlock *holm_value_block(const HolmValue *value);

// The position of a value among its op's results or its block's arguments.
HOLM_GETTER size_t holm_value_index(const HolmValue *value);

// The location of a block argument, or that of a result's op.
HOLM_GETTER HolmLoc holm_value_loc(const HolmValue *value);

// Makes every use of `value` use `replacement`.
HOLM_API void holm_value_replace_uses(HolmValue *value, HolmValue *replacement);

// The newest use of a value, or NULL if it is unused.
HOLM_GETTER HolmUse *holm_value_first_use(const HolmValue *value);

// Whether anything uses a value.
static inline bool holm_value_is_used(const HolmValue *value) {
  return holm_value_first_use(value) != NULL;
}

// The next older use of the same value, or NULL.
HOLM_GETTER HolmUse *holm_use_next(const HolmUse *use);

// The op that has a use as its operand.
HOLM_GETTER HolmOp *holm_use_op(const HolmUse *use);

// The position of a use among its op's operands.
HOLM_GETTER size_t holm_use_index(const HolmUse *use);

// ## Blocks

// The region that holds a block.
HOLM_GETTER HolmRegion *holm_block_region(const HolmBlock *block);

// The op that holds a block.
HOLM_GETTER HolmOp *holm_block_parent(const HolmBlock *block);

// The next block in the region, or NULL.
HOLM_GETTER HolmBlock *holm_block_next(const HolmBlock *block);

// The first op in a block, or NULL.
HOLM_GETTER HolmOp *holm_block_first(const HolmBlock *block);

// The last op in a block, or NULL.
HOLM_GETTER HolmOp *holm_block_last(const HolmBlock *block);

// The last op in a block if it is defined as a terminator, and otherwise NULL.
HOLM_GETTER HolmOp *holm_block_terminator(const HolmBlock *block);

// Puts `op` at the end of `block`, taking it out of any block that held it.
HOLM_API void holm_block_append(HolmBlock *block, HolmOp *op);

// Creates an op at the end of `block`, as holm_op_create does.
HOLM_API HolmOp *holm_block_add_op(HolmBlock *block, const HolmOpSpec *spec);

// The number of arguments.
HOLM_GETTER size_t holm_block_num_args(const HolmBlock *block);

// One argument.
HOLM_GETTER HolmValue *holm_block_arg(const HolmBlock *block, size_t index);

// Adds an argument after the others, and returns it.
HOLM_API HolmValue *holm_block_add_arg(HolmBlock *block, const HolmType *type,
                                       HolmLoc loc);

// Removes each argument whose flag in `erase` is set; these must be unused.
HOLM_API void holm_block_erase_args(HolmBlock *block, const bool *erase);

// ## Regions

// The op that holds a region.
HOLM_GETTER HolmOp *holm_region_parent(const HolmRegion *region);

// The position of a region among those of its op.
HOLM_GETTER size_t holm_region_index(const HolmRegion *region);

// The entry block of a region, or NULL if the region is empty.
HOLM_GETTER HolmBlock *holm_region_first(const HolmRegion *region);

// Adds an empty block at the end of a region, and returns it.
HOLM_API HolmBlock *holm_region_add_block(HolmRegion *region);

// Moves all blocks of `from` to the end of `to`.
HOLM_API void holm_region_take_blocks(HolmRegion *to, HolmRegion *from);

// Makes a region self-contained: each value that it uses but does not define
// becomes a new argument, at `loc`, of its entry block. Returns those values,
// in order of first use in a post-order walk.
HOLM_API HolmValueList holm_region_isolate(HolmArena *arena, HolmRegion *region,
                                           HolmLoc loc);

// ## Loops and walks

// Visits each op of a block. The body may move or erase the current op.
#define HOLM_FOR_OPS(op, block)                                  \
  for (HolmOp *op = holm_block_first(block), *op##_next_ = NULL; \
       (op) && (op##_next_ = holm_op_next(op), true); (op) = op##_next_)

// Visits each block of a region.
#define HOLM_FOR_BLOCKS(block, region)                        \
  for (HolmBlock *block = holm_region_first(region); (block); \
       (block) = holm_block_next(block))

// Visits each use of a value, newest first. The body may change the current
// use.
#define HOLM_FOR_USES(use, value)                                       \
  for (HolmUse *use = holm_value_first_use(value), *use##_next_ = NULL; \
       (use) && (use##_next_ = holm_use_next(use), true); (use) = use##_next_)

// Visits `root` and all ops in it, each op after those in its regions. The body
// may move or erase the current op. No walk uses the C stack.
#define HOLM_WALK(op, root)                                            \
  for (HolmOp *op##_root_ = (root), *op = holm_walk_first(op##_root_), \
              *op##_next_ = NULL;                                      \
       (op) && (op##_next_ = holm_walk_next((op), op##_root_), true);  \
       (op) = op##_next_)

// Visits `root` and all ops in it, each op before those in its regions. The
// body must leave the current op where it is.
#define HOLM_WALK_PRE(op, root)                             \
  for (HolmOp *op##_root_ = (root), *op = op##_root_; (op); \
       (op) = holm_walk_pre_next((op), op##_root_))

// The first op that HOLM_WALK visits.
HOLM_GETTER HolmOp *holm_walk_first(HolmOp *root);

// The op that HOLM_WALK visits after `op`, or NULL.
HOLM_GETTER HolmOp *holm_walk_next(const HolmOp *op, const HolmOp *root);

// The op that HOLM_WALK_PRE visits after `op`, or NULL.
HOLM_GETTER HolmOp *holm_walk_pre_next(const HolmOp *op, const HolmOp *root);

// ## Side tables

// The entry of an op in a table from holm_table_create.
HOLM_API void *holm_table_op(HolmTable *table, const HolmOp *op)
    __attribute__((returns_nonnull));

// The entry of a value in such a table.
HOLM_API void *holm_table_value(HolmTable *table, const HolmValue *value)
    __attribute__((returns_nonnull));

HOLM_END_DECLS

#endif  // HOLM_IR_H_
