// The files in page/, which the build turns into strings.

#ifndef HOLM_PLUGINS_INSTRUMENTS_REPORT_ASSETS_H_
#define HOLM_PLUGINS_INSTRUMENTS_REPORT_ASSETS_H_

extern const char ASSET_GRAPH_JS[];
extern const char ASSET_MODEL_JS[];
extern const char ASSET_PICTURE_JS[];
extern const char ASSET_REPORT_CSS[];
extern const char ASSET_REPORT_HTML[];
extern const char ASSET_REPORT_JS[];

#endif  // HOLM_PLUGINS_INSTRUMENTS_REPORT_ASSETS_H_
