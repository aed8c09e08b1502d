#pragma once

#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::testing {

struct GameOptions {
    unsigned threads = 1;
    bool batch = true;
    Limits limits;
    const BorrowedRegistry* borrowed = nullptr;
    ReloadMode reload = ReloadMode::Restart;
};

/// An extension whose declarations are made by a lambda.
class TestExtension final : public ScriptExtension {
public:
    TestExtension(std::string name, std::function<void(ScriptApi&)> declare)
        : name_(std::move(name)), declare_(std::move(declare)) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    void declare(ScriptApi& api) override { declare_(api); }

private:
    std::string name_;
    std::function<void(ScriptApi&)> declare_;
};

/// An app that runs Rhai with the base API, from a project folder of its own.
class TestGame {
public:
    static constexpr double frame_time = 1.0 / 60.0;

    explicit TestGame(const GameOptions& options = {})
        : app({.limits = options.limits, .threads = options.threads, .borrowed = options.borrowed}) {
        app.add_module<AssetModule>(folder.path());
        app.add_module<ScriptModule>(ScriptOptions{.batch = options.batch, .reload = options.reload});
        app.add_module<BaseApiModule>();
        app.add_module<RhaiModule>();
    }

    [[nodiscard]] Scene& scene() { return app.scene(); }
    [[nodiscard]] ScriptHost& host() { return *app.resource<ScriptHost>(); }
    [[nodiscard]] ScriptExtensions& extensions() { return *app.resource<ScriptExtensions>(); }

    /// Adds an extension, after all the others.
    void declare(std::function<void(ScriptApi&)> declarations) {
        extensions().add<TestExtension>("test " + std::to_string(extensions().revision()), std::move(declarations));
    }

    /// Writes the script, and runs it on a new entity that is named after the file.
    Entity spawn_scripted(const std::string& path, std::string_view source) {
        folder.write(path, source);
        const Entity entity = scene().spawn(std::filesystem::path{path}.stem().string()).value();
        scene().insert(entity, Script{path});
        return entity;
    }

    /// Writes the script, and runs it on new entities named `0`, `1`, ...
    std::vector<Entity> spawn_crowd(const std::string& path, std::string_view source, std::size_t count) {
        folder.write(path, source);
        const Script script{path};
        std::vector<Entity> crowd;
        for (std::size_t index = 0; index < count; ++index) {
            crowd.push_back(scene().spawn(std::to_string(index)).value());
            scene().insert(crowd.back(), script);
        }
        return crowd;
    }

    /// Saves a file, as the watcher would see it: the change takes effect in the next frame.
    void rewrite(const std::string& path, std::string_view source) {
        folder.write(path, source);
        app.resource<PendingReloads>()->paths.push_back(path);
    }

    void step(int frames = 1, double dt = frame_time) {
        for (int frame = 0; frame < frames; ++frame) app.step(dt);
    }

    [[nodiscard]] Transform transform(Entity entity) { return scene().transform(entity).value(); }
    [[nodiscard]] Vec3 position(Entity entity) { return transform(entity).translation; }
    [[nodiscard]] std::vector<std::string> printed() const { return log.messages(LogLevel::Info); }
    [[nodiscard]] std::vector<std::string> warnings() const { return log.messages(LogLevel::Warn); }
    [[nodiscard]] ScriptState state_of(Entity entity) { return host().instances_of(entity).at(0).state; }

    /// The code of the error that paused it, or nothing.
    [[nodiscard]] std::string error_code(Entity entity) {
        const ScriptError* error = host().error_of(entity);
        return error != nullptr ? error->diagnostic.code : "";
    }

    /// As a RON map.
    [[nodiscard]] std::string variables(Entity entity, std::size_t slot = 0) {
        return ron::write([&](ron::Visitor& visitor) { host().visit_variables(entity, slot, visitor); });
    }

    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> state_hash() {
        return {scene().state_hash(), host().state_hash()};
    }

    TempFolder folder;
    App app;
    LogRecord log{app.log()};
};

} // namespace troupe::testing
