#include "troupe/animation/machine.hpp"

#include "troupe/animation/names.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::animation {
namespace {

class MachineBuilder {
public:
    MachineBuilder(Machine& machine, Warn warn) : machine_(machine), source_(machine.source), warn_(warn) {}

    void build() {
        machine_.speed = finite(source_.speed, "the animator's speed", 1);
        for (const auto& [name, value] : source_.params) {
            const double start = finite(value, std::format("the parameter `{}`", name), 0);
            machine_.inputs.push_back({Input::Kind::Float, name, static_cast<float>(start)});
        }
        for (const auto& [name, value] : source_.bool_params) {
            machine_.inputs.push_back({Input::Kind::Bool, name, value ? 1.0F : 0.0F});
        }
        for (const Animator::State& state : source_.states) add_state(state);
        for (const Animator::Transition& transition : source_.transitions) add_transition(transition);
        for (const Animator::Layer& layer : source_.layers) add_layer(layer);
        choose_start();
    }

private:
    double finite(double value, std::string_view what, double otherwise) {
        if (std::isfinite(value)) return value;
        // The sign of a NaN depends on the processor.
        warn_(std::format("{} is {}, so {} is used", what, std::isnan(value) ? std::abs(value) : value, otherwise));
        return otherwise;
    }

    double not_negative(double value, std::string_view what) {
        if (!(value < 0)) return finite(value, what, 0);
        warn_(std::format("{} is {}, so 0 is used", what, value));
        return 0;
    }

    const Clip* clip_named(const std::string& name, std::string_view context) {
        return name.empty() ? nullptr : machine_.find_clip(name, context, warn_);
    }

    void add_state(const Animator::State& state) {
        const std::string name = state.name.empty() ? state.clip.value_or("") : state.name;
        const std::string context = std::format("the state `{}`", name);
        if (index_of(machine_.states, name)) return warn_(context + " is there twice, and the first is used");
        machine_.states.push_back({name, clip_named(state.clip.value_or(name), context), state.loop,
                                   finite(state.speed, "the speed of " + context, 1)});
    }

    std::size_t input(Input::Kind kind, const std::string& name) {
        if (const std::optional<std::size_t> known = find_input(machine_.inputs, kind, name)) return *known;
        machine_.inputs.push_back({kind, name});
        return machine_.inputs.size() - 1;
    }

    Machine::Condition condition(const Animator::Condition& given, const std::string& context) {
        const auto compare = [&](const auto& test, bool is_above) {
            if (std::isnan(test.value)) warn_(std::format("{} compares `{}` with NaN", context, test.param));
            return Machine::Condition{input(Input::Kind::Float, test.param), is_above, test.value};
        };
        if (const auto* above = std::get_if<Animator::Above>(&given)) return compare(*above, true);
        if (const auto* below = std::get_if<Animator::Below>(&given)) return compare(*below, false);
        if (const auto* is = std::get_if<Animator::Is>(&given))
            return {input(Input::Kind::Bool, is->param), is->value, 0.5F};
        return {input(Input::Kind::Trigger, std::get<Animator::Trigger>(given).name), true, 0.5F};
    }

    void add_transition(const Animator::Transition& given) {
        const std::string context = std::format("the transition to `{}`", given.to);
        Machine::Transition transition{.fade = not_negative(given.fade, "the fade of " + context)};
        for (const Animator::Condition& each : given.when) {
            transition.when.push_back(condition(each, context));
            transition.has_trigger |= std::holds_alternative<Animator::Trigger>(each);
        }
        if (given.exit_time || given.when.empty()) {
            transition.exit_time = not_negative(given.exit_time.value_or(1), "the exit time of " + context);
        }
        const auto state_named = [&](const std::string& name) {
            const std::optional<std::size_t> state = index_of(machine_.states, name);
            if (!state) warn_(std::format("{}: {}", context, unknown("state", name, names_of(machine_.states))));
            return state;
        };
        if (!given.from.empty()) transition.from = state_named(given.from);
        const std::optional<std::size_t> to = state_named(given.to);
        if (!to || (!given.from.empty() && !transition.from)) return;
        transition.to = *to;
        machine_.transitions.push_back(std::move(transition));
    }

