// Fuzzes the text of pipelines. One that is accepted must survive being written
// and read, and must run with whatever options it was given.

#include "tools/fuzz/harness.h"

namespace {

constexpr char kModule[] = R"(
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) {device = "/device:CPU:0"} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
module @inner {}
)";

HolmPipeline *Parse(Session &session, std::string_view text) {
  HolmPipeline *pipeline = holm_pipeline_create(session.context());
  auto destroy = [](void *data) {
    holm_pipeline_destroy(static_cast<HolmPipeline *>(data));
  };
  holm_arena_defer(session.arena(), destroy, pipeline);
  bool ok = holm_pipeline_parse(pipeline, Str(text));
  return session.Accepted(ok, "parsing a pipeline") ? pipeline : nullptr;
}

}  // namespace

void Check(std::string_view input) {
  Session session;
  HolmPipeline *pipeline = Parse(session, input);
  if (!pipeline) return;
  std::string text = holm_pipeline_text(session.arena(), pipeline);
  const HolmPipeline *again = Parse(session, text);
  if (!again || text != holm_pipeline_text(session.arena(), again))
    Fail("a pipeline does not read back", session.TakeErrors() + text);
  session.Accepted(holm_pipeline_run(pipeline, session.Read(kModule)),
                   "running a pipeline");
}
