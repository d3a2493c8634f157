#ifndef HOLM_PLUGINS_PASSES_TESTS_SAMPLE_H_
#define HOLM_PLUGINS_PASSES_TESTS_SAMPLE_H_

#include <cstdio>
#include <memory>
#include <string>

#include "holm/holm.h"

// A module in a context of its own.
class Sample {
 public:
  explicit Sample(const std::string &text)
      : context_(holm_context_create(), holm_context_destroy) {
    holm_context_on_diagnostic(context_.get(), holm_diagnostic_print, stderr);
    if (!holm_context_add_default_plugins(context_.get())) return;
    module_ = holm_read_text(holm_source_from_memory(
        context_.get(), "sample", holm_str(text.c_str()), 1));
  }

  HolmOp *module() const { return module_; }

  // Returns whether the pass succeeded, left valid IR and kept its behaviour.
  bool Run(const char *pass) {
    HolmPipeline *pipeline = holm_pipeline_create(context_.get());
    bool ok = holm_pipeline_add_instrument(pipeline, holm_str("verify-effects"),
                                           holm_str("quiet")) &&
              holm_pipeline_parse(pipeline, holm_str(pass)) &&
              holm_pipeline_run(pipeline, module_) && holm_verify(module_);
    holm_pipeline_destroy(pipeline);
    return ok;
  }

  std::string Text() const {
    std::string text;
    auto append = [](void *user, HolmStr bytes) {
      static_cast<std::string *>(user)->append(bytes.data, bytes.size);
      return true;
    };
    holm_write_text(module_, HolmPrintOptions{}, HolmSink{append, &text});
    return text;
  }

 private:
  std::unique_ptr<HolmContext, decltype(&holm_context_destroy)> context_;
  HolmOp *module_ = nullptr;
};

#endif  // HOLM_PLUGINS_PASSES_TESTS_SAMPLE_H_
