// --verify-diagnostics: comments in the input say which diagnostics must come.
//
//   // expected-error @+1 {{part of the message}}
//   // expected-remark-re @below {{text {{a regular expression}} text}}

#ifndef HOLM_TOOLS_LIB_EXPECTATIONS_H_
#define HOLM_TOOLS_LIB_EXPECTATIONS_H_

#include "tools/lib/tool.h"

typedef struct Expectations Expectations;

// Reads the comments of a source, and takes over the context's diagnostics.
Expectations *expectations_begin(Tool *tool, const HolmSource *source);

// Gives the diagnostics back, and reports those that were expected in vain.
// Returns whether all was as expected.
bool expectations_end(Expectations *expectations);

#endif  // HOLM_TOOLS_LIB_EXPECTATIONS_H_
