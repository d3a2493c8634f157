// The files in template/, which embed.sh turns into strings. In each, @NAME@
// stands for the name of the plugin.

#ifndef HOLM_TOOLS_PLUGIN_TEMPLATES_H_
#define HOLM_TOOLS_PLUGIN_TEMPLATES_H_

extern const char TEMPLATE_BUILD[];
extern const char TEMPLATE_PASS_C[];
extern const char TEMPLATE_TEST_MLIR[];

#endif  // HOLM_TOOLS_PLUGIN_TEMPLATES_H_
