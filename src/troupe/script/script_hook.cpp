#include "troupe/script/script_hook.hpp"

#include <array>

namespace troupe {
namespace {

template <std::size_t Count>
using HookParameters = std::array<std::string_view, Count>;

constexpr HookParameters<1> takes_dt{"dt"};
constexpr HookParameters<1> takes_other{"other"};
constexpr HookParameters<1> takes_name{"name"};
constexpr HookParameters<2> takes_message{"name", "args"};
constexpr HookParameters<2> takes_marker{"name", "entity_id"};

constexpr std::array<ScriptHookInfo, 12> named_hooks{{
    {ScriptHook::Init,
     "on_ready",
     "init",
     {},
     "Once, after the top level, at the start of the instance's first frame."},
    {ScriptHook::Reload, "on_reload", "", {}, "After a reload that kept the instance's variables."},
    {ScriptHook::FixedUpdate, "fixed_update", "", takes_dt, "Before each physics step, 60 times a second."},
    {ScriptHook::Event, "on_event", "", takes_message,
     "Before the update, for each `emit` or `send` of the previous frame. `args.sender` is the entity that sent it."},
    {ScriptHook::Enter, "on_enter", "", takes_other, "Before the update, when a sensor begins to overlap."},
    {ScriptHook::Exit, "on_exit", "", takes_other, "Before the update, when a sensor ceases to overlap."},
    {ScriptHook::Collision, "on_collision", "", takes_other,
     "Before the update, when two solid colliders first touch."},
    {ScriptHook::Interact, "on_interact", "", takes_other, "Before the update, after an `interact` or a click."},
    {ScriptHook::AnimationEvent, "on_animation_event", "", takes_marker,
     "Before the update, when any clip passes a marker."},
    {ScriptHook::Timer, "on_timer", "", takes_name, "Before the update, when one of the instance's timers runs out."},
    {ScriptHook::Update, "on_update", "update", takes_dt, "Each frame, after physics."},
    {ScriptHook::Destroy, "on_destroy", "", {}, "Once, when the entity or the script is removed."},
}};

} // namespace

std::span<const ScriptHookInfo> script_hooks() {
    return named_hooks;
}

} // namespace troupe
