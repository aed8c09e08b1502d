#pragma once

// What the functions that reach game-wide resources have in common.

#include "troupe/script/script_context.hpp"
#include "troupe/world/input.hpp"

#include <stdexcept>
#include <string_view>

namespace troupe::api {

/// A resource, for the functions whose answer is the same for every entity and owes nothing to a transform. A script
/// that can reach a `WorldContext` has its transforms staged in every frame, and calls each function lane by lane.
struct SceneNames {
    const Scene* scene = nullptr;
};

/// Adds the resources that the app lacks, and the system that finishes each frame.
void add_game_state(App& app);

/// A resource of an `App` or a context. If the host has removed it, that is the script's error.
template <class Resource, class Owner>
auto& need(Owner& owner) {
    auto* resource = owner.template resource<Resource>();
    if (resource == nullptr) throw std::logic_error{"the game has removed the resource that this function needs"};
    return *resource;
}

inline Input::Since period_of(const GameContext& game) {
    return game.is_fixed_step() ? Input::Since::LastStep : Input::Since::LastFrame;
}

inline constexpr std::string_view ignores_state = "The same; `state` is ignored.";

/// Renzora's Rhai scripts pass a map of the device's state before the arguments of `read`.
template <class... Args, class Read>
auto taking_state(Read read) {
    return [read](const GameContext& game, const ScriptValue& /*state*/, Args... arguments) {
        return read(game, arguments...);
    };
}

} // namespace troupe::api
