// The callee's entries go into the caller's list of edges, between a *gate*
// that waits for all that the call did, and the entry of the call:
//
//   {call, after = [a]}     =>     {gate, after = [a]}
//                                  {call/write, after = [gate], effects}
//                                  {call, after = [gate, call/write]}

#include "plugins/sdk/inline/caller.h"

#include "holm/dialects/func.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/location_names.h"
#include "holm/sdk/nodes.h"

typedef struct Entry {
  const HolmAttr *key;  // NULL for the fetch.
  HolmAttrList inputs;
  HolmAttrList after;
  bool has_effects;
  struct Entry *previous;
} Entry;

typedef HOLM_LIST(Entry *) Entries;

struct Caller {
  HolmArena *arena;
  HolmContext *context;
  HolmOp *holder;  // Of the list: a function, or the terminator of a region.
  HolmUniquifier *names;
  HolmMap *by_key;
  HolmMap *by_terminator;  // The same lists as `regions`.
  Entry end;               // Comes after the last entry.
  bool has_changed;
  HOLM_LIST(Caller *) regions;
};

// The inlining of one call.
typedef struct Adoption {
  Caller *caller;
  HolmOp *callee;
  HolmMap *new_keys;
} Adoption;

// "node" of "node@function".
static HolmStr node_part(const HolmAttr *name) {
  HolmStr text = holm_attr_as_str(name);
  if (text.size) text.size = strcspn(text.data, "@");
  return text;
}

// ## Reading and writing a list

static const HolmAttr *field(const HolmAttr *dict, const char *name) {
  return holm_dict_get(dict, holm_str(name));
}

static Entries read_entries(HolmArena *arena, const HolmOp *func) {
  HolmAttrList dicts = holm_attr_items(holm_op_attr(func, HOLM_TF_EDGES_ATTR));
  Entries entries = {0};
  for (size_t i = 0; i < dicts.size; i++) {
    const HolmAttr *dict = dicts.data[i];
    Entry *entry = HOLM_NEW(arena, Entry, 1);
    entry->key = field(dict, HOLM_EDGES_NODE);
    entry->has_effects = field(dict, HOLM_EDGES_EFFECTS) != NULL;
    HOLM_PUSH_ALL(arena, &entry->inputs,
                  holm_attr_items(field(dict, HOLM_EDGES_INPUTS)));
    HOLM_PUSH_ALL(arena, &entry->after,
                  holm_attr_items(field(dict, HOLM_EDGES_AFTER)));
    HOLM_PUSH(arena, &entries, entry);
  }
  return entries;
}

static void insert_before(Caller *caller, Entry *entry, Entry *anchor) {
  entry->previous = anchor->previous;
  anchor->previous = entry;
  if (entry->key) holm_map_set(caller->by_key, entry->key, entry);
}

static void reserve(Caller *caller, const HolmAttr *name) {
  if (name && !holm_uniquifier_has(caller->names, node_part(name)))
    holm_uniquifier_take(caller->names, node_part(name));
}

static Caller *read_list(HolmArena *arena, HolmOp *holder,
                         HolmUniquifier *names) {
  Caller *caller = HOLM_NEW(arena, Caller, 1);
  *caller = (Caller){.arena = arena,
                     .context = holm_op_context(holder),
                     .holder = holder,
                     .names = names,
                     .by_key = holm_map_create(arena)};
  Entries entries = read_entries(arena, holder);
  for (size_t i = 0; i < entries.size; i++) {
    reserve(caller, entries.data[i]->key);
    insert_before(caller, entries.data[i], &caller->end);
  }
  return caller;
}

