#pragma once

#include "troupe/animation/machine.hpp"
#include "troupe/animation/playback.hpp"
#include "troupe/animation/puppet.hpp"
#include "troupe/base/entity.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::animation {

/// What all performers share.
struct Stage {
    Scene& scene;
    /// Room to work in.
    Pose pose;
    Pose sample;
};

/// The running state of one entity's `Animator`.
class Performer {
public:
    struct Cue {
        /// Of a state, or else of a clip.
        std::string_view name;
        /// What is not given is as the state says, or else true and 1.
        std::optional<bool> loop;
        std::optional<double> speed;
        double fade = 0;
        /// The number of the frame that asks.
        std::uint64_t frame = 0;
    };

    /// `stage` must outlive it.
    Performer(Stage& stage, Entity entity, std::shared_ptr<const Machine> machine);

    [[nodiscard]] Entity entity() const { return entity_; }
    [[nodiscard]] const Machine& machine() const { return *machine_; }
    [[nodiscard]] std::span<const Transform> nodes() const { return puppet_.nodes(); }

    /// Follows an edit or a reload. What runs carries over by name, and a value that the edit changed is taken.
    void change_machine(std::shared_ptr<const Machine> machine, Warn warn);

    /// Each number is finite. `function` is for a warning.
    void play(const Cue& cue, std::string_view function, Warn warn);
    void stop();
    void pause() { is_paused_ = true; }
    void resume();
    void seek(double seconds);
    void set_speed(double speed);
    void set_input(Input::Kind kind, std::string_view name, float value, Warn warn);
    void set_layer_weight(std::string_view name, double weight, Warn warn);

    /// Takes at most one transition, moves on, and poses the scene unless nothing moved.
    void advance(double dt, MarkerSink pass, Warn warn);
    /// Writes only what has changed since the last call, unless `is_blank`.
    void publish(AnimatorReadState& state, bool is_blank);

private:
    struct Fade {
        /// What is fading out: a clip that runs on, or if there is none, a pose.
        Playback from;
        Pose still;
        double seconds = 0;
        double elapsed = 0;
    };

    struct LayerState {
        Playback playback;
        float weight = 1;
    };

    [[nodiscard]] double rate() const { return machine_->speed * speed_; }
    [[nodiscard]] bool is_playing() const { return !is_paused_ && !main_.is_finished(rate()); }

    void begin();
    void switch_to(Playback next, double fade);
    void enter(std::size_t state, double fade);
    [[nodiscard]] bool may_take(const Machine::Transition& transition) const;
    void take_transition();
    void wake();
    void sample_main(Pose& pose);
    void show(Warn warn);
    void carry_inputs(const Machine& last);
    void carry_layers(const Machine& last);
    [[nodiscard]] const Clip* counterpart(const Clip* clip) const;

    Stage* stage_;
    Entity entity_;
    std::shared_ptr<const Machine> machine_;
    Puppet puppet_;
    Playback main_;
    std::optional<Fade> fade_;
    /// What `stop` left, which stands in for the main clip until another plays.
    Pose stopped_;
    std::vector<LayerState> layers_;
    /// The machine's, and after them any that only scripts have named.
    std::vector<Input> inputs_;
    std::optional<std::size_t> state_;
    double state_time_ = 0;
    double speed_ = 1;
    /// The fade into a clip that a script has put in the state's place, which is also that of the way back.
    std::optional<double> interlude_fade_;
    /// The last in which `play` named what is playing.
    std::optional<std::uint64_t> cue_frame_;
    bool is_paused_ = false;
    bool is_stopped_ = false;
    /// Nothing was written in the last frame, so scripts may have had their way with the fields.
    bool is_idle_ = false;
    bool needs_showing_ = true;
    /// Which parts of the read state are out of date.
    bool has_new_names_ = true;
    bool has_new_inputs_ = true;
    bool has_new_machine_ = true;
};

} // namespace troupe::animation
