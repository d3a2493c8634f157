// Links the core statically, and finds its plugins among its runfiles.

#include "holm/holm.h"

int main(void) {
  static const char INPUT[] = "func.func private @f()";
  HolmContext *context = holm_context_create();
  char *output = holm_context_add_default_plugins(context)
                     ? holm_transform(context, "input", INPUT, strlen(INPUT),
                                      "mypass", NULL)
                     : NULL;
  bool ok = output && strstr(output, "mypass.num_ops = 1");
  holm_free(output);
  holm_context_destroy(context);
  return !ok;
}
