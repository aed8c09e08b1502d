#pragma once

#include "troupe/base/asset_ref.hpp"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace troupe {

struct AnimationClip;

// The conditions of a transition. They are outside `Animator` because a variant must see their defaults, which a
// nested struct has only once the outer one is complete.
namespace animation {

struct Above {
    std::string param;
    float value = 0;

    bool operator==(const Above&) const = default;
};
struct Below {
    std::string param;
    float value = 0;

    bool operator==(const Below&) const = default;
};
struct Is {
    std::string param;
    bool value = true;

    bool operator==(const Is&) const = default;
};
/// It stays set until a transition that asks for it is taken.
struct Trigger {
    std::string name;

    bool operator==(const Trigger&) const = default;
};

} // namespace animation

/// What an author says about an entity's animation. It may be edited while it plays: what is running carries over by
/// name.
struct Animator {
    /// Calls `on_animation_event` when a clip passes it.
    struct Marker {
        double time = 0;
        std::string name;

        bool operator==(const Marker&) const = default;
    };

    struct State {
        std::string name;
        /// The state's own name if none is given. Empty plays nothing.
        std::optional<std::string> clip;
        bool loop = true;
        float speed = 1;

        bool operator==(const State&) const = default;
    };

    using Above = animation::Above;
    using Below = animation::Below;
    using Is = animation::Is;
    using Trigger = animation::Trigger;
    using Condition = std::variant<Above, Below, Is, Trigger>;

    struct Transition {
        /// Empty for any state.
        std::string from;
        std::string to;
        /// All must hold.
        std::vector<Condition> when;
        /// How many times the state's clip must have played. With no conditions either, it is 1.
        std::optional<double> exit_time;
        /// The seconds of the crossfade.
        double fade = 0;

        bool operator==(const Transition&) const = default;
    };

    /// A clip that plays over the main one, and over the layers before it.
    struct Layer {
        std::string name;
        /// The layer's own name if none is given.
        std::optional<std::string> clip;
        float weight = 1;
        bool loop = true;
        float speed = 1;
        /// Adds how far the clip is from its first keys, instead of blending towards the clip.
        bool additive = false;
        /// Unless empty, it moves only these targets, and the model's nodes under them.
        std::vector<std::string> only;

        bool operator==(const Layer&) const = default;
    };

    /// By name: a clip file, or a model, which gives its clip of that name or else its only one. The clips of the
    /// entity's `MeshRenderer::mesh` are there too.
    std::map<std::string, AssetRef<AnimationClip>> clips;
    /// By clip, besides those of its file.
    std::map<std::string, std::vector<Marker>> markers;
    /// The state, or else the clip, that plays at first. If empty, the first state.
    std::string start;
    /// Multiplies that of every clip.
    float speed = 1;
    /// Starting values. Any other that a condition names starts as 0 or false.
    std::map<std::string, float> params;
    std::map<std::string, bool> bool_params;
    std::vector<State> states;
    /// In each frame the first that may be taken is.
    std::vector<Transition> transitions;
    std::vector<Layer> layers;

    bool operator==(const Animator&) const = default;
};

/// On each entity that has an `Animator`. It is fresh after every frame and every action, and writing it does nothing.
struct AnimatorReadState {
    /// In a crossfade, the one that is fading in.
    std::string current_clip;
    std::string current_state;
    /// Seconds since the state or clip began, less pauses.
    float state_time = 0;
    /// The place in the clip, in seconds.
    float time = 0;
    bool playing = false;
    std::map<std::string, float> clip_lengths;
    std::map<std::string, float> params;
    std::map<std::string, bool> bool_params;

    bool operator==(const AnimatorReadState&) const = default;
};

} // namespace troupe