Caller *holm_caller_read(HolmArena *arena, HolmOp *func) {
  holm_edges_remember(func);
  Caller *caller = read_list(
      arena, func, holm_uniquifier_create(arena, holm_op_context(func)));
  caller->by_terminator = holm_map_create(arena);
  HOLM_WALK (op, func) {
    if (op == func) continue;
    reserve(caller, holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
    reserve(caller, holm_op_attr(op, HOLM_EDGES_KEY_ATTR));
  }
  return caller;
}

// The list for `call`: that of the nearest region that will become a function.
static Caller *list_around(Caller *function, const HolmOp *call) {
  while (holm_flow_kind(holm_op_parent(call)) == HOLM_FLOW_WRAPPER)
    call = holm_op_parent(call);
  HolmFlowKind kind = holm_flow_kind(holm_op_parent(call));
  HolmOp *end = holm_block_terminator(holm_op_block(call));
  if (!end || (kind != HOLM_FLOW_LOOP && kind != HOLM_FLOW_BRANCH))
    return function;
  Caller *region = holm_map_get(function->by_terminator, end);
  if (region) return region;
  region = read_list(function->arena, end, function->names);
  holm_map_set(function->by_terminator, end, region);
  HOLM_PUSH(function->arena, &function->regions, region);
  return region;
}

static const HolmAttr *dict_of(HolmContext *context, const Entry *entry) {
  HolmNamedAttr parts[4];
  size_t count = 0;
  if (entry->key)
    parts[count++] = holm_named_attr(context, HOLM_EDGES_NODE, entry->key);
  if (entry->inputs.size)
    parts[count++] = holm_named_attr(context, HOLM_EDGES_INPUTS,
                                     holm_attr_array(context, entry->inputs));
  if (entry->after.size)
    parts[count++] = holm_named_attr(context, HOLM_EDGES_AFTER,
                                     holm_attr_array(context, entry->after));
  if (entry->has_effects)
    parts[count++] =
        holm_named_attr(context, HOLM_EDGES_EFFECTS, holm_attr_unit(context));
  return holm_attr_dict(context, parts, count);
}

void holm_caller_write(Caller *caller) {
  for (size_t i = 0; i < caller->regions.size; i++)
    holm_caller_write(caller->regions.data[i]);
  if (!caller->has_changed) return;
  caller->has_changed = false;
  Entries stack = {0};
  for (Entry *entry = caller->end.previous; entry; entry = entry->previous)
    HOLM_PUSH(caller->arena, &stack, entry);
  HolmAttrList dicts = {0};
  while (stack.size)
    HOLM_PUSH(caller->arena, &dicts,
              dict_of(caller->context, HOLM_POP(&stack)));
  holm_op_set_attr(caller->holder, HOLM_TF_EDGES_ATTR,
                   holm_attr_array(caller->context, dicts));
}

// ## Names

static const HolmAttr *fresh_key(const Caller *caller) {
  return holm_uniquifier_take_joined(caller->names, holm_str("inlined"), "#",
                                     1);
}

static const HolmAttr *text_attr(const Caller *caller, HolmStr first,
                                 const char *joint, HolmStr second) {
  HolmStr parts[] = {first, holm_str(joint), second};
  char *text =
      HOLM_NEW(caller->arena, char, first.size + parts[1].size + second.size);
  size_t size = 0;
  for (size_t i = 0; i < HOLM_COUNT(parts); size += parts[i++].size) {
    if (parts[i].size) memcpy(text + size, parts[i].data, parts[i].size);
  }
  return holm_attr_string(caller->context, (HolmStr){text, size});
}

static const HolmAttr *colocation_with(const Caller *caller, HolmStr node) {
  return text_attr(caller, holm_str(HOLM_TF_COLOCATION_PREFIX), "", node);
}

static void rename_node(Adoption *self, HolmOp *op, HolmStr scope) {
  Caller *caller = self->caller;
  const HolmAttr *old = holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR);
  HolmStr node = node_part(old);
  HolmStr wanted =
      scope.size ? holm_attr_as_str(text_attr(caller, scope, "/", node)) : node;
  HolmStr unique = holm_attr_as_str(
      holm_uniquifier_take_joined(caller->names, wanted, "_", 1));
  const HolmAttr *name = text_attr(
      caller, unique, "", holm_str(holm_attr_as_str(old).data + node.size));
  holm_op_set_attr(op, HOLM_TF_NODE_NAME_ATTR, name);
  if (!holm_map_get(self->new_keys, old))
    holm_map_set(self->new_keys, old, (void *)name);
  holm_map_set(self->new_keys, colocation_with(caller, node),
               (void *)colocation_with(caller, unique));
}

static const HolmAttr *new_key(Adoption *self, const HolmAttr *old) {
  if (!holm_map_get(self->new_keys, old))
    holm_map_set(self->new_keys, old, (void *)fresh_key(self->caller));
  return holm_map_get(self->new_keys, old);
}

static void rename_keys(Adoption *self, HolmAttrList keys) {
  for (size_t i = 0; i < keys.size; i++)
    keys.data[i] = new_key(self, keys.data[i]);
}

static Entries read_renamed(Adoption *self, const HolmOp *holder) {
  Entries entries = read_entries(self->caller->arena, holder);
  for (size_t i = 0; i < entries.size; i++) {
    Entry *entry = entries.data[i];
    if (entry->key) entry->key = new_key(self, entry->key);
    rename_keys(self, entry->inputs);
    rename_keys(self, entry->after);
  }
  return entries;
}

