// How a performer carries on when its animator is edited, or its clips are reloaded.

#include "troupe/animation/names.hpp"
#include "troupe/animation/performer.hpp"

#include <algorithm>
#include <utility>

namespace troupe::animation {

const Clip* Performer::counterpart(const Clip* clip) const {
    const std::vector<Clip>& clips = machine_->set->clips;
    const std::optional<std::size_t> index = clip != nullptr ? index_of(clips, clip->name) : std::nullopt;
    return index ? &clips[*index] : nullptr;
}

void Performer::carry_inputs(const Machine& last) {
    std::vector<Input> inputs = machine_->inputs;
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        const Input& held = inputs_[index];
        const std::optional<std::size_t> same = find_input(inputs, held.kind, held.name);
        const bool was_known = index < last.inputs.size();
        if (!same && !was_known) inputs.push_back(held);
        if (same && (!was_known || inputs[*same].value == last.inputs[index].value)) inputs[*same].value = held.value;
    }
    inputs_ = std::move(inputs);
}

void Performer::carry_layers(const Machine& last) {
    std::vector<LayerState> layers;
    for (const Machine::Layer& layer : machine_->layers) {
        LayerState& carried = layers.emplace_back(Playback{layer.clip, layer.loop, layer.speed}, layer.weight);
        carried.playback.rewind(rate());
        const std::optional<std::size_t> same = index_of(last.layers, layer.name);
        if (!same) continue;
        const LayerState& held = layers_[*same];
        if (layer.weight == last.layers[*same].weight) carried.weight = held.weight;
        if (counterpart(held.playback.clip) != layer.clip || (held.weight == 0 && !layer.loop)) continue;
        carried.playback.time = std::min(held.playback.time, carried.playback.length());
        carried.playback.is_fresh = held.playback.is_fresh;
    }
    layers_ = std::move(layers);
}

void Performer::change_machine(std::shared_ptr<const Machine> machine, Warn warn) {
    const bool has_new_clips = machine->set != machine_->set;
    const bool was_finished = main_.clip != nullptr && main_.is_finished(rate());
    if (has_new_clips && !is_stopped_) {
        // The new channels then find the fields at rest.
        wake();
        puppet_.find_targets();
        puppet_.show(Pose(machine_->set->pose_size, unkeyed), warn);
    }
    // Until the end, since the playbacks point into it.
    const std::shared_ptr<const Machine> last = std::exchange(machine_, std::move(machine));
    has_new_machine_ = true;
    carry_inputs(*last);
    carry_layers(*last);
    if (has_new_clips) {
        Puppet puppet{stage_->scene, entity_, *machine_->set};
        puppet.succeed(puppet_);
        puppet_ = std::move(puppet);
        stopped_.clear();
        for (Playback* playback : {&main_, fade_ ? &fade_->from : &main_}) playback->clip = counterpart(playback->clip);
        if (fade_ && fade_->from.clip == nullptr) fade_.reset();
        if (was_finished && main_.time > 0) main_.time = main_.length();
        main_.time = std::min(main_.time, main_.length());
    }
    if (is_stopped_) return;

    const Machine::State* before = state_ ? &last->states[*state_] : nullptr;
    state_ = before != nullptr ? index_of(machine_->states, before->name) : std::nullopt;
    const bool is_lost = interlude_fade_ ? main_.clip == nullptr : !state_;
    if (is_lost || machine_->source.start != last->source.start) {
        if (main_.clip != nullptr || state_) switch_to({}, 0);
        state_.reset();
        interlude_fade_.reset();
        begin();
    } else if (!interlude_fade_) {
        const Machine::State& now = machine_->states[*state_];
        if (now.clip != main_.clip) enter(*state_, 0);
        if (now.loop != before->loop) main_.loop = now.loop;
        if (now.speed != before->speed) main_.speed = now.speed;
    }
    if (machine_->source.layers != last->source.layers) wake();
    // At once, or the scripts of this frame would see the fields at rest.
    if (has_new_clips) show(warn);
}

} // namespace troupe::animation
