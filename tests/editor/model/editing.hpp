#pragma once

#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/base/file.hpp"
#include "troupe/editor/model/workspace.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace troupe::editor::model {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The message of a failure, and nothing for a success.
template <class T>
std::string failure(const Outcome<T>& outcome) {
    return outcome ? "" : outcome.error().message;
}

MATCHER(Succeeds, "succeeds") {
    *result_listener << failure(arg);
    return arg.has_value();
}

inline ron::Value value_of(std::string_view text) {
    return ron::parse(SourceFile{"value", std::string{text}}).value();
}

/// A project in a folder of its own, open in a workspace.
class Editing {
public:
    using Files = std::map<std::string, std::string>;
    static constexpr const char* main_scene = "scenes/main.ron";

    explicit Editing(std::string_view scene, const Files& files = {}) {
        folder.write("project.ron", "()\n");
        if (!scene.empty()) folder.write(main_scene, scene);
        for (const auto& [path, text] : files) folder.write(path, text);
        reopen();
    }

    [[nodiscard]] std::unique_ptr<Workspace> open_another(const std::string& path = {}) {
        return Workspace::open({.path = folder.path() / path, .recovery_folder = recovery_folder()}, log).value();
    }
    void reopen(const std::string& path = {}) {
        workspace.reset();
        workspace = open_another(path);
    }
    [[nodiscard]] std::filesystem::path recovery_folder() const { return folder.path() / ".recovery"; }

    Workspace* operator->() const { return workspace.get(); }
    [[nodiscard]] SceneEdits& edits() const { return workspace->edits(); }
    [[nodiscard]] Scene& scene() const { return workspace->app().scene(); }
    [[nodiscard]] Entity operator[](std::string_view name) const { return scene().find(name); }
    [[nodiscard]] std::vector<Entity> all(std::initializer_list<std::string_view> names) const {
        std::vector<Entity> entities;
        for (const std::string_view name : names) entities.push_back(scene().find(name));
        return entities;
    }
    [[nodiscard]] const TypeInfo& type(std::string_view name) const { return *workspace->app().types().find(name); }

    Outcome<> set(std::string_view entity, std::string_view component, std::string_view path,
                  std::string_view value) const {
        return edits().set((*this)[entity], type(component), path, value_of(value));
    }
    Outcome<> revert(std::string_view entity, std::string_view component, std::string_view path) const {
        return edits().revert((*this)[entity], type(component), path);
    }
    /// As RON, or "none" if there is no such component or part.
    [[nodiscard]] std::string get(std::string_view entity, std::string_view component,
                                  std::string_view path = {}) const {
        std::string text = "none";
        scene().read((*this)[entity], type(component).id, [&](const void* held) {
            if (const auto value = type(component).get(held, path)) text = ron::write(*value);
        });
        return text;
    }
    [[nodiscard]] std::vector<std::string> names_under(Entity parent = {}) const {
        std::vector<std::string> names;
        for (const Entity child : edits().children_of(parent)) names.emplace_back(scene().name_of(child));
        return names;
    }

    [[nodiscard]] std::string on_disk(const std::string& path = main_scene) const {
        return read_file(folder.path() / path, SIZE_MAX).value_or("no file");
    }
    [[nodiscard]] std::vector<std::string> printed() const { return record.messages(LogLevel::Info); }

    /// Runs frames until the watcher has brought something about.
    [[nodiscard]] bool comes_to(const std::function<bool()>& condition) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
        while (!condition() && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
            workspace->update(Time::fixed_dt);
        }
        return condition();
    }

    troupe::testing::TempFolder folder;
    Log log;
    troupe::testing::LogRecord record{log};
    std::unique_ptr<Workspace> workspace;
};

} // namespace troupe::editor::model
