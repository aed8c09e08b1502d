#include "troupe/animation/actions.hpp"

#include "troupe/animation/animators.hpp"
#include "troupe/animation/names.hpp"
#include "troupe/animation/tweens.hpp"
#include "troupe/world/action.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

namespace troupe::animation {
namespace {

/// The arguments of one action. A bad one is warned of, and spoils the action: read them all, then ask `are_good`.
class Arguments {
public:
    Arguments(const ScriptAction& action, const Names& known, Warn warn) : action_(action), warn_(warn) {
        for (const auto& [name, value] : action.args) {
            if (!std::ranges::contains(known, name)) note(unknown("argument", name, known));
        }
    }

    [[nodiscard]] bool are_good() const { return are_good_; }
    [[nodiscard]] bool has(std::string_view name) const { return action_.args.contains(name); }
    void note(std::string_view message) const { warn_(std::format("{}: {}", action_.name, message)); }

    /// A whole number serves as its text.
    std::optional<std::string> name(std::string_view name) {
        if (const auto whole = action_.get<std::int64_t>(name)) return std::to_string(*whole);
        return typed<std::string>(name, "a string");
    }

    std::optional<bool> flag(std::string_view name) { return typed<bool>(name, "true or false"); }

    std::optional<double> number(std::string_view name) {
        const std::optional<double> value = typed<double>(name, "a number");
        if (!value || std::abs(*value) <= std::numeric_limits<float>::max()) return value;
        return refuse(name, "a finite number");
    }

    std::optional<Vec3> vector(std::string_view name) {
        const std::optional<Vec3> value = typed<Vec3>(name, "a vector");
        if (!value || is_finite(*value)) return value;
        return refuse(name, "finite");
    }

    /// What one of the above gave for an argument that must be there.
    template <class T>
    T needed(std::string_view name, std::optional<T> (Arguments::*read)(std::string_view)) {
        if (!has(name)) refuse(name, "given");
        return (this->*read)(name).value_or(T{});
    }

    /// A negative one counts as 0.
    double seconds(std::string_view name, double otherwise) {
        const double value = number(name).value_or(otherwise);
        if (value < 0) note(std::format("`{}` is negative, so 0 is used", name));
        return std::max(value, 0.0);
    }

private:
    template <class T>
    std::optional<T> typed(std::string_view name, std::string_view wanted) {
        std::optional<T> value = action_.get<T>(name);
        if (!value && has(name)) refuse(name, wanted);
        return value;
    }

    std::nullopt_t refuse(std::string_view name, std::string_view wanted) {
        note(std::format("`{}` must be {}, so nothing is done", name, wanted));
        are_good_ = false;
        return std::nullopt;
    }

