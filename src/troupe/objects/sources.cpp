#include "troupe/objects/sources.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/objects/script_object.hpp"

#include <format>
#include <utility>

namespace troupe::objects {

class Sources::TextLoader final : public AssetLoader<ScriptObjectAsset> {
public:
    explicit TextLoader(const Limits& limits) : limits_(&limits) {}

    [[nodiscard]] std::vector<std::string> extensions() const override { return {"js", "mjs", "json"}; }
    [[nodiscard]] FileSizeLimit size_limit() const override { return {limits_->script_bytes, "script_bytes"}; }
    std::expected<ScriptObjectAsset, Diagnostic> load(const std::string& /*path*/, std::string bytes) override {
        return ScriptObjectAsset{std::move(bytes)};
    }

private:
    const Limits* limits_;
};

class Sources::BytesLoader final : public AssetLoader<FileBytes> {
public:
    explicit BytesLoader(const Limits& limits) : limits_(&limits) {}

    [[nodiscard]] std::vector<std::string> extensions() const override { return {asked.begin(), asked.end()}; }
    [[nodiscard]] FileSizeLimit size_limit() const override { return {limits_->value_bytes, "value_bytes"}; }
    std::expected<FileBytes, Diagnostic> load(const std::string& /*path*/, std::string bytes) override {
        return FileBytes{std::move(bytes)};
    }

    Paths asked;

private:
    const Limits* limits_;
};

std::string beside(std::string_view from, std::string_view relative) {
    const std::size_t slashes = from.find("://");
    const std::size_t start = slashes == std::string_view::npos ? 0 : slashes + 3;
    const std::filesystem::path folder = std::filesystem::path{from.substr(start)}.parent_path();
    return std::string{from.substr(0, start)} + (folder / relative).lexically_normal().generic_string();
}

Sources::Sources(const AssetServer& assets, const Limits& limits)
    : server_(assets), text_loader_(std::make_shared<TextLoader>(limits)),
      bytes_loader_(std::make_shared<BytesLoader>(limits)) {
    server_.add_loader(text_loader_);
    server_.add_loader(bytes_loader_);
}

Sources::~Sources() {
    server_.remove_loader(*text_loader_);
    server_.remove_loader(*bytes_loader_);
}

std::string Sources::path_of(std::string_view url) {
    return path_of_url(database(), url);
}

std::string Sources::path_of_script(const UntypedAssetRef& script) {
    return path_of(current_path(server_.database(), script));
}

std::expected<std::string, Diagnostic> Sources::read_module(const std::string& path) {
    if (custom_) {
        try {
            return std::shared_ptr{custom_}->load(path);
        } catch (const std::exception& failure) {
            return std::unexpected{Diagnostic{.code = "LoaderFailed", .message = failure.what(), .file = path}};
        }
    }
    if (has_scheme(path)) {
        return std::unexpected{Diagnostic{
            .code = "OutsideProject", .message = std::format("`{}` is not a file of the project", path), .file = path}};
    }
    const AssetHandle<ScriptObjectAsset> module = open<ScriptObjectAsset>(path);
    if (!module) return std::unexpected{*module.error()};
    return module->text;
}

AssetHandle<FileBytes> Sources::open_bytes(const std::string& path) {
    bytes_loader_->asked.insert(extension_of(path));
    return open<FileBytes>(path);
}

void Sources::add_need(const std::string& module, const std::string& file) {
    if (!needs_[module].insert(file).second) return;
    needed_by_[file].insert(module);
}

void Sources::forget_needs(const std::string& module) {
    for (const std::string& file : std::exchange(needs_[module], {})) needed_by_[file].erase(module);
}

Paths Sources::reach(const Edges& edges, const Paths& starts) {
    Paths reached = starts;
    std::vector<std::string_view> waiting{starts.begin(), starts.end()};
    while (!waiting.empty()) {
        const auto next = edges.find(waiting.back());
        waiting.pop_back();
        if (next == edges.end()) continue;
        for (const std::string& path : next->second) {
            if (reached.insert(path).second) waiting.emplace_back(path);
        }
    }
    return reached;
}

void Sources::set_loader(std::shared_ptr<ModuleLoader> loader) {
    custom_ = std::move(loader);
    invalidate_all();
}

std::optional<Sources::Stale> Sources::take_stale() {
    if (!is_all_invalidated_ && invalidated_.empty() && seen_revision_ == server_.revision()) return std::nullopt;
    Stale stale{.causes = std::exchange(invalidated_, {}), .is_everything = std::exchange(is_all_invalidated_, false)};

    // Whoever invalidates may know of a change that no watcher has seen.
    Paths suspects = reach(needs_, stale.causes);
    if (stale.is_everything) {
        for (const auto& [identity, file] : watched_) suspects.insert(file.path);
    }
    server_.reload_changed_assets(std::vector<std::string>{suspects.begin(), suspects.end()});

    seen_revision_ = server_.revision();
    for (auto& [identity, file] : watched_) {
        if (std::exchange(file.seen, file.version()) != file.version()) stale.causes.insert(file.path);
    }
    if (stale.causes.empty() && !stale.is_everything) return std::nullopt;
    stale.affected = reach(needed_by_, stale.causes);
    return stale;
}

} // namespace troupe::objects
