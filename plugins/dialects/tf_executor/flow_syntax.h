// The custom forms of the nodes that steer values through a graph.

#ifndef HOLM_PLUGINS_DIALECTS_TF_EXECUTOR_FLOW_SYNTAX_H_
#define HOLM_PLUGINS_DIALECTS_TF_EXECUTOR_FLOW_SYNTAX_H_

#include "holm/dialects/tf_executor.h"

bool executor_parse_switch(HolmParser *parser);
void executor_print_switch(HolmPrinter *printer, const HolmOp *op);

bool executor_parse_switch_n(HolmParser *parser);
void executor_print_switch_n(HolmPrinter *printer, const HolmOp *op);
bool executor_switch_n_fits(const HolmOp *op);

bool executor_parse_merge(HolmParser *parser);
void executor_print_merge(HolmPrinter *printer, const HolmOp *op);

bool executor_parse_enter(HolmParser *parser);
void executor_print_enter(HolmPrinter *printer, const HolmOp *op);

// Exit and LoopCond.
bool executor_parse_unary(HolmParser *parser);
void executor_print_unary(HolmPrinter *printer, const HolmOp *op);

// Whether the first result has the type of the first operand.
bool executor_keeps_type(const HolmOp *op);

bool executor_parse_source(HolmParser *parser);
void executor_print_source(HolmPrinter *printer, const HolmOp *op);

bool executor_parse_sink(HolmParser *parser);
void executor_print_sink(HolmPrinter *printer, const HolmOp *op);

bool executor_parse_trigger(HolmParser *parser);
void executor_print_trigger(HolmPrinter *printer, const HolmOp *op);

#endif  // HOLM_PLUGINS_DIALECTS_TF_EXECUTOR_FLOW_SYNTAX_H_
