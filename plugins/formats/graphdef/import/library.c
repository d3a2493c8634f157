#include "plugins/formats/graphdef/import/library.h"

static const char *optional_name(HolmArena *arena, HolmStr arg,
                                 uint32_t field) {
  HolmStr name = wire_bytes(arg, field);
  return name.size ? holm_arena_copy(arena, name) : NULL;
}

static Ports read_ports(HolmArena *arena, HolmStr signature, uint32_t field,
                        bool *is_generic) {
  size_t count = wire_count(signature, field);
  HOLM_LIST(Port) ports = {HOLM_NEW(arena, Port, count), 0, count};
  WIRE_FOR_EACH (arg, signature, field) {
    Port port = {
        .name = holm_arena_copy(arena, wire_bytes(arg.bytes, ARG_NAME)),
        .type_attr = optional_name(arena, arg.bytes, ARG_TYPE_ATTR),
        .number_attr = optional_name(arena, arg.bytes, ARG_NUMBER_ATTR),
        .type_list_attr = optional_name(arena, arg.bytes, ARG_TYPE_LIST_ATTR),
        .dtype = (DataType)wire_int(arg.bytes, ARG_TYPE),
        .is_ref = wire_int(arg.bytes, ARG_IS_REF) != 0};
    if (port.type_attr || port.number_attr || port.type_list_attr)
      *is_generic = true;
    HOLM_PUSH(arena, &ports, port);
  }
  return (Ports){ports.data, ports.size};
}

static void read_parameters(HolmArena *arena, HolmStr signature,
                            Function *function) {
  HOLM_LIST(Default) defaults = {0};
  WIRE_FOR_EACH (parameter, signature, SIGNATURE_ATTR) {
    function->is_generic = true;
    HolmStr name = wire_bytes(parameter.bytes, PARAMETER_NAME);
    WIRE_FOR_EACH (value, parameter.bytes, PARAMETER_DEFAULT_VALUE)
      HOLM_PUSH(arena, &defaults,
                (Default){holm_arena_copy(arena, name), value.bytes});
  }
  function->type.defaults.data = defaults.data;
  function->type.defaults.size = defaults.size;
}

static bool add_function(Importer *importer, HolmStr message) {
  HolmArena *arena = importer->arena;
  HolmStr signature = wire_bytes(message, FUNCTION_SIGNATURE);
  HolmStr name = wire_bytes(signature, SIGNATURE_NAME);
  const Function *twin = library_find(importer, name);
  if (twin && holm_str_equal(twin->message, message)) return true;
  if (!name.size || twin || registry_find(importer->context, name)) {
    return holm_file_error(
        importer->context, importer->path,
        "function '%.*s' needs a name that no other function "
        "and no op has",
        NAME_ARG(name));
  }
  Function *function = HOLM_NEW(arena, Function, 1);
  *function = (Function){.name = name, .message = message};
  function->type.name = holm_arena_copy(arena, name);
  function->type.inputs =
      read_ports(arena, signature, SIGNATURE_INPUT_ARG, &function->is_generic);
  function->type.outputs =
      read_ports(arena, signature, SIGNATURE_OUTPUT_ARG, &function->is_generic);
  read_parameters(arena, signature, function);
  holm_uniquifier_take(importer->symbols, name);
  index_add(&importer->functions, &function->name);
  HOLM_PUSH(arena, &importer->library, function);
  return true;
}

static bool link_gradient(const Importer *importer, HolmStr entry) {
  Function *function =
      library_find(importer, wire_bytes(entry, GRADIENT_FUNCTION_NAME));
  Function *gradient =
      library_find(importer, wire_bytes(entry, GRADIENT_GRADIENT_FUNC));
  if (!function || !gradient || function->gradient) return false;
  function->gradient = gradient;
  return true;
}

// What is kept as bytes holds no symbol, so the functions that it may name must
// not pass for unused.
static void publish(const Importer *importer, HolmStr entry) {
  WIRE_FOR_FIELDS (name, entry) {
    Function *function = library_find(importer, name.bytes);
    if (function) function->is_public = true;
  }
}

// A runtime may call any function that implements the same interface in place
// of another, and with it the function that gives its gradient.
static void publish_alternatives(const Importer *importer, Function *function) {
  WIRE_FOR_EACH (attr, function->message, FUNCTION_ATTR) {
    HolmStr key = wire_bytes(attr.bytes, HOLM_WIRE_ENTRY_KEY);
    if (holm_str_is(key, "api_implements")) function->is_public = true;
    if (!text_is_among(key, "backward_function_name forward_function_name "))
      continue;
    function->is_public = true;
    publish(importer, wire_bytes(attr.bytes, HOLM_WIRE_ENTRY_VALUE));
  }
}

static void queue_all(Importer *importer) {
  bool has_generic = false;
  for (size_t i = 0; i < importer->library.size; i++) {
    has_generic = has_generic || importer->library.data[i]->is_generic;
    publish_alternatives(importer, importer->library.data[i]);
  }
  for (size_t i = 0; i < importer->library.size; i++) {
    Function *function = importer->library.data[i];
    function->symbol =
        holm_str_is(function->name, MAIN)
            ? holm_uniquifier_take(importer->symbols, function->name)
            : importer_string(importer, function->name);
    function->is_public =
        !function->is_generic && (function->is_public || has_generic);
    HOLM_PUSH(importer->arena, &importer->queue, function);
  }
}

bool library_read(Importer *importer, HolmStr library, HolmWireWriter *rest) {
  WIRE_FOR_EACH (function, library, LIBRARY_FUNCTION) {
    if (!add_function(importer, function.bytes)) return false;
  }
  WIRE_FOR_FIELDS (field, library) {
    if (field.number == LIBRARY_FUNCTION ||
        (field.number == LIBRARY_GRADIENT &&
         link_gradient(importer, field.bytes)))
      continue;
    holm_wire_put_raw(rest, field.whole);
    if (importer->is_lossless) publish(importer, field.bytes);
  }
  if (importer->is_lossless) queue_all(importer);
  return true;
}

Function *library_find(const Importer *importer, HolmStr name) {
  return index_find(&importer->functions, name);
}

// A gradient is named after its function, and queued before it.
const HolmAttr *library_refer(Importer *importer, Function *function) {
  if (function->symbol) return holm_attr_symbol(function->symbol);
  Functions chain = {0};
  for (Function *next = function; next && !next->symbol;
       next = next->gradient) {
    next->symbol =
        holm_uniquifier_take_joined(importer->symbols, next->name, "", 0);
    HOLM_PUSH(importer->arena, &chain, next);
  }
  while (chain.size)
    HOLM_PUSH(importer->arena, &importer->queue, HOLM_POP(&chain));
  return holm_attr_symbol(function->symbol);
}