static void rename_list(Adoption *self, HolmOp *holder) {
  const Caller *caller = self->caller;
  Entries entries = read_renamed(self, holder);
  HolmAttrList dicts = {0};
  for (size_t i = 0; i < entries.size; i++)
    HOLM_PUSH(caller->arena, &dicts, dict_of(caller->context, entries.data[i]));
  holm_op_set_attr(holder, HOLM_TF_EDGES_ATTR,
                   holm_attr_array(caller->context, dicts));
}

static void rename_colocation(const Adoption *self, HolmOp *op) {
  HolmAttrList old = holm_attr_items(holm_op_attr(op, HOLM_TF_COLOCATION_ATTR));
  HolmAttrList groups = {0};
  for (size_t i = 0; i < old.size; i++) {
    const HolmAttr *group = holm_map_get(self->new_keys, old.data[i]);
    HOLM_PUSH(self->caller->arena, &groups, group ? group : old.data[i]);
  }
  if (groups.size)
    holm_op_set_attr(op, HOLM_TF_COLOCATION_ATTR,
                     holm_attr_array(self->caller->context, groups));
}

// A callee that was outlined from its caller has no list and no named call. Its
// nodes are the caller's own, and keep their parts in the model.
static void rename_nodes(Adoption *self, const HolmOp *call) {
  HolmStr scope = node_part(holm_op_attr(call, HOLM_TF_NODE_NAME_ATTR));
  if (!scope.size && !holm_edges_are_remembered(self->callee)) return;
  HOLM_WALK (op, self->callee) {
    if (op == self->callee) continue;
    if (holm_node_is_named(op)) rename_node(self, op, scope);
    const HolmAttr *key = holm_op_attr(op, HOLM_EDGES_KEY_ATTR);
    holm_op_set_attr(op, "graphdef.after", NULL);
    holm_op_set_attr(op, "graphdef.control_output", NULL);
    if (key) holm_op_set_attr(op, HOLM_EDGES_KEY_ATTR, new_key(self, key));
  }
  HOLM_WALK (op, self->callee) {
    rename_colocation(self, op);
    if (op != self->callee && holm_edges_are_remembered(op))
      rename_list(self, op);
  }
}

// ## Edges

static Entry *create_entry(const Caller *caller, HolmOp *op) {
  Entry *entry = HOLM_NEW(caller->arena, Entry, 1);
  entry->key = op ? holm_edges_key_of(op) : NULL;
  if (entry->key) return entry;
  entry->key = fresh_key(caller);
  if (op) holm_op_set_attr(op, HOLM_EDGES_KEY_ATTR, entry->key);
  return entry;
}

// Whether no pass has added, removed or moved an effect.
static bool lists_effects_of(Entries entries, const HolmBlock *body) {
  size_t at = 0;
  HOLM_FOR_OPS (op, body) {
    bool is_end = !holm_op_next(op);
    if (!is_end && !holm_edges_may_have_effects(op)) continue;
    while (at < entries.size && !entries.data[at]->has_effects) at++;
    if (at == entries.size) return is_end;
    if (entries.data[at++]->key != holm_edges_key_of(op)) return false;
  }
  return false;
}

// The keys of the nodes that have a control edge, in or out.
static HolmMap *find_ordered(HolmArena *arena, Entries entries) {
  HolmMap *ordered = holm_map_create(arena);
  for (size_t i = 0; i < entries.size; i++) {
    const Entry *entry = entries.data[i];
    if (entry->key && entry->after.size)
      holm_map_set(ordered, entry->key, ordered);
    for (size_t j = 0; j < entry->after.size; j++)
      holm_map_set(ordered, entry->after.data[j], ordered);
  }
  return ordered;
}

// Returns entries that make the effects, and the ops that `ordered` has, run in
// the order of the text.
static Entries chain(const Adoption *self, const HolmMap *ordered) {
  const Caller *caller = self->caller;
  Entries entries = {0};
  HOLM_FOR_OPS (op, holm_func_body(self->callee)) {
    const HolmAttr *key = holm_edges_key_of(op);
    bool has_effects = holm_op_next(op) && holm_edges_may_have_effects(op);
    if (!has_effects && !(key && holm_map_get(ordered, key))) continue;
    Entry *entry = create_entry(caller, op);
    entry->has_effects = has_effects;
    if (entries.size)
      HOLM_PUSH(caller->arena, &entry->after,
                entries.data[entries.size - 1]->key);
    HOLM_PUSH(caller->arena, &entries, entry);
  }
  return entries;
}

static Entries entries_of_callee(Adoption *self) {
  Entries entries = read_renamed(self, self->callee);
  return lists_effects_of(entries, holm_func_body(self->callee))
             ? entries
             : chain(self, find_ordered(self->caller->arena, entries));
}

