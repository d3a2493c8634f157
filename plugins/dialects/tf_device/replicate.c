//   %r:2 = tf_device.replicate([%a0, %a1] as %a: T, %p as %q: U) {n = 2 : i32}
//   {
//     tf_device.return %a : T
//   }
//
// An input in brackets is replicated: it has an operand for each replica. Any
// other is packed: one operand serves all. Operands and arguments have the
// replicated ones first, whatever their order in the text.

#include "plugins/dialects/tf_device/replicate.h"

#include "holm/sdk/type_compat.h"
#include "plugins/lib/ir/type_checks.h"

enum { REPLICATED, PACKED };

typedef struct Input {
  int group;
  HolmSpan operands;
  HolmArgDecl arg;
} Input;

typedef HOLM_LIST(Input) InputList;

static bool parse_input(HolmParser *parser, InputList *inputs) {
  Input input = {.group = holm_parser_accept(parser, "[") ? REPLICATED : PACKED,
                 .operands.start = holm_parser_num_operands(parser)};
  bool ok = input.group == PACKED ? holm_parse_operand(parser)
                                  : holm_parse_operands(parser) &&
                                        holm_parser_expect(parser, "]");
  if (!ok || !holm_parser_expect(parser, "as") ||
      !holm_parse_arg_decl(parser, &input.arg))
    return false;
  if (input.arg.attrs)
    return holm_parser_op_error(parser, "takes no attributes on an input");
  input.operands.count =
      holm_parser_num_operands(parser) - input.operands.start;
  for (size_t i = 0; i < input.operands.count; i++)
    holm_parser_type_operand(parser, input.operands.start + i, input.arg.type);
  HOLM_PUSH(holm_parser_arena(parser), inputs, input);
  return true;
}

static bool parse_inputs(HolmParser *parser, InputList *inputs) {
  if (!holm_parser_accept(parser, "(") || holm_parser_accept(parser, ")"))
    return true;
  do {
    if (!parse_input(parser, inputs)) return false;
  } while (holm_parser_accept(parser, ","));
  return holm_parser_expect(parser, ")");
}

// Puts the replicated inputs first, and returns the arguments in that order.
static HolmArgDeclList sort_inputs(HolmParser *parser, InputList inputs) {
  HolmArena *arena = holm_parser_arena(parser);
  HolmArgDeclList args = {0};
  HOLM_LIST(size_t) order = {0};
  int32_t sizes[] = {0, 0};
  for (int group = REPLICATED; group <= PACKED; group++) {
    for (size_t i = 0; i < inputs.size; i++) {
      const Input *input = &inputs.data[i];
      if (input->group != group) continue;
      HOLM_PUSH(arena, &args, input->arg);
      for (size_t j = 0; j < input->operands.count; j++)
        HOLM_PUSH(arena, &order, input->operands.start + j);
      sizes[group] += (int32_t)input->operands.count;
    }
  }
  holm_parser_reorder_operands(parser, order.data);
  if (!holm_parser_attr(parser, HOLM_OPERAND_SEGMENTS)) {
    holm_parser_add_attr(parser, HOLM_OPERAND_SEGMENTS,
                         holm_attr_i32_array(holm_parser_context(parser), sizes,
                                             HOLM_COUNT(sizes)));
  }
  return args;
}

// Reads what comes before the body. Replicas may nest thousands deep, so this
// keeps its locals out of the frame that stays on the stack meanwhile.
__attribute__((noinline)) static bool parse_head(HolmParser *parser,
                                                 HolmArgDeclList *args) {
  InputList inputs = {0};
  if (!parse_inputs(parser, &inputs) || !holm_parse_op_attrs(parser))
    return false;
  int64_t replicas = holm_attr_as_int(holm_parser_attr(parser, "n"));
  if (replicas < 2)
    return holm_parser_op_error(parser, "needs an 'n' of at least 2");
  for (size_t i = 0; i < inputs.size; i++) {
    size_t count = inputs.data[i].operands.count;
    if (inputs.data[i].group == PACKED || count == (uint64_t)replicas) continue;
    return holm_parser_op_error(
        parser, "needs %lld operands for input #%zu, but has %zu",
        (long long)replicas, i, count);
  }
  *args = sort_inputs(parser, inputs);
  return true;
}

bool replicate_parse(HolmParser *parser) {
  HolmArgDeclList args = {0};
  const HolmBlock *body =
      parse_head(parser, &args) ? holm_parse_body(parser, args) : NULL;
  if (!body) return false;

  const HolmOp *returned = holm_block_last(body);
  uint64_t replicas = (uint64_t)holm_attr_as_int(holm_parser_attr(parser, "n"));
  for (size_t i = 0; i < holm_op_num_operands(returned); i++) {
    if (!holm_parser_add_results(parser, holm_op_operand_type(returned, i),
                                 replicas))
      return false;
  }
  return true;
}

