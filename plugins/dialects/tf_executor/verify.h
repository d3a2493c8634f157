// The verifiers of the tf_executor dialect.

#ifndef HOLM_PLUGINS_DIALECTS_TF_EXECUTOR_VERIFY_H_
#define HOLM_PLUGINS_DIALECTS_TF_EXECUTOR_VERIFY_H_

#include "holm/dialects/tf_executor.h"

bool executor_verify_node(const HolmOp *node);
bool executor_verify_graph(const HolmOp *op);
bool executor_verify_island(const HolmOp *op);
bool executor_verify_switch(const HolmOp *op);
bool executor_verify_switch_n(const HolmOp *op);
bool executor_verify_merge(const HolmOp *op);
bool executor_verify_enter_or_exit(const HolmOp *op);
bool executor_verify_loop_cond(const HolmOp *op);
bool executor_verify_source(const HolmOp *op);
bool executor_verify_sink(const HolmOp *op);
bool executor_verify_trigger(const HolmOp *op);

#endif  // HOLM_PLUGINS_DIALECTS_TF_EXECUTOR_VERIFY_H_
