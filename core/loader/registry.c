#include "core/loader/registry.h"

#include "core/ir/context.h"
#include "core/loader/descriptor.h"
#include "core/loader/manifest.h"
#include "core/text/builtin.h"
#include "holm/strings.h"

typedef struct Plugin {
  HolmManifest manifest;  // First, so that the public handle leads here.
  bool is_explicit;  // It was asked for by itself, and so beats directories.
  const HolmLoaded *loaded;
} Plugin;

typedef struct Provider {
  HolmKey capability;
  Plugin *plugin;
} Provider;

typedef struct HolmLoader {
  HOLM_LIST(Plugin *) plugins;
  HolmKeySet *providers;
  HOLM_LIST(char) capability;  // The one that is being looked up.
} HolmLoader;

static Plugin *provider_of(const HolmContext *context, HolmStr capability) {
  HolmKey probe = holm_key(0, holm_capability_key(capability));
  const Provider *provider =
      holm_key_set_find(context->loader->providers, &probe);
  return provider ? provider->plugin : NULL;
}

static void claim_capabilities(HolmContext *context, Plugin *plugin) {
  HolmKeySet *providers = context->loader->providers;
  for (size_t i = 0; i < plugin->manifest.provides.size; i++) {
    HolmStr capability = holm_str(plugin->manifest.provides.data[i]);
    HolmKey probe = holm_key(0, holm_capability_key(capability));
    Provider *provider = holm_key_set_find(providers, &probe);
    if (!provider)
      provider = holm_key_set_add_new(providers, context->arena, &probe,
                                      sizeof *provider);
    // IR may already depend on a plugin that is loaded, so that one stays.
    if (!provider->plugin || (plugin->is_explicit && !provider->plugin->loaded))
      provider->plugin = plugin;
  }
}

static Plugin *add_plugin(HolmContext *context, const HolmManifest *manifest) {
  Plugin *plugin = HOLM_NEW(context->arena, Plugin, 1);
  plugin->manifest = *manifest;
  HOLM_PUSH(context->arena, &context->loader->plugins, plugin);
  return plugin;
}

static bool check_unique(HolmContext *context, const HolmManifest *manifest,
                         const HolmManifest *earlier) {
  for (size_t i = 0; i < manifest->provides.size; i++) {
    const char *capability = manifest->provides.data[i];
    if (!holm_manifest_provides(earlier, capability) ||
        holm_str_starts_with(holm_str(capability), HOLM_INTERFACE_KIND))
      continue;
    return holm_file_error(context, manifest->path,
                           "this manifest provides %s, and so does %s; remove "
                           "one of the two",
                           capability, earlier->path);
  }
  return true;
}

bool holm_registry_add_found(HolmContext *context, const HolmManifest *manifest,
                             size_t first_of_dir) {
  const HolmLoader *loader = context->loader;
  bool overlaps = false;
  for (size_t i = 0; i < manifest->provides.size; i++)
    overlaps |=
        provider_of(context, holm_str(manifest->provides.data[i])) != NULL;
  for (size_t i = first_of_dir; overlaps && i < loader->plugins.size; i++) {
    if (!check_unique(context, manifest, &loader->plugins.data[i]->manifest))
      return false;
  }
  claim_capabilities(context, add_plugin(context, manifest));
  return true;
}

static const HolmLoaded *load_library(HolmContext *context,
                                      const HolmManifest *manifest) {
  if (!holm_manifest_check_abi(context, manifest)) return NULL;
  const HolmLoaded *loaded = holm_library_load(context, manifest->library);
  if (!loaded) {
    HolmFileRange file = {.file = holm_str(manifest->path)};
    holm_report(context, HOLM_SEVERITY_NOTE, holm_loc_file(context, file),
                "this manifest names that library");
  }
  return loaded && holm_loaded_matches(context, loaded, manifest) ? loaded
                                                                  : NULL;
}

static bool check_needs(HolmContext *context, const HolmManifest *manifest) {
  for (size_t i = 0; i < manifest->needs.size; i++) {
    if (provider_of(context, holm_str(manifest->needs.data[i]))) continue;
    return holm_file_error(context, holm_manifest_origin(manifest),
                           "the plugin '%s' needs %s, which no plugin provides",
                           manifest->name, manifest->needs.data[i]);
  }
  return true;
}