    [[nodiscard]] bool is_among(const Target& target, const std::vector<std::string>& names) const {
        if (std::ranges::contains(names, target.name.value_or(""))) return true;
        for (std::optional<std::size_t> node = target.node; node; node = machine_.set->model->nodes[*node].parent) {
            if (std::ranges::contains(names, machine_.set->model->nodes[*node].name)) return true;
        }
        return false;
    }

    void check_mask(const std::vector<std::string>& only, std::string_view context) {
        const ClipSet& set = *machine_.set;
        Names known = set.model ? names_of(set.model->nodes) : Names{};
        for (const Target& target : set.targets) {
            if (target.name && !target.node) known.emplace_back(*target.name);
        }
        for (const std::string& name : only) {
            if (name.empty() || std::ranges::contains(known, name)) continue;
            warn_(std::format("{}: {}", context, unknown("node or target", name, known)));
        }
    }

    void add_layer(const Animator::Layer& given) {
        const ClipSet& set = *machine_.set;
        const std::string name = given.name.empty() ? given.clip.value_or("") : given.name;
        const std::string context = std::format("the layer `{}`", name);
        if (index_of(machine_.layers, name)) return warn_(context + " is there twice, and the first is used");
        const double weight = std::clamp(finite(given.weight, "the weight of " + context, 0), 0.0, 1.0);
        Machine::Layer layer{name, clip_named(given.clip.value_or(name), context), given.loop,
                             finite(given.speed, "the speed of " + context, 1), static_cast<float>(weight)};
        if (given.additive && layer.clip != nullptr)
            layer.clip->sample(0, layer.reference.emplace(set.pose_size, unkeyed));
        if (!given.only.empty() && !set.has_broken_model) check_mask(given.only, context);
        for (std::size_t index = 0; index < set.targets.size(); ++index) {
            if (given.only.empty() || is_among(set.targets[index], given.only)) layer.targets.push_back(index);
        }
        machine_.layers.push_back(std::move(layer));
    }

    void choose_start() {
        machine_.first_state = index_of(machine_.states, source_.start);
        if (!machine_.first_state) machine_.first_clip = clip_named(source_.start, "`start`");
        if (!machine_.first_state && machine_.first_clip == nullptr && !machine_.states.empty())
            machine_.first_state = 0;
    }

    Machine& machine_;
    const Animator& source_;
    Warn warn_;
};

} // namespace

std::optional<std::size_t> find_input(const std::vector<Input>& inputs, Input::Kind kind, std::string_view name) {
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (inputs[index].kind == kind && inputs[index].name == name) return index;
    }
    return std::nullopt;
}

std::string too_many_parts() {
    return std::format("an animator may have at most {} clips, parameters, states, transitions, conditions and layers "
                       "in all",
                       most_animator_parts);
}

std::size_t count_parts(const Animator& animator) {
    std::size_t count = animator.clips.size() + animator.markers.size() + animator.params.size() +
                        animator.bool_params.size() + animator.states.size();
    for (const Animator::Transition& transition : animator.transitions) count += 1 + transition.when.size();
    for (const Animator::Layer& layer : animator.layers) count += 1 + layer.only.size();
    return count;
}

Machine::Machine(const Animator& animator, std::shared_ptr<const ClipSet> clips, Warn warn)
    : source(animator), set(std::move(clips)) {
    MachineBuilder{*this, warn}.build();
}

const Clip* Machine::find_clip(std::string_view name, std::string_view context, Warn warn) const {
    if (const std::optional<std::size_t> index = index_of(set->clips, name)) return &set->clips[*index];
    if (!set->is_broken(name)) warn(std::format("{}: {}", context, unknown("clip", name, names_of(set->clips))));
    return nullptr;
}

} // namespace troupe::animation
