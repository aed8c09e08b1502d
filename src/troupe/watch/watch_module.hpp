#pragma once

#include "troupe/watch/file_watcher.hpp"
#include "troupe/world/app.hpp"

namespace troupe {

/// Watches every file that the `AssetServer` has been asked for, and `prefabs/`, and adds those that change to
/// `PendingReloads`. It does nothing while the app has no `AssetModule`.
class WatchModule final : public Module {
public:
    static constexpr std::string_view module_name = "watch";

    explicit WatchModule(WatchMethod method = WatchMethod::Notifications) : method_(method) {}

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;

private:
    WatchMethod method_;
};

} // namespace troupe
