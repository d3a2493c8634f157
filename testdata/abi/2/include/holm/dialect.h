// Dialects: how a plugin defines ops, types and attributes, and what the core
// can say about an op from its definition.

#ifndef HOLM_DIALECT_H_
#define HOLM_DIALECT_H_

#include "holm/base.h"
#include "holm/verify.h"

HOLM_BEGIN_DECLS

// The attributes, each an array<i32>, that give the size of each group of
// operands or results.
#define HOLM_OPERAND_SEGMENTS "operandSegmentSizes"
#define HOLM_RESULT_SEGMENTS "resultSegmentSizes"

// Properties of an op's definition, to be combined with `|`.
typedef enum HolmTrait {
  // Ends a block.
  HOLM_TRAIT_TERMINATOR = 1 << 0,
  // Its blocks need no terminator.
  HOLM_TRAIT_NO_TERMINATOR = 1 << 1,
  // Its regions use no value from outside.
  HOLM_TRAIT_ISOLATED = 1 << 2,
  // Its regions have one block each.
  HOLM_TRAIT_SINGLE_BLOCK = 1 << 3,
  // Its regions take no arguments.
  HOLM_TRAIT_NO_REGION_ARGS = 1 << 4,
  // In its regions a use may come before the definition.
  HOLM_TRAIT_UNORDERED = 1 << 5,
  // Others may refer to it by name.
  HOLM_TRAIT_SYMBOL = 1 << 6,
  // Holds symbols.
  HOLM_TRAIT_SYMBOL_TABLE = 1 << 7,
  // It has the attribute HOLM_OPERAND_SEGMENTS.
  HOLM_TRAIT_OPERAND_SEGMENTS = 1 << 8,
  // It has the attribute HOLM_RESULT_SEGMENTS.
  HOLM_TRAIT_RESULT_SEGMENTS = 1 << 9,
  // Its result is its attribute `value`.
  HOLM_TRAIT_CONSTANT = 1 << 10,
  // Must run even if nothing uses its results.
  HOLM_TRAIT_MUST_EXECUTE = 1 << 11,
  // Has no effects but those of its regions and of the functions that it names.
  HOLM_TRAIT_TRANSPARENT = 1 << 12,
  // When it has two operands, it may take them in either order.
  HOLM_TRAIT_COMMUTATIVE = 1 << 13,
} HolmTrait;

// What an op consists of. The strings are lists of words, and NULL is empty.
typedef struct HolmOpDef {
  // The full name, as in "dialect.op".
  const char *name;
  // Group names. `name*` is a group of any size.
  const char *operands;
  const char *results;
  // The inherent attributes. `name:kind` is required, `name?:kind` is optional,
  // and `name:kind=value` gives an op that lacks it a bool, a string, or a
  // dialect attribute whose one parameter is that string.
  // A kind is any, unit, bool, i32, i64, f32, string, string(A|B), type,
  // symbol, flat_symbol, elements, dictionary, dense_array, array<kind>, or #
  // and the full name of a dialect attribute.
  const char *attributes;
  // Region names. The last may be `name*`, and `name?` may have no block.
  const char *regions;
  // "none", or words of the form ACTION:RESOURCE, which may go on with
  // `:operandN` or `:resultN` to name a group. ACTION is read, write, allocate
  // or free. With NULL the op may do anything.
  const char *effects;
  // The ops that may hold it. With NULL, any.
  const char *parents;
  // The op that ends each of its blocks. With NULL, any terminator.
  const char *terminator;
  // What each result group is called in text. With NULL they are numbered.
  const char *result_names;
  // HolmTrait flags.
  uint32_t traits;
  // How many blocks it may branch to.
  uint32_t num_successors;
} HolmOpDef;

// How an op behaves. Every hook may be NULL. One that returns false has
// reported an error.
//
// The hooks that take a const op may run on several threads at once, and more
// than once for an op. They may read the IR, make types and attributes, and
// report, but may change no state of their own. While an op is verified, the
// ops before it may not have been yet.
typedef struct HolmOpHooks {
  // The full name of an op in the dialect's `ops`.
  const char *name;
  // Reads the custom form that follows the op's name. See holm/parser.h.
  bool (*parse)(HolmParser *parser);
  // Writes that form, for an op that verifies. See holm/printer.h.
  void (*print)(HolmPrinter *printer, const HolmOp *op);
  // Checks an op that matches its HolmOpDef, before the ops inside it.
  bool (*verify)(const HolmOp *op);
  // Checks an op directly inside one of these, before all else about it.
  bool (*verify_child)(const HolmOp *child);
  // Checks an op after the ops inside it.
  bool (*verify_regions)(const HolmOp *op);
  // Checks an op against the symbols that it names, once all else is valid.
  bool (*verify_symbol_uses)(const HolmOp *op, HolmSymbols *symbols);
  // Whether the custom form keeps all of `op`. If not, it prints generically.
  bool (*fits_custom_form)(const HolmOp *op);
  // Writes a name for the op's results into `buffer`, as a C string.
  void (*name_results)(const HolmOp *op, char *buffer, size_t size);
  // The dialect whose prefix the ops directly inside it may leave out.
  const char *default_dialect;
  // Takes the op a step towards its canonical form, as a HolmPattern does. See
  // holm/rewrite.h.
  void (*canonicalize)(HolmRewriter *rewriter, HolmOp *op);
} HolmOpHooks;