    const ScriptAction& action_;
    Warn warn_;
    bool are_good_ = true;
};

/// Has `act(performer, arguments, warn)` called for each action of that name whose target has an animator.
template <class Act>
void observe_control(App& app, Animators& animators, std::string_view name, Names known, Act act) {
    app.observe(name, [&animators, known = std::move(known), act](Scene& /*scene*/, const ScriptAction& action) {
        const auto warn = [&](std::string_view message) { animators.warn(action.target, message); };
        Arguments arguments{action, known, warn};
        if (animators.control(action.target, [&](Performer& performer) { act(performer, arguments, warn); })) return;
        const std::optional<std::string> clip = action.get<std::string>("clip");
        arguments.note(clip ? std::format("it has no `Animator` to play `{:.200}`", *clip) : "it has no `Animator`");
    });
}

void observe_playback(App& app, Animators& animators) {
    const auto cue = [&time = app.time()](std::string_view function) {
        return [&time, function](Performer& performer, Arguments& given, Warn warn) {
            const std::string clip = given.needed("clip", &Arguments::name);
            const Performer::Cue asked{clip, given.flag("loop"), given.number("speed"), given.seconds("secs", 0),
                                       time.frame};
            if (given.are_good()) performer.play(asked, function, warn);
        };
    };
    observe_control(app, animators, "play_animation", {"clip", "loop", "speed"}, cue("play_animation"));
    observe_control(app, animators, "crossfade_animation", {"clip", "secs", "loop"}, cue("crossfade_animation"));

    const auto plain = [&](std::string_view name, void (Performer::*act)()) {
        observe_control(app, animators, name, {},
                        [act](Performer& performer, Arguments&, Warn) { (performer.*act)(); });
    };
    plain("stop_animation", &Performer::stop);
    plain("pause_animation", &Performer::pause);
    plain("resume_animation", &Performer::resume);

    const auto numeric = [&](std::string_view name, std::string_view argument, void (Performer::*act)(double)) {
        observe_control(app, animators, name, {argument}, [=](Performer& performer, Arguments& given, Warn) {
            const double value = given.needed(argument, &Arguments::number);
            if (given.are_good()) (performer.*act)(value);
        });
    };
    numeric("seek_animation", "secs", &Performer::seek);
    numeric("set_animation_speed", "x", &Performer::set_speed);
}

void observe_inputs(App& app, Animators& animators) {
    const auto input = [&](std::string_view action, Input::Kind kind, Names known, auto value_of) {
        observe_control(app, animators, action, std::move(known),
                        [=](Performer& performer, Arguments& given, Warn warn) {
                            const std::string name = given.needed("name", &Arguments::name);
                            const auto value = static_cast<float>(value_of(given));
                            if (given.are_good()) performer.set_input(kind, name, value, warn);
                        });
    };
    input("set_anim_param", Input::Kind::Float, {"name", "x"},
          [](Arguments& given) { return given.needed("x", &Arguments::number); });
    input("set_anim_bool", Input::Kind::Bool, {"name", "flag"},
          [](Arguments& given) { return given.needed("flag", &Arguments::flag); });
    input("trigger_anim", Input::Kind::Trigger, {"name"}, [](Arguments& /*given*/) { return true; });

    observe_control(app, animators, "set_layer_weight", {"layer", "w"},
                    [](Performer& performer, Arguments& given, Warn warn) {
                        const std::string layer = given.needed("layer", &Arguments::name);
                        const double weight = given.needed("w", &Arguments::number);
                        if (given.are_good()) performer.set_layer_weight(layer, weight, warn);
                    });
}

void observe_tween(App& app, Animators& animators, std::string_view name, TweenKind kind) {
    app.observe(name, [&animators, kind](Scene& scene, const ScriptAction& action) {
        const auto warn = [&](std::string_view message) { animators.warn(action.target, message); };
        Arguments given{action, {"target", "duration", "easing"}, warn};
        TweenGoal goal{.duration = given.seconds("duration", 1), .easing = {Easing::Shape::Quad, Easing::Side::InOut}};
        if (kind == TweenKind::Scale && action.get<double>("target")) {
            goal.target = Vec3{1, 1, 1} * static_cast<float>(given.needed("target", &Arguments::number));
        } else {
            goal.target = given.needed("target", &Arguments::vector);
        }
        if (const std::optional<std::string> easing = given.name("easing")) {
            const std::optional<Easing> found = easing_named(*easing);
            if (!found) {
                given.note(std::format("no easing named `{:.200}`, so `ease_in_out` is used; {}", *easing,
                                       suggest_easing(*easing)));
            }
            goal.easing = found.value_or(goal.easing);
        }
        if (given.are_good()) start_tween(scene, action.target, kind, goal);
    });
}

} // namespace

void observe_actions(App& app, Animators& animators) {
    observe_playback(app, animators);
    observe_inputs(app, animators);
    observe_tween(app, animators, "tween_position", TweenKind::Position);
    observe_tween(app, animators, "tween_rotation", TweenKind::Rotation);
    observe_tween(app, animators, "tween_scale", TweenKind::Scale);
}

} // namespace troupe::animation
