#include "plugins/formats/saved_model/model/model.h"

#include <stdlib.h>
#include <unistd.h>

#include "holm/sdk/dtypes.h"
#include "holm/sdk/text_buffer.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/lib/proto/fields.h"

// The field of an Any that holds its message.
enum { ANY_VALUE = 2 };

// Endpoints and signatures both start with their key.
static int compare_keys(const void *a, const void *b) {
  return holm_str_compare(*(const HolmStr *)a, *(const HolmStr *)b);
}

static HolmAttrList tensors_of(HolmArena *arena, HolmContext *context,
                               HolmStr endpoint) {
  HolmAttrList names = {0};
  HOLM_LIST(HolmStr) parts = {0};
  HOLM_PUSH(arena, &parts, endpoint);
  for (size_t i = 0; i < parts.size; i++) {
    HolmStr part = parts.data[i];
    WIRE_FOR_EACH (name, part, ENDPOINT_NAME)
      HOLM_PUSH(arena, &names, holm_attr_string(context, name.bytes));
    WIRE_FOR_FIELDS (name, wire_bytes(part, ENDPOINT_COO_SPARSE))
      HOLM_PUSH(arena, &names, holm_attr_string(context, name.bytes));
    WIRE_FOR_EACH (inner, wire_bytes(part, ENDPOINT_COMPOSITE_TENSOR),
                   COMPOSITE_COMPONENTS)
      HOLM_PUSH(arena, &parts, inner.bytes);
  }
  return names;
}

static Endpoints read_endpoints(HolmArena *arena, HolmContext *context,
                                HolmStr signature, uint32_t side) {
  Endpoints endpoints = {0};
  WIRE_FOR_EACH (entry, signature, side) {
    HolmStr message = wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE);
    HOLM_PUSH(arena, &endpoints,
              (Endpoint){wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY), message,
                         wire_bytes(message, ENDPOINT_NAME),
                         tensors_of(arena, context, message)});
  }
  if (endpoints.size)
    qsort(endpoints.data, endpoints.size, sizeof(Endpoint), compare_keys);
  return endpoints;
}

static void add_signature(HolmArena *arena, HolmContext *context, Model *model,
                          HolmStr entry) {
  HolmStr message = wire_bytes(entry, HOLM_WIRE_ENTRY_VALUE);
  Signature signature = {
      wire_bytes(entry, HOLM_WIRE_ENTRY_KEY), message,
      read_endpoints(arena, context, message, METHOD_INPUTS),
      read_endpoints(arena, context, message, METHOD_OUTPUTS)};
  if (holm_str_is(signature.key, INIT_SIGNATURE) && signature.outputs.size)
    model->initializer = signature.outputs.data[0].name;
  if (!holm_str_starts_with(signature.key, "__saved_model_"))
    HOLM_PUSH(arena, &model->signatures, signature);
}

static void add_asset(HolmArena *arena, Model *model, HolmStr asset) {
  HOLM_PUSH(arena, &model->assets,
            (Asset){wire_bytes(wire_bytes(asset, ASSET_TENSOR), ENDPOINT_NAME),
                    wire_bytes(asset, ASSET_FILENAME)});
}

static HolmStr collection(const Model *model, const char *key, uint32_t list) {
  WIRE_FOR_EACH (entry, model->message, META_GRAPH_COLLECTION_DEF) {
    if (holm_str_is(wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_KEY), key))
      return wire_bytes(wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE), list);
  }
  return holm_str("");
}

Model model_read(HolmArena *arena, const HolmOp *module) {
  Model model = {.message =
                     holm_attr_as_str(holm_op_attr(module, META_GRAPH_ATTR))};
  WIRE_FOR_EACH (entry, model.message, META_GRAPH_SIGNATURE_DEF)
    add_signature(arena, holm_op_context(module), &model, entry.bytes);
  if (model.signatures.size)
    qsort(model.signatures.data, model.signatures.size, sizeof(Signature),
          compare_keys);
  static const char *const INITIALIZERS[] = {MAIN_OP_COLLECTION,
                                             "legacy_init_op"};
  for (size_t i = 0; i < HOLM_COUNT(INITIALIZERS) && !model.initializer.size;
       i++)
    model.initializer =
        wire_bytes(collection(&model, INITIALIZERS[i], COLLECTION_NODE_LIST),
                   STRINGS_VALUE);
  WIRE_FOR_EACH (asset, model.message, META_GRAPH_ASSET_FILE_DEF)
    add_asset(arena, &model, asset.bytes);
  if (!model.assets.size) {
    WIRE_FOR_FIELDS (
        any, collection(&model, "saved_model_assets", COLLECTION_ANY_LIST))
      add_asset(arena, &model, wire_bytes(any.bytes, ANY_VALUE));
  }
  model.restorer = wire_bytes(wire_bytes(model.message, META_GRAPH_SAVER_DEF),
                              SAVER_RESTORE_OP_NAME);
  for (const HolmOp *op = module; op && !model.directory;
       op = holm_op_parent(op)) {
    HolmStr directory = holm_attr_as_str(holm_op_attr(op, FILES_ATTR));
    if (directory.size) model.directory = directory.data;
  }
  return model;
}

