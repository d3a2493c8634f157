// Fuzzes manifests. One that is accepted must survive being written and read.

#include "tools/fuzz/harness.h"

void Check(std::string_view input) {
  constexpr char kPath[] = "plugins/sample.holm";
  Session session;
  const HolmManifest *manifest =
      holm_manifest_parse(session.context(), kPath, Str(input));
  if (!session.Accepted(manifest, "reading a manifest")) return;
  holm_manifest_check_abi(session.context(), manifest);
  for (size_t i = 0; i < manifest->provides.size; i++) {
    if (!holm_manifest_provides(manifest, manifest->provides.data[i]))
      Fail("a manifest denies what it lists", manifest->provides.data[i]);
  }

  std::string text = holm_manifest_text(session.arena(), manifest);
  const HolmManifest *again =
      holm_manifest_parse(session.context(), kPath, Str(text));
  if (!again || text != holm_manifest_text(session.arena(), again))
    Fail("a manifest does not read back", session.TakeErrors() + text);
}
