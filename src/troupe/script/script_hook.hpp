#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace troupe {

/// The moments at which the host calls a script.
enum class ScriptHook : std::uint8_t {
    /// Gives an instance its variables. It comes before any other hook, and every script has it.
    TopLevel,
    /// Carries an instance's variables over to a new version of its script. Every script has it.
    Migrate,
    /// Goes on with a call that `wait` suspended. Every script has it.
    Resume,
    Init,
    Reload,
    FixedUpdate,
    Event,
    Enter,
    Exit,
    Collision,
    Interact,
    AnimationEvent,
    Timer,
    Update,
    Destroy,
};

inline constexpr std::size_t script_hook_count = static_cast<std::size_t>(ScriptHook::Destroy) + 1;

/// Whether `ScriptHost::notify` and `post` can call it.
[[nodiscard]] constexpr bool is_message_hook(ScriptHook hook) {
    return hook >= ScriptHook::Event && hook <= ScriptHook::AnimationEvent;
}

/// A hook that is a function with a name.
struct ScriptHookInfo {
    ScriptHook hook;
    std::string_view name;
    /// A second name, or empty. Where a script has both, this one is an ordinary function.
    std::string_view other_name;
    /// A script's function may declare fewer.
    std::span<const std::string_view> parameters;
    std::string_view documentation;
};

/// Every hook from `Init` on, in that order.
[[nodiscard]] std::span<const ScriptHookInfo> script_hooks();

} // namespace troupe
