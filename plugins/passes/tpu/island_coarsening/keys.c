#include "plugins/passes/tpu/island_coarsening/keys.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"

#define UNREPLICATED_KEY "__no_replication_cluster"

typedef struct FunctionKeys {
  HolmAttrList list;
  HolmMap *set;
  const HolmOp *asked_by;  // The graph that `answer` is for.
  Cluster *answer;
} FunctionKeys;

const HolmAttr *key_of(const HolmOp *op) {
  const HolmAttr *key = holm_tf_string_attr(op, "_tpu_compilation_status");
  if (key || !holm_tf_is_compiled_for_tpu(op)) return key;
  key = holm_tf_string_attr(op, HOLM_TF_REPLICATION_INFO_ATTR);
  return key ? key
             : holm_attr_string(holm_op_context(op),
                                holm_str(UNREPLICATED_KEY));
}

static FunctionKeys *keys_in(KeyIndex *index, HolmOp *func) {
  FunctionKeys *keys = holm_map_get(index->functions, func);
  if (keys) return keys;
  keys = HOLM_NEW(index->arena, FunctionKeys, 1);
  keys->set = holm_map_create(index->arena);
  holm_map_set(index->functions, func, keys);
  HOLM_WALK (op, func) {
    const HolmAttr *key = key_of(op);
    if (!key || holm_map_get(keys->set, key)) continue;
    holm_map_set(keys->set, key, op);
    HOLM_PUSH(index->arena, &keys->list, key);
  }
  return keys;
}

static Cluster *earlier(Cluster *a, Cluster *b) {
  return !a || (b && b->root < a->root) ? b : a;
}

// Goes through the shorter list, as either may be long and met many times.
static Cluster *first_shared(const Graph *graph, const FunctionKeys *keys) {
  Cluster *first = NULL;
  if (keys->list.size <= graph->clusters.size) {
    for (size_t i = 0; i < keys->list.size; i++) {
      first = earlier(first,
                      holm_map_get(graph->clusters_by_key, keys->list.data[i]));
    }
    return first;
  }
  for (size_t i = 0; !first && i < graph->clusters.size; i++) {
    if (holm_map_get(keys->set, graph->clusters.data[i]->key))
      first = graph->clusters.data[i];
  }
  return first;
}

Cluster *first_cluster_called(KeyIndex *index, const Graph *graph,
                              const HolmOp *op) {
  const HolmAttr *attrs = holm_op_attrs(op);
  Cluster *first = NULL;
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmOp *callee =
        holm_func_resolve(index->symbols, op, holm_dict_entry(attrs, i).value);
    // The graph's own function has every key, which says nothing of the call.
    if (!callee || holm_op_ancestor_in(op, holm_op_block(callee)) == callee)
      continue;
    FunctionKeys *keys = keys_in(index, callee);
    if (keys->asked_by != graph->op) {
      keys->asked_by = graph->op;
      keys->answer = first_shared(graph, keys);
    }
    first = earlier(first, keys->answer);
  }
  return first;
}