void replicate_print(HolmPrinter *printer, const HolmOp *op) {
  const HolmBlock *body = holm_op_body(op, 0);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmSpan span = holm_tf_device_arg_operands(op, i);
    holm_print(printer, i ? ", " : "(");
    holm_print(printer, span.count > 1 ? "[" : "");
    holm_print_operands(printer, op, span.start, span.start + span.count);
    holm_print(printer, span.count > 1 ? "] as " : " as ");
    holm_print_value(printer, holm_block_arg(body, i));
    holm_print(printer, ": ");
    holm_print_type(printer, holm_value_type(holm_block_arg(body, i)));
  }
  holm_print(printer, holm_block_num_args(body) ? ")" : "");
  holm_print_op_attrs(printer, op, " ", HOLM_OPERAND_SEGMENTS);
  holm_print(printer, " ");
  holm_print_region(printer, holm_op_region(op, 0));
}

static bool verify_devices(const HolmOp *op, size_t replicas) {
  const HolmAttr *devices = holm_op_attr(op, "devices");
  for (size_t i = 0; i < holm_dict_size(devices); i++) {
    HolmNamedAttr alias = holm_dict_entry(devices, i);
    HolmAttrList names = holm_attr_items(alias.value);
    bool is_valid = holm_attr_kind(alias.value) == HOLM_ATTR_ARRAY &&
                    names.size == replicas;
    for (size_t j = 0; is_valid && j < names.size; j++)
      is_valid = holm_attr_kind(names.data[j]) == HOLM_ATTR_STRING;
    if (is_valid) continue;
    return holm_op_error(op, "needs a list of %zu device names for '%s'",
                         replicas, holm_attr_as_str(alias.name).data);
  }
  return true;
}

static bool verify_arg(const HolmOp *op, const HolmValue *arg) {
  HolmSpan span = holm_tf_device_arg_operands(op, holm_value_index(arg));
  for (size_t i = span.start; i < span.start + span.count; i++) {
    const HolmType *type = holm_op_operand_type(op, i);
    if (holm_types_shape_compatible(type, holm_value_type(arg))) continue;
    return holm_op_error(op, "cannot pass operand #%zu, %s, as %s", i,
                         holm_type_text(type),
                         holm_type_text(holm_value_type(arg)));
  }
  return true;
}

bool replicate_verify(const HolmOp *op) {
  if (holm_attr_as_int(holm_op_attr(op, "n")) < 2)
    return holm_op_error(op, "needs an 'n' of at least 2");
  size_t replicas = holm_tf_device_num_replicas(op);
  if (!verify_devices(op, replicas)) return false;

  HolmSpan packed = holm_op_operand_group(op, PACKED);
  if (packed.start % replicas) {
    return holm_op_error(
        op, "cannot divide %zu replicated operands among %zu replicas",
        packed.start, replicas);
  }
  const HolmBlock *body = holm_op_body(op, 0);
  size_t num_inputs = packed.start / replicas + packed.count;
  if (holm_block_num_args(body) != num_inputs) {
    return holm_op_error(op, "has %zu inputs, but %zu block arguments",
                         num_inputs, holm_block_num_args(body));
  }
  for (size_t i = 0; i < num_inputs; i++) {
    if (!verify_arg(op, holm_block_arg(body, i))) return false;
  }
  return true;
}

bool replicate_verify_results(const HolmOp *op) {
  size_t replicas = holm_tf_device_num_replicas(op);
  Types returned = types_yielded("", holm_op_body(op, 0));
  if (holm_op_num_results(op) != returned.size * replicas) {
    return holm_op_error(
        op, "returns %zu values from each of %zu replicas, but has %zu results",
        returned.size, replicas, holm_op_num_results(op));
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmType *type = types_at(returned, i / replicas);
    if (holm_types_shape_compatible(type, holm_op_result_type(op, i))) continue;
    return holm_op_error(op, "cannot return %s as result #%zu, %s",
                         holm_type_text(type), i,
                         holm_type_text(holm_op_result_type(op, i)));
  }
  return true;
}

bool replicate_fits(const HolmOp *op) {
  const HolmBlock *body = holm_op_body(op, 0);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmSpan span = holm_tf_device_arg_operands(op, i);
    for (size_t j = span.start; j < span.start + span.count; j++) {
      if (holm_op_operand_type(op, j) !=
          holm_value_type(holm_block_arg(body, i)))
        return false;
    }
  }
  Types returned = types_yielded("", body);
  size_t replicas = holm_tf_device_num_replicas(op);
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_op_result_type(op, i) != types_at(returned, i / replicas))
      return false;
  }
  return true;
}
