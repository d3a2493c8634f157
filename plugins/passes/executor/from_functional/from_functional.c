// Puts the body of a function into one island of one graph:
//
//   func @f(%x) {         func @f(%x) {
//     %a = A(%x)            %r = graph {
//     return %a      =>       %i = island { %a = A(%x); yield %a }
//   }                         fetch %i
//                           }
//                           return %r
//                         }

#include "holm/dialects/func.h"
#include "holm/sdk/to_graph.h"

static bool run(HolmPass *pass, HolmOp *func) {
  (void)pass;
  return holm_func_to_graph(func);
}

HOLM_PASS_PLUGIN(.name = "tf-functional-to-executor-conversion",
                 .summary = "Put a function's body into one island of a graph",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func dialect:tf_executor", .run = run);
