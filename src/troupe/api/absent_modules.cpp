#include "troupe/api/absent_modules.hpp"

#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script_api.hpp"

#include <array>
#include <format>

namespace troupe::api {

std::span<const OptionalModule> optional_modules() {
    static const std::array modules{
        OptionalModule{"physics",
                       {"apply_force", "apply_impulse", "set_velocity", "set_linear_velocity", "set_gravity_scale",
                        "move_controller", "raycast"},
                       {"Collider", "RigidBody", "PhysicsBodyData", "PhysicsReadState", "CollisionReadState"}},
        OptionalModule{"navigation",
                       {"nav_set_destination", "nav_clear_destination", "nav_stop"},
                       {"NavMesh", "NavAgent", "NavReadState"}},
        OptionalModule{"animation",
                       {"play_animation", "crossfade_animation", "stop_animation", "pause_animation",
                        "resume_animation", "seek_animation", "set_animation_speed", "get_animation_time",
                        "get_animation_length", "is_animation_playing", "set_anim_param", "set_anim_bool",
                        "trigger_anim", "set_anim_trigger", "set_layer_weight"},
                       {"Animator", "AnimatorReadState", "TweenReadState"}},
        OptionalModule{"audio",
                       {"play_sound", "play_sound_at_volume", "play_sound_looping", "play_music", "stop_music",
                        "stop_all_sounds", "play_audio", "set_bus_volume"},
                       {"AudioPlayer"}},
        OptionalModule{"script objects", {}, {"ScriptObject"}},
    };
    return modules;
}

void declare_absent_functions(ScriptApi& api) {
    for (const OptionalModule& module : optional_modules()) {
        for (const std::string_view function : module.functions) {
            api.absent(function,
                       std::format("`{}` needs the {} module, which this game does not have", function, module.name));
        }
    }
}

void explain_absent_components(TypeRegistry& types) {
    for (const OptionalModule& module : optional_modules()) {
        for (const std::string_view component : module.components) {
            types.explain_absent(component,
                                 std::format("it needs the {} module, which this game does not have", module.name));
        }
    }
}

} // namespace troupe::api
