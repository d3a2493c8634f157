// What the parse hooks of a dialect call.
//
// Each function skips white space and comments first. One named `accept`
// consumes its text if that is next, and says whether it was. The others return
// false or NULL after reporting an error, which the hook passes on.

#ifndef HOLM_PARSER_H_
#define HOLM_PARSER_H_

#include "holm/arena.h"
#include "holm/base.h"
#include "holm/location.h"
#include "holm/type.h"

HOLM_BEGIN_DECLS

// The context that is being read into.
HOLM_API HolmContext *holm_parser_context(const HolmParser *parser);

// Scratch memory that lasts until the hook returns.
HOLM_API HolmArena *holm_parser_arena(const HolmParser *parser);

// Reports an error at the text that was last read or looked at, and returns
// false.
HOLM_API bool holm_parser_error(HolmParser *parser, const char *format, ...)
    HOLM_PRINTF(2);

// ## Tokens

// The first byte of the next token, or NUL at the end.
HOLM_API char holm_parser_peek(HolmParser *parser);

// Whether `text` comes next. Nothing is consumed.
HOLM_API bool holm_parser_looks_at(HolmParser *parser, const char *text);

// Whether a line ends before the next token.
HOLM_API bool holm_parser_at_line_end(HolmParser *parser);

// Accepts punctuation, or a keyword as a whole word.
HOLM_API bool holm_parser_accept(HolmParser *parser, const char *token);

// Reads punctuation, or a keyword as a whole word.
HOLM_API bool holm_parser_expect(HolmParser *parser, const char *token);

// Reads any bare word. The result points into the source.
HOLM_API bool holm_parse_keyword(HolmParser *parser, HolmStr *word);

// Reads an integer.
HOLM_API bool holm_parse_int(HolmParser *parser, int64_t *value);

// Reads a float, which may be written as the hexadecimal bits of an f64.
HOLM_API bool holm_parse_double(HolmParser *parser, double *value);

// Reads a quoted string as a string attribute.
HOLM_API const HolmAttr *holm_parse_string(HolmParser *parser);

// Reads "0x...", and returns the bytes that it spells as a string attribute.
HOLM_API const HolmAttr *holm_parse_hex_string(HolmParser *parser);

// Reads `@name` as a string attribute.
HOLM_API const HolmAttr *holm_parse_symbol_name(HolmParser *parser);

// Reads `*`, dimensions such as `2x?x3`, or nothing, which is a scalar's shape.
// The dimensions last until the next shape or type is read.
HOLM_API bool holm_parse_shape(HolmParser *parser, HolmShape *shape);

// ## Types and attributes

// Reads a type.
HOLM_API const HolmType *holm_parse_type(HolmParser *parser);

// Reads an attribute.
HOLM_API const HolmAttr *holm_parse_attr(HolmParser *parser);

// Reads a dictionary.
HOLM_API const HolmAttr *holm_parse_dict(HolmParser *parser);

// ## The op being read
//
// An op's hook adds operands, results, attributes and regions one by one. The
// op is made when the hook returns true.

// Reports an error at the op, as holm_op_error does, and returns false.
HOLM_API bool holm_parser_op_error(HolmParser *parser, const char *format, ...)
    HOLM_PRINTF(2);

// Reads `%name` and adds it as an operand. It must be given a type.
HOLM_API bool holm_parse_operand(HolmParser *parser);

// Reads as many operands as there are, separated by commas.
HOLM_API bool holm_parse_operands(HolmParser *parser);

// The number of operands so far.
HOLM_API size_t holm_parser_num_operands(const HolmParser *parser);

// Gives an operand its type, which must be that of the value.
HOLM_API void holm_parser_type_operand(HolmParser *parser, size_t index,
                                       const HolmType *type);

// Reads a type for each operand from `first` on, separated by commas.
HOLM_API bool holm_parse_operand_types(HolmParser *parser, size_t first);

// Reads `%a, %b : A, B`, or nothing.
HOLM_API bool holm_parse_typed_operands(HolmParser *parser);

// Reorders the operands so far: the new operand i is the old `order[i]`.
HOLM_API void holm_parser_reorder_operands(HolmParser *parser,
                                           const size_t *order);

// Adds a result.
HOLM_API void holm_parser_add_result(HolmParser *parser, const HolmType *type);

// Adds `count` results of one type. A number in the text can ask for more than
// memory holds, so this fails if the source is out of all proportion to it.
HOLM_API bool holm_parser_add_results(HolmParser *parser, const HolmType *type,
                                      uint64_t count);

// Types the operands from `first` on, and adds the results, by a function type.
// If `signature` is NULL it just returns false.
HOLM_API bool holm_parser_apply_signature(HolmParser *parser, size_t first,
                                          const HolmType *signature);

// Adds an attribute, unless `value` is NULL: then it returns false, so that it
// can take the result of a function that reads one.
HOLM_API bool holm_parser_add_attr(HolmParser *parser, const char *name,
                                   const HolmAttr *value);

// One of the attributes so far, or NULL.
HOLM_API const HolmAttr *holm_parser_attr(const HolmParser *parser,
                                          const char *name);

// Reads a dictionary if one is next, and adds its entries as attributes.
HOLM_API bool holm_parse_op_attrs(HolmParser *parser);

// Reads `^label` and adds it as a successor.
HOLM_API bool holm_parse_successor(HolmParser *parser);

// An argument of an entry block that is declared before its region.
typedef struct HolmArgDecl {
  HolmStr name;  // Points into the source.
  const HolmType *type;
  const HolmAttr *attrs;  // A dictionary, or NULL.
  HolmLoc loc;
} HolmArgDecl;

// A list of such arguments.
typedef HOLM_LIST(HolmArgDecl) HolmArgDeclList;

// Reads `%name: type`, then a dictionary and `loc(...)` where they follow.
HOLM_API bool holm_parse_arg_decl(HolmParser *parser, HolmArgDecl *arg);

// Reads a region and adds it. Its entry block takes `args`.
HOLM_API HolmRegion *holm_parse_region(HolmParser *parser,
                                       HolmArgDeclList args);

// Adds a region without blocks.
HOLM_API HolmRegion *holm_parser_add_region(HolmParser *parser);

// Reads a region of one block and adds it. The block ends in the terminator of
// the op's definition, which is added, without operands, if the text has none.
HOLM_API HolmBlock *holm_parse_body(HolmParser *parser, HolmArgDeclList args);

// Reads an op in the generic form, without result names, and adds a region that
// holds it and a terminator that yields its results. The terminator and the op
// being read take its location. Returns the terminator.
HOLM_API HolmOp *holm_parse_wrapped_op(HolmParser *parser);

// Reads what follows the name of an op in the generic form.
HOLM_API bool holm_parse_generic_form(HolmParser *parser);

// A whole hook, for terminators of the form `{attrs} %a, %b : A, B`.
HOLM_API bool holm_parse_return_form(HolmParser *parser);

HOLM_END_DECLS

#endif  // HOLM_PARSER_H_
