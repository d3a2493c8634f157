// Making and erasing ops, and access to their parts.

#include "core/ir/handles.h"
#include "core/ir/prefetch.h"

static size_t successors_size(size_t count) {
  return count ? sizeof(HolmSuccessors) + count * sizeof(HolmBlock *) : 0;
}

static char *allocate(HolmWorker *worker, const HolmOpInfo *info, size_t size) {
  // A loop over functions wants their attributes, and not what is inside them.
  if (info->traits & HOLM_TRAIT_ISOLATED)
    return holm_arena_take(worker->node_arena, size);
  size_t words = size / sizeof(void *);
  if (words >= HOLM_NUM_OP_SIZES || !worker->free_ops[words])
    return holm_arena_take(worker->ir_arena, size);
  char *memory = worker->free_ops[words];
  HOLM_UNPOISON(memory, size);
  memcpy(&worker->free_ops[words], memory, sizeof(void *));
  return memory;
}

static void recycle(HolmWorker *worker, HolmOp *op) {
  size_t words = op->words;
  char *memory = (char *)op - op->num_results * sizeof(HolmValue);
  memcpy(memory, &worker->free_ops[words], sizeof(void *));
  worker->free_ops[words] = memory;
  HOLM_POISON(memory, words * sizeof(void *));
}

static void quarantine(HolmWorker *worker, HolmOp *op) {
  HOLM_SET(op->next, NULL);
  if (worker->quarantine.size++) {
    HOLM_SET(worker->quarantine.newest->next, op);
  } else {
    worker->quarantine.oldest = op;
  }
  worker->quarantine.newest = op;
  if (worker->quarantine.size <= HOLM_QUARANTINE_SIZE) return;
  HolmOp *oldest = worker->quarantine.oldest;
  worker->quarantine.oldest = HOLM_AT(oldest->next);
  worker->quarantine.size--;
  recycle(worker, oldest);
}

static void mark_erased(HolmValue *value, const char *rule) {
  HOLM_CHECK_IN("holm_op_erase", !HOLM_AT(value->first_use), rule);
  value->id = HOLM_ERASED;
}

static void mark_region_erased(HolmRegion *region) {
  region->index = HOLM_ERASED;
  HOLM_FOR_CHAIN (block, region->first) holm_block_mark_erased(block);
}

void holm_block_mark_erased(HolmBlock *block) {
  block->num_ops = HOLM_ERASED;
  for (size_t i = 0; i < block->num_args; i++)
    mark_erased(holm_block_arg_at(block, i),
                "an argument of an erased block is still used");
}

static void release(HolmWorker *worker, HolmOp *op) {
  for (size_t i = 0; i < op->num_results; i++)
    mark_erased(holm_op_result_at(op, i),
                "a result of the erased op is still used");
  for (size_t i = 0; i < op->num_regions; i++)
    mark_region_erased(holm_op_regions(op)[i]);
  op->id = HOLM_ERASED;
  op->info = (HolmInfoLink){0};
  worker->num_erased_ops++;
  if (op->words) quarantine(worker, op);
}

__attribute__((noinline)) static const HolmAttr *with_defaults(
    const HolmOpInfo *info, const HolmAttr *attrs) {
  for (size_t i = 0; i < info->attr_rules.size; i++) {
    const HolmAttrRule *rule = &info->attr_rules.data[i];
    HolmStr name = holm_attr_as_str(rule->name);
    if (rule->default_value && !holm_dict_get(attrs, name))
      attrs = holm_dict_with(attrs, name, rule->default_value);
  }
  return attrs;
}

HolmOp *holm_op_alloc(const HolmOpInfo *info, HolmLoc loc,
                      const HolmAttr *attrs, HolmOpCounts counts) {
  HolmContext *context = info->context;
  if (counts.operands > HOLM_MAX_VALUES || counts.results > HOLM_MAX_VALUES ||
      counts.regions > HOLM_MAX_REGIONS)
    holm_out_of_memory();
  if (!attrs) attrs = context->empty_dict;
  if (info->has_default_attrs) attrs = with_defaults(info, attrs);

  size_t op_at = counts.results * sizeof(HolmValue);
  size_t operands_at = op_at + sizeof(HolmOp) +
                       counts.regions * sizeof(HolmRegion *) +
                       successors_size(counts.successors);
  size_t size = operands_at + counts.operands * sizeof(HolmUse);
  size_t words = size / sizeof(void *);
  HolmWorker *worker = holm_worker(context);
  char *memory = allocate(worker, info, size);

  // The next ops go here, and fresh memory is not in the cache.
  holm_prefetch_ahead(memory, 4);

  HolmOp *op = (HolmOp *)(memory + op_at);
  HolmUse *operands = (HolmUse *)(memory + operands_at);
  *op = (HolmOp){
      .info = holm_link_info(info),
      .operands = holm_link_use(operands),
      .num_operands = (uint32_t)counts.operands,
      .num_results = (uint32_t)counts.results,
      .id = holm_ids_take(&worker->op_ids, &context->num_op_ids, 1),
      .num_regions = (uint32_t)counts.regions,
      .has_symbols = attrs->node.has_symbols,
      .has_successors = counts.successors > 0,
      .words = words < HOLM_NUM_OP_SIZES ? (uint32_t)words : 0,
      .attrs = holm_link_attr(attrs),
      .loc = loc,
  };
  uint32_t first_id = holm_ids_take(&worker->value_ids, &context->num_value_ids,
                                    counts.results);
  for (uint32_t i = 0; i < counts.results; i++)
    *holm_op_result_at(op, i) = (HolmValue){.id = first_id + i, .index = i};
  for (size_t i = 0; i < counts.operands; i++)
    operands[i] = (HolmUse){.op = holm_link_op(op)};
  if (counts.successors) holm_op_successors(op)->count = counts.successors;
  return op;
}

