#pragma once

// All the glue between the engine and Troupe.

#include "engine.hpp"
#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/base/log.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/watch/watch_module.hpp"
#include "troupe/world/borrowed_registry.hpp"
#include "troupe/world/scene.hpp"

#include <bit>
#include <iostream>

inline troupe::Transform read_pose(const Pose& pose) {
    return {std::bit_cast<troupe::Vec3>(pose.place), std::bit_cast<troupe::Quat>(pose.facing)};
}

inline void write_pose(Pose& pose, const troupe::Transform& from) {
    pose.place = {from.translation.x, from.translation.y, from.translation.z};
    pose.facing = {from.rotation.x, from.rotation.y, from.rotation.z, from.rotation.w};
}

struct Scripting {
    troupe::BorrowedRegistry host;
    troupe::App app;

    Scripting(entt::registry& registry, const std::filesystem::path& folder)
        : host{registry}, app{{.borrowed = &host.transform<Pose>(read_pose, write_pose)}} {
        app.add_module<troupe::WatchModule>();
        app.add_module<troupe::AssetModule>(folder);
        app.add_module<troupe::BaseApiModule>();
        app.add_module<troupe::RhaiModule>();
        app.log().on_line([](const troupe::LogLine& line) { std::cerr << line.message << '\n'; });
    }

    void attach(entt::entity entity, const char* script) {
        app.scene().insert(app.scene().adopt(troupe::to_handle(entity)).value(), troupe::Script{script});
    }
};