// A dialect. Every field but the name may be left zero.
typedef struct HolmDialectDef {
  const char *name;
  // HolmOpDef rows.
  HolmRows ops;
  // HolmOpHooks rows, for the ops that need any.
  HolmRows hooks;
  // Whether an op that is not in `ops` is accepted, unchecked.
  bool is_open;
  // Whether such an op is known to have no effects. A NUL follows its full
  // name.
  bool (*unlisted_op_is_pure)(HolmStr name);
  // Reads what follows `!dialect.mnemonic`, which is nothing or starts with
  // `<`. Returns NULL after an error. The result of this and of `parse_attr`
  // must depend on the text alone, as the parser remembers it.
  const HolmType *(*parse_type)(HolmParser *parser, HolmStr mnemonic);
  // Writes what follows a type's mnemonic.
  void (*print_type)(HolmPrinter *printer, const HolmType *type);
  // Reads what follows `#dialect.mnemonic`, without any `: type`, which the
  // core adds. Returns NULL after an error.
  const HolmAttr *(*parse_attr)(HolmParser *parser, HolmStr mnemonic);
  // Writes what follows an attribute's mnemonic, without its type.
  void (*print_attr)(HolmPrinter *printer, const HolmAttr *attr);
  // What it needs from other plugins, as in "dialect:func".
  const char *needs;
  // Takes the place of `unlisted_op_is_pure`, where that needs to ask an
  // interface.
  bool (*unlisted_op_is_pure_in)(HolmContext *context, HolmStr name);
  // Checks an outermost module that has an attribute "dialect.name", before the
  // ops inside it. Returns false after an error.
  bool (*verify_module)(const HolmOp *module);
  // Its part of holm_check_types. A fault that is found here, unlike one that a
  // hook finds, does not keep a module from being read.
  bool (*check_types)(const HolmOp *module, HolmTypeCheck purpose);
  // Whether its hooks for parsing may run on several threads at once, and on
  // text that is then parsed again. They must change no state of their own.
  bool parses_in_parallel;
} HolmDialectDef;

// Whether the op's dialect lists it.
HOLM_GETTER bool holm_op_is_defined(const HolmOp *op);

// Whether the op's definition lets it sit directly in an op called `parent`.
HOLM_GETTER bool holm_op_may_sit_in(const HolmOp *op, HolmStr parent);

// Whether the op's definition has `trait`.
HOLM_GETTER bool holm_op_has_trait(const HolmOp *op, HolmTrait trait);

// Whether the op has two operands, and may take them in either order.
HOLM_GETTER bool holm_op_is_commutative(const HolmOp *op);

// A run of operands or results.
typedef struct HolmSpan {
  size_t start;
  size_t count;
} HolmSpan;

// The operands in one group of an op that verifies.
HOLM_GETTER HolmSpan holm_op_operand_group(const HolmOp *op, size_t group);

// The results in one group of an op that verifies.
HOLM_GETTER HolmSpan holm_op_result_group(const HolmOp *op, size_t group);

// What an effect does.
typedef enum HolmAction {
  HOLM_ACTION_READ,
  HOLM_ACTION_WRITE,
  HOLM_ACTION_ALLOCATE,
  HOLM_ACTION_FREE,
} HolmAction;

// What an effect is tied to.
typedef enum HolmEffectTarget {
  HOLM_TARGET_OP,
  HOLM_TARGET_OPERAND,
  HOLM_TARGET_RESULT,
} HolmEffectTarget;

// An effect that an op's definition declares.
typedef struct HolmEffect {
  HolmAction action;
  HolmEffectTarget target;
  size_t group;      // The operand or result group.
  HolmStr resource;  // The kind of thing that it acts on.
} HolmEffect;

// The declared effects of an op, which live as long as the context.
typedef struct HolmEffectList {
  const HolmEffect *data;
  size_t size;
  bool is_known;  // If not, the op may do anything.
} HolmEffectList;

// The effects that the definition of `op` declares.
HOLM_GETTER HolmEffectList holm_op_declared_effects(const HolmOp *op);

// The effects that an op called `name` would declare. This loads its dialect if
// there is one.
HOLM_API HolmEffectList holm_declared_effects(HolmContext *context,
                                              HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_DIALECT_H_