void holm_op_adopt_region(HolmOp *op, size_t index, HolmRegion *region) {
  holm_op_regions(op)[index] = region;
  HOLM_SET(region->op, op);
  region->index = (uint32_t)index;
}

static void check_spec(const char *function, const HolmOpSpec *spec) {
  HOLM_CHECK_HANDLE_IN(function, "`spec`", spec);
  HOLM_CHECK_HANDLE_IN(function, "the op's name", spec->name);
  HOLM_CHECK_LIST_IN(function, "the operands", spec->operands);
  HOLM_CHECK_LIST_IN(function, "the result types", spec->result_types);
  for (size_t i = 0; i < spec->num_successors; i++)
    HOLM_CHECK_HANDLE_IN(function, "a successor", spec->successors[i]);
  HOLM_CHECK_IN(function,
                !spec->attrs || holm_attr_kind(spec->attrs) == HOLM_ATTR_DICT,
                "the attributes must be a dictionary");
}

HolmOp *holm_op_create_for(const char *function, HolmContext *context,
                           const HolmOpSpec *spec) {
  check_spec(function, spec);
  const HolmOpInfo *info =
      holm_op_info_get(context, holm_str(spec->name), spec->loc);
  if (!info) return NULL;
  HolmOp *op =
      holm_op_alloc(info, spec->loc, spec->attrs,
                    (HolmOpCounts){spec->operands.size, spec->result_types.size,
                                   spec->num_regions, spec->num_successors});
  for (size_t i = 0; i < spec->operands.size; i++)
    holm_use_attach(&holm_op_uses(op)[i], spec->operands.data[i]);
  for (size_t i = 0; i < spec->result_types.size; i++)
    HOLM_SET(holm_op_result_at(op, i)->type, spec->result_types.data[i]);
  for (size_t i = 0; i < spec->num_regions; i++)
    holm_op_adopt_region(op, i, holm_region_alloc(context));
  for (size_t i = 0; i < spec->num_successors; i++)
    holm_op_successors(op)->blocks[i] = spec->successors[i];
  return op;
}

HolmOp *holm_op_create(HolmContext *context, const HolmOpSpec *spec) {
  return holm_op_create_for(__func__, context, spec);
}

HolmOp *holm_module_create(HolmContext *context, HolmLoc loc) {
  HolmOp *module = holm_op_create(
      context,
      &(HolmOpSpec){.name = HOLM_MODULE, .loc = loc, .num_regions = 1});
  holm_region_add_block(holm_op_region(module, 0));
  return module;
}

static void drop_own_operands(HolmOp *op) {
  for (size_t i = 0; i < op->num_operands; i++)
    holm_use_drop(&holm_op_uses(op)[i]);
}

void holm_op_drop_operands(HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  holm_op_touch(op);
  if (op->num_regions) {
    HOLM_WALK (inner, op) drop_own_operands(inner);
  } else {
    drop_own_operands(op);
  }
}

void holm_op_erase(HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  holm_op_drop_operands(op);
  holm_op_detach(op);
  HolmWorker *worker = holm_worker(holm_heap_owner(op));
  HolmListener *listener = worker->listener;
  HOLM_WALK (inner, op) {
    HOLM_CHECK(inner != worker->anchor,
               "a pass may not erase the op that it runs on");
    if (listener) listener->op_erased(listener, inner);
    release(worker, inner);
  }
}

HolmContext *holm_op_context(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return holm_heap_owner(op);
}

HolmStr holm_op_name(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->info)->name;
}

HolmStr holm_op_dialect(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->info)->dialect;
}

HolmLoc holm_op_loc(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->loc;
}

void holm_op_set_loc(HolmOp *op, HolmLoc loc) {
  HOLM_CHECK_HANDLE(op);
  holm_op_touch(op);
  op->loc = loc;
}

const HolmAttr *holm_op_attrs(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->attrs);
}

void holm_op_set_attrs(HolmOp *op, const HolmAttr *dict) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_HANDLE(dict);
  if (dict == HOLM_AT(op->attrs)) return;
  HOLM_CHECK(holm_attr_kind(dict) == HOLM_ATTR_DICT,
             "the attributes must be a dictionary");
  holm_op_touch(op);
  HOLM_SET(op->attrs, dict);
  op->has_symbols = dict->node.has_symbols;
}

size_t holm_op_num_regions(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->num_regions;
}

HolmRegion *holm_op_region(const HolmOp *op, size_t index) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK(index < op->num_regions, "the op has no such region");
  return holm_op_regions(op)[index];
}

HolmBlock *holm_op_body(const HolmOp *op, size_t region) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK(region < op->num_regions, "the op has no such region");
  return HOLM_AT(holm_op_regions(op)[region]->first);
}

size_t holm_op_num_successors(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->has_successors ? holm_op_successors(op)->count : 0;
}

HolmBlock *holm_op_successor(const HolmOp *op, size_t index) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK(index < holm_op_num_successors(op),
             "the op has no such successor");
  return holm_op_successors(op)->blocks[index];
}

HolmBlock *holm_op_block(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->block);
}

HolmOp *holm_op_parent(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  const HolmBlock *block = HOLM_AT(op->block);
  return block ? holm_block_owner(block) : NULL;
}

HolmOp *holm_op_next(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  holm_op_prefetch_in_block(op);
  return HOLM_AT(op->next);
}

HolmOp *holm_op_prev(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->prev);
}

void *holm_table_op(HolmTable *table, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return holm_table_at(table, HOLM_ID_OP, op->id);
}
