// What the command line of holm-run asks for.

#ifndef HOLM_TOOLS_RUN_REQUEST_H_
#define HOLM_TOOLS_RUN_REQUEST_H_

#include "holm/sdk/interpreter.h"
#include "tools/lib/job.h"

typedef struct Request {
  JobSettings job;
  Tool *tool;
  const char *model;
  const char *signature;
  HolmNameList inputs;  // Each is NAME=FILE.
  HolmNameList outputs;
  HolmNameList targets;
} Request;

// ports.c. Each returns false after a diagnostic.

// Gives a value, or NULL, for each input of the program.
bool read_inputs(const Request *request, const HolmProgram *program,
                 HolmMachine *machine, HolmDatumList *inputs);

// Finds the outputs that `names` has, each after `prefix`.
bool find_outputs(const Request *request, const HolmProgram *program,
                  HolmNameList names, const char *prefix, HolmPortList *ports);

// Writes a file for each value, or none at all if one is no tensor.
bool write_outputs(const Request *request, HolmPortList ports,
                   HolmDatumList values);

// Says why a value is unknown or has failed.
bool report_trouble(const Request *request, const HolmDatum *trouble);

#endif  // HOLM_TOOLS_RUN_REQUEST_H_
