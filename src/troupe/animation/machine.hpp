#pragma once

#include "troupe/animation/animator.hpp"
#include "troupe/animation/clip_set.hpp"
#include "troupe/base/function_ref.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::animation {

using Warn = FunctionRef<void(std::string_view message)>;

/// A float, a bool or a trigger. The last two are 0 or 1.
struct Input {
    enum class Kind : std::uint8_t { Float, Bool, Trigger };

    Kind kind = Kind::Float;
    std::string name;
    float value = 0;
};

[[nodiscard]] std::optional<std::size_t> find_input(const std::vector<Input>& inputs, Input::Kind kind,
                                                    std::string_view name);

/// Of one `Animator`: its clips, marked clips, parameters, states, transitions, conditions, layers and their targets.
/// Names are looked up by search, so without a bound a large file could hold the game up for minutes.
inline constexpr std::size_t most_animator_parts = 4'096;

/// What to say of an animator that has more.
[[nodiscard]] std::string too_many_parts();
[[nodiscard]] std::size_t count_parts(const Animator& animator);

/// An `Animator` with its names looked up, less what is wrong in it. It never changes, and entities share it.
struct Machine {
    struct State {
        std::string name;
        const Clip* clip = nullptr;
        bool loop = true;
        double speed = 1;
    };

    struct Condition {
        std::size_t input = 0;
        bool is_above = true;
        float bound = 0;
    };

    struct Transition {
        /// Nothing for any state.
        std::optional<std::size_t> from;
        std::size_t to = 0;
        std::vector<Condition> when;
        bool has_trigger = false;
        std::optional<double> exit_time;
        double fade = 0;
    };

    struct Layer {
        std::string name;
        const Clip* clip = nullptr;
        bool loop = true;
        double speed = 1;
        float weight = 1;
        /// Of an additive layer: its clip's first keys.
        std::optional<Pose> reference;
        /// Indices of the set's targets that it may move.
        std::vector<std::size_t> targets;
    };

    Machine(const Animator& animator, std::shared_ptr<const ClipSet> clips, Warn warn);

    /// Null, with a warning under `context` unless its file has had one, if there is no such clip.
    [[nodiscard]] const Clip* find_clip(std::string_view name, std::string_view context, Warn warn) const;

    /// What it was made from.
    Animator source;
    std::shared_ptr<const ClipSet> set;
    double speed = 1;
    std::vector<Input> inputs;
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<Layer> layers;
    /// At most one of the two.
    std::optional<std::size_t> first_state;
    const Clip* first_clip = nullptr;
};

} // namespace troupe::animation
