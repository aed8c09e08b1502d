#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/urls.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/objects/module_loader.hpp"

#include <functional>
#include <map>
#include <set>

namespace troupe::objects {

using Paths = std::set<std::string, std::less<>>;

/// Any file of the project, as it is.
struct FileBytes {
    std::string bytes;
};

/// The files that script objects use: where they come from, which needs which, and which have changed. It outlasts a
/// JavaScript context.
class Sources {
public:
    /// What must be loaded afresh.
    struct Stale {
        /// The files that changed or were invalidated.
        Paths causes;
        /// Those and all that needs them.
        Paths affected;
        bool is_everything = false;
    };

    Sources(const AssetServer& assets, const Limits& limits);
    ~Sources();
    Sources(const Sources&) = delete;
    Sources& operator=(const Sources&) = delete;

    [[nodiscard]] const AssetDatabase& database() { return server_.database(); }
    /// The one spelling of a URL, from the project root. One that leads outside is kept, and fails when it is read.
    [[nodiscard]] std::string path_of(std::string_view url);
    [[nodiscard]] std::string path_of_script(const UntypedAssetRef& script);

    [[nodiscard]] std::expected<std::string, Diagnostic> read_module(const std::string& path);
    [[nodiscard]] AssetHandle<FileBytes> open_bytes(const std::string& path);
    /// Through the shared cache. The file is watched from then on.
    template <class T>
    [[nodiscard]] AssetHandle<T> open(const std::string& path) {
        AssetHandle<T> handle = server_.load(AssetRef<T>{path});
        watched_.try_emplace(handle.identity(), path, [handle] { return handle.version(); }, handle.version());
        return handle;
    }

    void add_need(const std::string& module, const std::string& file);
    void forget_needs(const std::string& module);

    void set_loader(std::shared_ptr<ModuleLoader> loader);
    void invalidate(std::string_view url) { invalidated_.insert(path_of(url)); }
    void invalidate_all() { is_all_invalidated_ = true; }
    /// Costs a comparison or two while nothing has changed.
    [[nodiscard]] std::optional<Stale> take_stale();

private:
    using Edges = std::map<std::string, Paths, std::less<>>;

    struct Watched {
        std::string path;
        std::function<std::uint64_t()> version;
        std::uint64_t seen = 0;
    };

    class TextLoader;
    class BytesLoader;

    [[nodiscard]] static Paths reach(const Edges& edges, const Paths& starts);

    AssetServer server_;
    std::shared_ptr<TextLoader> text_loader_;
    std::shared_ptr<BytesLoader> bytes_loader_;
    /// Null for the project's files.
    std::shared_ptr<ModuleLoader> custom_;

    std::map<const void*, Watched> watched_;
    std::uint64_t seen_revision_ = 0;
    Edges needs_;
    Edges needed_by_;
    Paths invalidated_;
    bool is_all_invalidated_ = false;
};

/// Where a relative path leads from the file `from`.
[[nodiscard]] std::string beside(std::string_view from, std::string_view relative);

} // namespace troupe::objects
