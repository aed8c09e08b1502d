#include "troupe/animation/animation_extension.hpp"

#include "troupe/animation/animator.hpp"

#include <optional>
#include <utility>

namespace troupe::animation {
namespace {

void declare_playback(ScriptApi& api) {
    api.action<ScriptName, std::optional<bool>, std::optional<double>>(
        "play_animation", {"clip", "loop=true", "speed=1"},
        "Plays a clip of this entity's `Animator`, or enters the state of that name. One that is playing goes on.");
    api.action<ScriptName, double, std::optional<bool>>("crossfade_animation", {"clip", "secs", "loop=true"},
                                                        "Blends into a clip or a state.");
    api.action<>("stop_animation", {},
                 "Ends the clip, the state machine and the layers, and leaves the pose as it is.");
    api.action<>("pause_animation", {}, "Holds the animator still.");
    api.action<>("resume_animation", {}, "Goes on after a pause; after a stop, begins as the `Animator` says.");
    api.action<double>("seek_animation", {"secs"}, "Jumps to a time in the clip, past any markers.");
    api.action<double>("set_animation_speed", {"x"}, "Sets the speed of playback; a negative one plays backwards.");
}

void declare_readings(ScriptApi& api) {
    api.function("get_animation_time", {}, "The place in the current clip, in seconds.", [](const EntityContext& self) {
        const auto* state = self.component<AnimatorReadState>();
        return state != nullptr ? state->time : 0.0F;
    });
    api.function("get_animation_length", {"clip"}, "A clip's length in seconds, or 0 if this entity has no such clip.",
                 [](const EntityContext& self, const ScriptName& clip) {
                     const auto* state = self.component<AnimatorReadState>();
                     if (state == nullptr) return 0.0F;
                     const auto found = state->clip_lengths.find(clip.text);
                     return found != state->clip_lengths.end() ? found->second : 0.0F;
                 });
    api.function("is_animation_playing", {}, "Whether a clip is playing, and is neither paused nor at its end.",
                 [](const EntityContext& self) {
                     const auto* state = self.component<AnimatorReadState>();
                     return state != nullptr && state->playing;
                 });
}

void declare_inputs(ScriptApi& api) {
    api.action<ScriptName, double>("set_anim_param", {"name", "x"}, "Sets a float parameter of the state machine.");
    api.action<ScriptName, bool>("set_anim_bool", {"name", "flag"}, "Sets a bool parameter of the state machine.");
    api.action<ScriptName>("trigger_anim", {"name"}, "Sets a trigger, until a transition uses it up.");
    api.function("set_anim_trigger", {"name"}, "Another name for `trigger_anim`, whose action it sends.",
                 [](CommandContext& context, ScriptName name) {
                     context.push_command({"trigger_anim", std::nullopt, {{"name", std::move(name.text)}}});
                 });
    api.action<ScriptName, double>("set_layer_weight", {"layer", "w"}, "Sets a layer's weight, from 0 to 1.");
}

} // namespace

void AnimationExtension::declare(ScriptApi& api) {
    api.section("Animation");
    declare_playback(api);
    declare_readings(api);
    declare_inputs(api);
}

} // namespace troupe::animation