// Needs are checked on use, so plugins may be added in any order.
static const HolmLoaded *open_plugin(HolmContext *context, Plugin *plugin) {
  if (!plugin->loaded)
    plugin->loaded = load_library(context, &plugin->manifest);
  return plugin->loaded && check_needs(context, &plugin->manifest)
             ? plugin->loaded
             : NULL;
}

static HolmStr spell_capability(HolmContext *context, const char *kind,
                                HolmStr name) {
  HolmLoader *loader = context->loader;
  loader->capability.size = 0;
  for (; *kind; kind++) HOLM_PUSH(context->arena, &loader->capability, *kind);
  HOLM_PUSH(context->arena, &loader->capability, ':');
  for (size_t i = 0; i < name.size; i++)
    HOLM_PUSH(context->arena, &loader->capability, name.data[i]);
  return (HolmStr){loader->capability.data, loader->capability.size};
}

static bool find_def(HolmContext *context, const char *kind, HolmStr name,
                     const void **def) {
  HolmStr capability = spell_capability(context, kind, name);
  if (holm_str_is(capability, "dialect:builtin")) {
    *def = &HOLM_BUILTIN_DIALECT;
    return true;
  }
  *def = NULL;
  Plugin *plugin = provider_of(context, capability);
  if (!plugin) return true;
  const HolmLoaded *loaded = open_plugin(context, plugin);
  for (size_t i = 0; loaded && i < loaded->defs.size; i++) {
    if (holm_str_is(capability, loaded->manifest.provides.data[i]))
      *def = loaded->defs.data[i];
  }
  return loaded != NULL;
}

// An earlier plugin of the same name hides one in a later directory.
static bool is_shadowed(const HolmLoader *loader, size_t index) {
  const Plugin *plugin = loader->plugins.data[index];
  for (size_t i = 0; i < loader->plugins.size && !plugin->is_explicit; i++) {
    const Plugin *other = loader->plugins.data[i];
    if ((i < index || other->is_explicit) &&
        strcmp(other->manifest.name, plugin->manifest.name) == 0)
      return true;
  }
  return false;
}

static void add_interfaces(HolmContext *context, Plugin *plugin,
                           const char *interface, HolmStr dialect,
                           HolmInterfaceDefs *found) {
  const HolmLoaded *loaded = open_plugin(context, plugin);
  HolmRows rows = loaded ? loaded->descriptor.interfaces : (HolmRows){0};
  const HolmInterfaceDef *defs = rows.rows;
  for (size_t i = 0; i < rows.count; i++) {
    if (strcmp(defs[i].name, interface) == 0 &&
        holm_str_is(dialect, defs[i].dialect))
      HOLM_PUSH(context->arena, found, &defs[i]);
  }
}

static HolmInterfaceDefs find_interfaces(HolmContext *context,
                                         const char *interface,
                                         HolmStr dialect) {
  const HolmLoader *loader = context->loader;
  const char *capability =
      holm_arena_format(context->arena, HOLM_INTERFACE_KIND "%s/%.*s",
                        interface, HOLM_STR_ARG(dialect));
  HolmInterfaceDefs found = {0};
  for (int is_explicit = 1; is_explicit >= 0; is_explicit--) {
    for (size_t i = 0; i < loader->plugins.size; i++) {
      Plugin *plugin = loader->plugins.data[i];
      if (plugin->is_explicit == is_explicit &&
          holm_manifest_provides(&plugin->manifest, capability) &&
          !is_shadowed(loader, i))
        add_interfaces(context, plugin, interface, dialect, &found);
    }
  }
  return found;
}

static bool has_provider(HolmContext *context, const char *kind, HolmStr name) {
  return provider_of(context, spell_capability(context, kind, name));
}

