#include "holm/sdk/webs.h"

// A member that is in no web yet has no `next`.
static uint32_t add_member(HolmWebs *webs, HolmOp *op, HolmValue *value,
                           size_t index) {
  HOLM_PUSH(webs->arena, &webs->members,
            (HolmWebMember){op, value, (uint32_t)index, 0});
  return (uint32_t)holm_union_find_add(webs->arena, &webs->partition);
}

HolmWebs *holm_webs_create(HolmArena *arena, size_t capacity) {
  HolmWebs *webs = HOLM_NEW(arena, HolmWebs, 1);
  webs->arena = arena;
  webs->numbers = holm_table_create(arena, sizeof(uint32_t));
  webs->members.data = HOLM_NEW(arena, HolmWebMember, 1 + capacity);
  webs->partition.parents.data = HOLM_NEW(arena, uint32_t, 1 + capacity);
  webs->members.capacity = webs->partition.parents.capacity = 1 + capacity;
  add_member(webs, NULL, NULL, 0);
  return webs;
}

static HolmWeb web_of(HolmWebs *webs, size_t member) {
  return member && webs->members.data[member].next
             ? (HolmWeb)holm_union_find_root(&webs->partition, member)
             : 0;
}

HolmWeb holm_web_of_value(HolmWebs *webs, const HolmValue *value) {
  return web_of(webs, *(uint32_t *)holm_table_value(webs->numbers, value));
}

HolmWeb holm_web_of_operand(HolmWebs *webs, const HolmOp *op, size_t index) {
  uint32_t first = *(uint32_t *)holm_table_op(webs->numbers, op);
  return first ? web_of(webs, first + index) : 0;
}

static HolmWeb enter(HolmWebs *webs, uint32_t member) {
  if (!webs->members.data[member].next)
    webs->members.data[member].next = member;
  return web_of(webs, member);
}

static HolmWeb enter_value(HolmWebs *webs, HolmValue *value) {
  uint32_t *number = holm_table_value(webs->numbers, value);
  if (!*number) {
    HolmOp *op = holm_value_op(value);
    *number =
        add_member(webs, op ? op : holm_block_parent(holm_value_block(value)),
                   value, holm_value_index(value));
  }
  return enter(webs, *number);
}

static HolmWeb enter_operand(HolmWebs *webs, HolmOp *op, size_t index) {
  uint32_t *first = holm_table_op(webs->numbers, op);
  if (!*first) {
    *first = (uint32_t)webs->members.size;
    for (size_t i = 0; i < holm_op_num_operands(op); i++)
      add_member(webs, op, NULL, i);
  }
  return enter(webs, *first + (uint32_t)index);
}

void holm_webs_add_edge(HolmWebs *webs, HolmFlowEdge edge) {
  HolmWeb source = enter_operand(webs, edge.user, edge.operand);
  HolmWeb target = edge.target ? enter_value(webs, edge.target) : source;
  if (source == target) return;
  HolmWebMember *members = webs->members.data;
  uint32_t after_source = members[source].next;
  members[source].next = members[target].next;
  members[target].next = after_source;
  holm_union_find_join(&webs->partition, source, target);
}

static void add_visited(void *webs, HolmFlowEdge edge) {
  holm_webs_add_edge(webs, edge);
}

void holm_webs_add_op(HolmWebs *webs, HolmSymbols *symbols, HolmOp *op) {
  holm_flow_visit_edges(symbols, op, add_visited, webs);
}
