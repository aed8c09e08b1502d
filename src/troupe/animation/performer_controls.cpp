// What scripts ask of a performer.

#include "troupe/animation/names.hpp"
#include "troupe/animation/performer.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

namespace troupe::animation {
namespace {

/// Of the parameters that an animator does not know, so that a script which makes names up cannot fill the memory.
constexpr std::size_t most_strangers = 64;
constexpr std::size_t longest_stranger = 256;

std::string_view name_of(Input::Kind kind) {
    constexpr std::array<std::string_view, 3> names{"float parameter", "bool parameter", "trigger"};
    return names[std::to_underlying(kind)];
}

} // namespace

void Performer::play(const Cue& cue, std::string_view function, Warn warn) {
    const std::optional<std::size_t> state = index_of(machine_->states, cue.name);
    Playback next;
    if (state) {
        const Machine::State& named = machine_->states[*state];
        next = {named.clip, named.loop, named.speed};
    } else {
        next.clip = machine_->find_clip(cue.name, function, warn);
        if (next.clip == nullptr) return;
    }
    const bool is_current =
        next.clip == main_.clip && (state ? state == state_ && !interlude_fade_ : interlude_fade_.has_value());
    next.loop = cue.loop.value_or(next.loop);
    next.speed = cue.speed.value_or(next.speed);
    if (cue.speed || (cue.fade == 0 && !is_current)) speed_ = 1;

    bool starts = !is_current;
    if (is_current) {
        if (cue.speed || cue.fade == 0) main_.speed = next.speed;
        // Asked for in every frame, as by `if dead`, a clip stays at its end; asked for anew, it plays again.
        const bool is_held = cue_frame_ && *cue_frame_ + 1 >= cue.frame;
        starts = main_.is_finished(rate()) && !is_held;
        if (!starts) main_.loop = next.loop;
    }
    if (starts) {
        switch_to(next, cue.fade);
        if (state) state_ = state;
        interlude_fade_ = state ? std::nullopt : std::optional{cue.fade};
    }
    cue_frame_ = cue.frame;
    is_paused_ = is_stopped_ = false;
}

void Performer::stop() {
    Pose left;
    puppet_.find_targets();
    sample_main(left);
    puppet_.keep_held(left);
    stopped_ = std::move(left);
    fade_.reset();
    main_ = {};
    state_.reset();
    interlude_fade_.reset();
    state_time_ = 0;
    for (LayerState& layer : layers_) layer.playback.rewind(rate());
    is_paused_ = false;
    is_stopped_ = is_idle_ = has_new_names_ = true;
}

void Performer::resume() {
    is_paused_ = false;
    if (std::exchange(is_stopped_, false)) begin();
}

void Performer::seek(double seconds) {
    if (main_.clip == nullptr) return;
    main_.seek(seconds);
    wake();
}

void Performer::set_speed(double speed) {
    const bool has_yet_to_start = main_.played == 0 && main_.time == (main_.speed * rate() < 0 ? main_.length() : 0);
    speed_ = speed;
    // It takes the place of the speed that the clip was played with, but multiplies a state's own.
    main_.speed = state_ && !interlude_fade_ ? machine_->states[*state_].speed : 1;
    if (has_yet_to_start) main_.rewind(rate());
}

void Performer::set_input(Input::Kind kind, std::string_view name, float value, Warn warn) {
    const std::optional<std::size_t> index = find_input(inputs_, kind, name);
    if (index) {
        has_new_inputs_ |= std::exchange(inputs_[*index].value, value) != value;
        return;
    }
    Names known;
    for (const Input& input : machine_->inputs) {
        if (input.kind == kind) known.emplace_back(input.name);
    }
    if (const std::optional<std::size_t> namesake = index_of(machine_->inputs, name)) {
        warn(std::format("`{}` is a {}, not a {}", name, name_of(machine_->inputs[*namesake].kind), name_of(kind)));
    } else {
        warn("its animator has " + unknown(name_of(kind), name, known));
    }
    if (inputs_.size() >= machine_->inputs.size() + most_strangers || name.size() > longest_stranger) return;
    inputs_.push_back({kind, std::string{name}, value});
    has_new_inputs_ = true;
}

void Performer::set_layer_weight(std::string_view name, double weight, Warn warn) {
    const std::optional<std::size_t> index = index_of(machine_->layers, name);
    if (!index) return warn("set_layer_weight: " + unknown("layer", name, names_of(machine_->layers)));
    LayerState& layer = layers_[*index];
    const auto held = static_cast<float>(std::clamp(weight, 0.0, 1.0));
    if (layer.weight == held) return;
    if (layer.weight == 0 && !layer.playback.loop) layer.playback.rewind(rate());
    layer.weight = held;
    if (!is_stopped_) wake();
}

} // namespace troupe::animation