// A pure op may fail unless it waits for the check that the call waited for. It
// does so through an identity of each argument, since TensorFlow's oneDNN
// rewrites abort on a convolution that has a control edge.
static void hold_arguments(const Adoption *self, const HolmAttr *gate,
                           Entry *call) {
  Caller *caller = self->caller;
  const HolmBlock *body = holm_func_body(self->callee);
  HolmOp *first = holm_block_first(body);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmValue *arg = holm_block_arg(body, i);
    const HolmType *type = holm_value_type(arg);
    if (!holm_value_is_used(arg) || !holm_type_is_tensor(type) ||
        holm_tf_is_handle(arg) || holm_tf_type_is_ref(type))
      continue;
    HolmValue *held = holm_tf_identity_before(first, arg);
    holm_value_replace_uses(arg, held);
    holm_op_set_operand(holm_value_op(held), 0, arg);
    holm_op_set_loc(holm_value_op(held), holm_op_loc(self->callee));
    Entry *entry = create_entry(caller, holm_value_op(held));
    HOLM_PUSH(caller->arena, &entry->after, gate);
    insert_before(caller, entry, call);
  }
}

// Makes `exit` wait for what the callee's fetch did, and for all effects.
static void await_ends(HolmArena *arena, Entries entries, Entry *exit) {
  HolmMap *is_awaited = holm_map_create(arena);
  for (size_t i = entries.size; i--;) {
    const Entry *entry = entries.data[i];
    if (!entry->key) {
      HOLM_PUSH_ALL(arena, &exit->inputs, entry->inputs);
      HOLM_PUSH_ALL(arena, &exit->after, entry->after);
    } else if (!holm_map_get(is_awaited, entry->key)) {
      if (!entry->has_effects) continue;
      HOLM_PUSH(arena, &exit->after, entry->key);
    }
    for (size_t j = 0; j < entry->after.size; j++)
      holm_map_set(is_awaited, entry->after.data[j], is_awaited);
  }
}

static void expand_entry(Adoption *self, Entry *call) {
  Caller *caller = self->caller;
  Entries entries = entries_of_callee(self);
  const HolmAttr *gate = NULL;
  if (call->after.size || (entries.size && call->inputs.size)) {
    Entry *entry = create_entry(caller, NULL);
    entry->inputs = call->inputs;
    entry->after = call->after;
    insert_before(caller, entry, call);
    gate = entry->key;
    if (call->after.size) hold_arguments(self, gate, call);
    call->inputs = call->after = (HolmAttrList){0};
    HOLM_PUSH(caller->arena, &call->after, gate);
  }
  call->has_effects = false;
  await_ends(caller->arena, entries, call);
  for (size_t i = 0; i < entries.size; i++) {
    if (!entries.data[i]->key) continue;
    if (gate && entries.data[i]->has_effects)
      HOLM_PUSH(caller->arena, &entries.data[i]->after, gate);
    insert_before(caller, entries.data[i], call);
  }
  caller->has_changed = true;
}

// A call that is not listed takes its order from the text. An effect that is
// listed and gone asks the same for all effects of a function.
static void add_unlisted(Adoption *self) {
  Caller *caller = self->caller;
  Entry *anchor = caller->end.previous;
  if (!anchor || anchor->key) anchor = &caller->end;
  Entry *call = create_entry(caller, NULL);
  insert_before(caller, call, anchor);
  expand_entry(self, call);
  call->has_effects = true;
}

// A graph for sessions chains the effects that it does not list, and one
// without a list has its own edges still.
static bool takes_unlisted(const HolmOp *holder) {
  return !holm_op_is(holder, HOLM_FUNC) ||
         (!holm_func_is_session_graph(holder) &&
          (holm_edges_are_remembered(holder) ||
           !holm_tf_executor_graph_of(holder)));
}

bool holm_caller_adopt(Caller *function, const HolmOp *call, HolmOp *callee) {
  Caller *caller = list_around(function, call);
  Adoption self = {caller, callee, holm_map_create(caller->arena)};
  rename_nodes(&self, call);
  const HolmAttr *key = holm_edges_key_of(call);
  Entry *entry = key ? holm_map_get(caller->by_key, key) : NULL;
  if (entry) {
    expand_entry(&self, entry);
    return entry->inputs.size || entry->after.size;
  }
  if (holm_attr_items(holm_op_attr(callee, HOLM_TF_EDGES_ATTR)).size &&
      takes_unlisted(caller->holder))
    add_unlisted(&self);
  return false;
}
