#pragma once

#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/object_tree.hpp"
#include "troupe/importers/importers_module.hpp"
#include "troupe/objects/script_object_module.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace troupe::testing {

/// An app with script objects, in a project folder of its own.
class ObjectGame : public ::testing::Test {
protected:
    using State = ScriptObjectState;

    ObjectGame() {
        app.add_module<AssetModule>(folder.path());
        app.add_module<ImportersModule>();
        app.add_module<ScriptObjectModule>();
    }

    /// Line 1 has `top`, and the class's members start on line 2.
    static std::string module_of(const std::string& members, const std::string& top = {}) {
        return R"(import * as THREE from "three"; )" + top + " export class Thing {\n" + members + "\n}";
    }

    Entity spawn(const std::string& path, const std::string& class_name = "Thing") {
        const Entity entity = app.scene().spawn(std::to_string(app.scene().size())).value();
        app.scene().insert(entity, ScriptObject{.script_url = path, .class_name = class_name});
        return entity;
    }

    /// Writes a new module, and puts its class on a new entity.
    Entity make(const std::string& members, const std::string& top = {}) {
        const std::string path = "thing" + std::to_string(modules_++) + ".js";
        folder.write(path, module_of(members, top));
        return spawn(path);
    }

    /// The same, and runs a frame.
    Entity start(const std::string& members, const std::string& top = {}) {
        const Entity entity = make(members, top);
        step();
        return entity;
    }

    /// Saves a file, as the watcher would see it.
    void rewrite(const std::string& path, std::string_view text) {
        folder.write(path, text);
        app.resource<PendingReloads>()->paths.push_back(path);
    }

    void step(int frames = 1) {
        for (int frame = 0; frame < frames; ++frame) app.step(0.25);
    }

    ScriptObjectSystem& system() { return *app.resource<ScriptObjectSystem>(); }
    ScriptObject& edit(Entity entity) { return *app.scene().get<ScriptObject>(entity); }
    const ScriptObject& component(Entity entity) { return *app.scene().get<const ScriptObject>(entity); }
    State state(Entity entity) { return component(entity).runtime_state; }
    Diagnostic error(Entity entity) { return system().error_of(entity) ? *system().error_of(entity) : Diagnostic{}; }

    const ObjectTree& tree(Entity entity) {
        if (system().tree_of(entity) == nullptr) throw std::runtime_error{"not built: " + render(error(entity))};
        return *system().tree_of(entity);
    }

    /// Each gives what was logged since the last call of either.
    std::vector<std::string> printed() { return take(LogLevel::Info); }
    std::vector<std::string> warnings() { return take(LogLevel::Warn); }

    TempFolder folder;
    App app{{.threads = 1}};
    LogRecord log{app.log()};

private:
    std::vector<std::string> take(LogLevel level) {
        std::vector<std::string> messages = log.messages(level);
        log.lines.clear();
        return messages;
    }

    int modules_ = 0;
};

/// Members for a class that builds nothing to speak of.
inline const std::string empty_build = "build() { return new THREE.Group(); } ";

} // namespace troupe::testing