static bool has_interface_row(HolmContext *context, HolmStr op) {
  HolmStr mnemonic = op;
  HolmStr dialect = holm_str_take_until(&mnemonic, '.');
  for (size_t i = 0; i < context->loader->plugins.size; i++) {
    HolmNameList provides = context->loader->plugins.data[i]->manifest.provides;
    for (size_t j = 0; j < provides.size; j++) {
      HolmStr rest = holm_str(provides.data[j]);
      if (!holm_str_starts_with(rest, HOLM_INTERFACE_KIND)) continue;
      rest = holm_str_skip(rest, strlen(HOLM_INTERFACE_KIND));
      HolmStr interface = holm_str_take_until(&rest, '/');
      if (holm_str_equal(rest, dialect) &&
          holm_interface_find(context, op,
                              holm_arena_copy(context->arena, interface)))
        return true;
    }
  }
  return false;
}

HolmContext *holm_context_create(void) {
  HolmContext *context = holm_context_alloc();
  context->find_def = find_def;
  context->find_interfaces = find_interfaces;
  context->has_provider = has_provider;
  context->has_interface_row = has_interface_row;
  context->loader = HOLM_NEW(context->arena, HolmLoader, 1);
  context->loader->providers = holm_key_set_create(context->arena);
  return context;
}

static const HolmManifest *make_explicit(HolmContext *context, Plugin *plugin,
                                         const HolmLoaded *loaded) {
  plugin->is_explicit = true;
  claim_capabilities(context, plugin);
  plugin->loaded = loaded;
  return &plugin->manifest;
}

static const HolmManifest *add_loaded(HolmContext *context,
                                      const HolmLoaded *loaded,
                                      const HolmManifest *manifest) {
  if (!loaded) return NULL;
  Plugin *plugin = add_plugin(context, manifest ? manifest : &loaded->manifest);
  return make_explicit(context, plugin, loaded);
}

const HolmManifest *holm_context_add_plugin(HolmContext *context,
                                            const HolmPlugin *plugin) {
  return add_loaded(context, holm_descriptor_load(context, plugin, NULL), NULL);
}

static const HolmManifest *load_by_name(HolmContext *context,
                                        const char *name) {
  HolmSuggestion suggestion = {.typed = holm_str(name)};
  for (size_t i = 0; i < context->loader->plugins.size; i++) {
    Plugin *plugin = context->loader->plugins.data[i];
    holm_suggestion_offer(&suggestion, holm_str(plugin->manifest.name));
    if (strcmp(plugin->manifest.name, name) != 0) continue;
    const HolmLoaded *loaded = plugin->loaded
                                   ? plugin->loaded
                                   : load_library(context, &plugin->manifest);
    return loaded ? make_explicit(context, plugin, loaded) : NULL;
  }
  holm_file_error(context, name,
                  "no plugin has this name, and it is not the path of a .so "
                  "or " HOLM_MANIFEST_SUFFIX " file%s",
                  holm_suggestion_hint(context->arena, &suggestion, ""));
  return NULL;
}

const HolmManifest *holm_context_load_plugin(HolmContext *context,
                                             const char *plugin) {
  if (holm_str_ends_with(holm_str(plugin), HOLM_MANIFEST_SUFFIX)) {
    const HolmManifest *manifest = holm_manifest_read(context, plugin);
    return manifest
               ? add_loaded(context, load_library(context, manifest), manifest)
               : NULL;
  }
  if (strchr(plugin, '/') || holm_str_ends_with(holm_str(plugin), ".so"))
    return add_loaded(context, holm_library_load(context, plugin), NULL);
  return load_by_name(context, plugin);
}

size_t holm_context_num_plugins(const HolmContext *context) {
  return context->loader->plugins.size;
}

const HolmManifest *holm_context_plugin(const HolmContext *context,
                                        size_t index) {
  return &context->loader->plugins.data[index]->manifest;
}

const HolmManifest *holm_context_provider(HolmContext *context,
                                          const char *capability) {
  const Plugin *plugin = provider_of(context, holm_str(capability));
  return plugin ? &plugin->manifest : NULL;
}

const HolmPlugin *holm_context_open_plugin(HolmContext *context,
                                           const HolmManifest *plugin) {
  const HolmLoaded *loaded = open_plugin(context, (Plugin *)plugin);
  return loaded ? &loaded->descriptor : NULL;
}