static HolmStr meta_info_of(const HolmOp *module) {
  return wire_bytes(holm_attr_as_str(holm_op_attr(module, META_GRAPH_ATTR)),
                    META_GRAPH_META_INFO_DEF);
}

const char *model_tags(HolmArena *arena, const HolmOp *module) {
  HolmTextBuffer text = {.arena = arena};
  WIRE_FOR_EACH (tag, meta_info_of(module), META_INFO_TAGS) {
    if (text.bytes.size) holm_text_add_char(&text, ',');
    holm_text_add_legibly(&text, tag.bytes);
  }
  return holm_arena_copy(arena, holm_text_view(&text));
}

static bool is_among(HolmStr list, HolmStr item) {
  while (list.size) {
    if (holm_str_equal(holm_str_take_until(&list, ','), item)) return true;
  }
  return false;
}

static bool has_all(HolmStr list, HolmStr items) {
  while (items.size) {
    if (!is_among(list, holm_str_take_until(&items, ','))) return false;
  }
  return true;
}

static void hoist(HolmOp *module, HolmOp *chosen) {
  const HolmAttr *attrs = holm_op_attrs(chosen);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr entry = holm_dict_entry(attrs, i);
    holm_op_set_attr(module, holm_attr_as_str(entry.name).data, entry.value);
  }
  HolmBlock *body = holm_op_body(module, 0);
  HOLM_FOR_OPS (op, body) {
    if (op != chosen) holm_op_erase(op);
  }
  HOLM_FOR_OPS (op, holm_op_body(chosen, 0)) holm_block_append(body, op);
  holm_op_erase(chosen);
}

bool model_choose(HolmArena *arena, HolmOp *module, HolmStr tags) {
  HolmTextBuffer known = {.arena = arena};
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (!holm_op_is(op, HOLM_MODULE) || !holm_op_attr(op, META_GRAPH_ATTR))
      continue;
    HolmStr own = holm_str(model_tags(arena, op));
    if (has_all(own, tags) && has_all(tags, own)) {
      hoist(module, op);
      return true;
    }
    holm_text_add_format(&known, "%s'%s'", known.bytes.size ? ", " : "",
                         own.data);
  }
  return !known.bytes.size ||
         holm_op_error(
             module, "has no meta graph with the tags '%.*s', but only %.*s",
             HOLM_STR_ARG(tags), HOLM_STR_ARG(holm_text_view(&known)));
}

const Signature *model_signature(HolmArena *arena, const HolmOp *module,
                                 const Model *model, HolmStr key) {
  HolmTextBuffer known = {.arena = arena};
  for (size_t i = 0; i < model->signatures.size; i++) {
    const Signature *signature = &model->signatures.data[i];
    if (holm_str_equal(signature->key, key)) return signature;
    holm_text_add(&known, i ? ", " : "only ");
    holm_text_add_legibly(&known, signature->key);
  }
  if (!known.bytes.size) holm_text_add(&known, "none");
  holm_error(holm_op_context(module), holm_op_loc(module),
             "the model has no signature '%.*s'; it has %.*s",
             HOLM_STR_ARG(key), HOLM_STR_ARG(holm_text_view(&known)));
  return NULL;
}

const char *model_checkpoint(HolmArena *arena, const Model *model) {
  if (!model->directory) return NULL;
  const char *prefix =
      holm_arena_format(arena, "%s/variables/variables", model->directory);
  return access(holm_arena_format(arena, "%s.index", prefix), F_OK) == 0
             ? prefix
             : NULL;
}

const HolmType *endpoint_type(HolmArena *arena, HolmContext *context,
                              const Endpoint *endpoint) {
  const HolmDtypes *dtypes = holm_dtypes(context);
  uint64_t dtype = (uint64_t)wire_int(endpoint->message, ENDPOINT_DTYPE);
  if (!dtypes || dtype >= HOLM_NUM_DTYPES || !dtypes->plain[dtype]) return NULL;
  WireField shape = wire_find(endpoint->message, ENDPOINT_TENSOR_SHAPE);
  HOLM_LIST(int64_t) dims = {0};
  WIRE_FOR_EACH (dim, shape.bytes, SHAPE_DIM) {
    int64_t size = wire_int(dim.bytes, DIM_SIZE);
    HOLM_PUSH(arena, &dims, size < 0 ? HOLM_DYNAMIC : size);
  }
  bool is_unranked = !shape.number || wire_int(shape.bytes, SHAPE_UNKNOWN_RANK);
  return holm_type_tensor(
      dtypes->plain[dtype],
      (HolmShape){dims.data, is_unranked ? 0 : dims.size, is_unranked});
}
