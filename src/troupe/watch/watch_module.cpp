#include "troupe/watch/watch_module.hpp"

#include "troupe/assets/asset_module.hpp"
#include "troupe/base/log.hpp"

#include <format>

namespace troupe {
namespace {

/// Keeps a watcher on the files of one server.
class ServerWatch {
public:
    ServerWatch(AssetServer server, WatchMethod method)
        : server_(std::move(server)), watcher_(server_.database().root(), method) {
        watcher_.watch_tree(folder_of(AssetKind::Prefab));
    }

    [[nodiscard]] bool serves(const AssetServer& server) const { return server == server_; }

    void poll(PendingReloads& pending, const Log& log) {
        const std::span<const std::string> tracked = server_.tracked_files();
        for (; files_watched_ < tracked.size(); ++files_watched_) watcher_.watch_file(tracked[files_watched_]);
        pending.paths.append_range(watcher_.poll());

        if (watcher_.fallback_reason() && !std::exchange(warned_, true)) {
            const std::string message =
                std::format("cannot be notified of changed files ({}); polling instead", *watcher_.fallback_reason());
            log.write({.level = LogLevel::Warn, .channel = AssetModule::module_name, .message = message});
        }
    }

private:
    AssetServer server_;
    FileWatcher watcher_;
    std::size_t files_watched_ = 0;
    bool warned_ = false;
};

} // namespace

void WatchModule::build(App& app) {
    app.add_system(Schedule::First, [method = method_, watch = std::shared_ptr<ServerWatch>{}](App& running) mutable {
        const auto* server = running.resource<AssetServer>();
        auto* pending = running.resource<PendingReloads>();
        if (server == nullptr || pending == nullptr) return;
        if (!watch || !watch->serves(*server)) watch = std::make_shared<ServerWatch>(*server, method);
        watch->poll(*pending, running.log());
    });
}

} // namespace troupe
