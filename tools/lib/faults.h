// What can befall a run that is no bug: an interrupt, the end of memory, and an
// input that changes while it is mapped.

#ifndef HOLM_TOOLS_LIB_FAULTS_H_
#define HOLM_TOOLS_LIB_FAULTS_H_

#include "tools/lib/tool.h"

// From now on each is reported, and ends the run. Call it after crash_watch,
// which gets what is none of these.
void faults_watch(void);

// The outputs are about to be put in place, so the run had better finish.
void faults_ignore_interrupts(void);

// Returns false, after a diagnostic, if a mapped input has changed.
bool faults_check_inputs(HolmContext *context);

#endif  // HOLM_TOOLS_LIB_FAULTS_H_
