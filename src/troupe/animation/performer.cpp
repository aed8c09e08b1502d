// What a performer does in each frame. Its answers to scripts and to edits have files of their own.

#include "troupe/animation/performer.hpp"

#include "troupe/animation/blend.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <utility>

namespace troupe::animation {

Performer::Performer(Stage& stage, Entity entity, std::shared_ptr<const Machine> machine)
    : stage_(&stage), entity_(entity), machine_(std::move(machine)), puppet_(stage.scene, entity, *machine_->set),
      inputs_(machine_->inputs) {
    for (const Machine::Layer& layer : machine_->layers) {
        layers_.push_back({{layer.clip, layer.loop, layer.speed}, layer.weight});
        layers_.back().playback.rewind(rate());
    }
    begin();
}

void Performer::begin() {
    if (machine_->first_state) return enter(*machine_->first_state, 0);
    if (machine_->first_clip == nullptr) return;
    switch_to({machine_->first_clip}, 0);
    interlude_fade_ = 0;
}

void Performer::wake() {
    needs_showing_ = true;
    if (!std::exchange(is_idle_, false)) return;
    puppet_.find_targets();
    puppet_.accept_edits(stopped_);
}

void Performer::switch_to(Playback next, double fade) {
    std::optional<Fade> outgoing;
    if (fade > 0) {
        outgoing = Fade{.seconds = fade};
        if (!fade_ && is_playing()) {
            outgoing->from = main_;
        } else {
            // However often a crossfade is interrupted, there is no jump and there are only two things to blend.
            puppet_.find_targets();
            sample_main(outgoing->still);
            if (is_idle_) puppet_.accept_edits(outgoing->still);
        }
    }
    wake();
    fade_ = std::move(outgoing);
    stopped_.clear();
    main_ = next;
    main_.rewind(rate());
    state_time_ = 0;
    cue_frame_.reset();
    has_new_names_ = true;
}

void Performer::enter(std::size_t state, double fade) {
    const Machine::State& entered = machine_->states[state];
    switch_to({entered.clip, entered.loop, entered.speed}, fade);
    state_ = state;
    interlude_fade_.reset();
}

bool Performer::may_take(const Machine::Transition& transition) const {
    if (transition.from && transition.from != state_) return false;
    // A condition that goes on holding would cut a script's clip short, or start the same state in every frame.
    if (!transition.has_trigger && (interlude_fade_ || (!transition.from && transition.to == state_))) return false;
    if (transition.exit_time && !main_.is_finished(rate()) &&
        main_.played + Time::slack < *transition.exit_time * main_.length()) {
        return false;
    }
    // Or its clip would never be seen.
    if (transition.exit_time > 0.0 && main_.clip != nullptr && main_.played == 0) return false;
    return std::ranges::all_of(transition.when, [&](const Machine::Condition& condition) {
        const float value = inputs_[condition.input].value;
        return condition.is_above ? value > condition.bound : value < condition.bound;
    });
}

void Performer::take_transition() {
    for (const Machine::Transition& transition : machine_->transitions) {
        if (!may_take(transition)) continue;
        for (const Machine::Condition& condition : transition.when) {
            if (inputs_[condition.input].kind == Input::Kind::Trigger) inputs_[condition.input].value = 0;
        }
        return enter(transition.to, transition.fade);
    }
    if (state_ && interlude_fade_ && main_.is_finished(rate())) enter(*state_, *interlude_fade_);
}

void Performer::advance(double dt, MarkerSink pass, Warn warn) {
    if (!is_paused_ && !is_stopped_) {
        take_transition();
        if (state_ || main_.clip != nullptr) state_time_ += dt;
        bool has_moved = fade_.has_value();
        if (fade_) {
            fade_->from.advance(dt, rate(), pass);
            fade_->elapsed += dt;
            if (fade_->elapsed + Time::slack >= fade_->seconds) fade_.reset();
        }
        has_moved |= main_.advance(dt, rate(), pass);
        for (LayerState& layer : layers_) {
            if (layer.weight > 0) {
                has_moved |= layer.playback.advance(dt, rate(), pass);
            } else if (layer.playback.loop) {
                layer.playback.advance(dt, rate(), [](const std::string& /*unheard*/) {});
            }
        }
        if (has_moved) wake();
    }
    is_idle_ = !std::exchange(needs_showing_, false) || is_stopped_;
    if (!is_idle_) show(warn);
}

void Performer::sample_main(Pose& pose) {
    const ClipSet& set = *machine_->set;
    const auto sample = [&](const Playback& playback, const Pose& otherwise, Pose& result) {
        result = otherwise;
        result.resize(set.pose_size, unkeyed);
        playback.sample(result);
    };
    if (!fade_) return sample(main_, stopped_, pose);
    sample(fade_->from, fade_->still, pose);
    sample(main_, {}, stage_->sample);
    crossfade(set, puppet_, pose, stage_->sample, fade_->elapsed / fade_->seconds);
}

void Performer::show(Warn warn) {
    const ClipSet& set = *machine_->set;
    puppet_.find_targets();
    sample_main(stage_->pose);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (layers_[index].weight == 0) continue;
        stage_->sample.assign(set.pose_size, unkeyed);
        layers_[index].playback.sample(stage_->sample);
        apply_layer(set, puppet_, stage_->pose, machine_->layers[index], stage_->sample, layers_[index].weight);
    }
    puppet_.show(stage_->pose, warn);
}

void Performer::publish(AnimatorReadState& state, bool is_blank) {
    state.state_time = static_cast<float>(state_time_);
    state.time = static_cast<float>(main_.time);
    state.playing = is_playing();
    if (std::exchange(has_new_machine_, false) || is_blank) {
        state.clip_lengths.clear();
        state.params.clear();
        state.bool_params.clear();
        for (const Clip& clip : machine_->set->clips) state.clip_lengths[clip.name] = static_cast<float>(clip.length);
        has_new_names_ = has_new_inputs_ = true;
    }
    if (std::exchange(has_new_names_, false)) {
        state.current_clip = main_.clip != nullptr ? main_.clip->name : "";
        state.current_state = state_ && !interlude_fade_ ? machine_->states[*state_].name : "";
    }
    if (!std::exchange(has_new_inputs_, false)) return;
    for (const Input& input : inputs_) {
        if (input.kind == Input::Kind::Float) state.params[input.name] = input.value;
        if (input.kind == Input::Kind::Bool) state.bool_params[input.name] = input.value != 0;
    }
}

} // namespace troupe::animation
