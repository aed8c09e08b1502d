#pragma once

#include "troupe/base/log.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace troupe::testing {

struct Health {
    float current = 10;
    float max = 10;
    std::vector<std::string> wounds;

    bool operator==(const Health&) const = default;
};

/// Takes the place of the built-in one.
inline void declare_health(TypeRegistry& types) {
    types.remove("Health");
    types.add<Health>("Health").field<&Health::current>("current").field<&Health::max>("max").field<&Health::wounds>(
        "wounds");
}

/// An app that knows `Health` and keeps its log.
struct TestWorld {
    explicit TestWorld(const BorrowedRegistry* borrowed = nullptr) : app({.threads = 1, .borrowed = borrowed}) {
        declare_health(app.types());
        app.log().on_line([this](const LogLine& line) { lines.emplace_back(line.message); });
        app.log().on_problem(
            [this](const Diagnostic& problem, std::string_view, std::uint64_t) { problems.push_back(problem); });
    }

    Entity spawn(std::string name = {}, Entity parent = {}) {
        return scene.spawn({.name = std::move(name), .parent = parent}).value();
    }

    [[nodiscard]] std::vector<std::string> names_of(const std::vector<Entity>& entities) const {
        std::vector<std::string> names;
        names.reserve(entities.size());
        for (const Entity entity : entities) names.emplace_back(scene.name_of(entity));
        return names;
    }

    [[nodiscard]] std::vector<std::string> names() const { return names_of(scene.entities()); }

    App app;
    Scene& scene = app.scene();
    PrefabRegistry& prefabs = app.prefabs();
    std::vector<std::string> lines;
    Diagnostics problems;
};

/// The code of the error, or "ok".
template <class T>
std::string code_of(const std::expected<T, Diagnostic>& result) {
    return result ? "ok" : result.error().code;
}

inline Transform at(float x) {
    return {.translation = {x, 0, 0}};
}

} // namespace troupe::testing
