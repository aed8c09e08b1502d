#include "troupe/control/methods/stepping.hpp"

#include "troupe/base/problem_text.hpp"
#include "troupe/control/methods/entities.hpp"
#include "troupe/control/methods/journal.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cctype>
#include <format>

namespace troupe::control {
namespace {

using ron::Value;

/// The name that an input file has for a button. `w` is `KeyW`, and `jump` the first that the game binds to that.
std::string button_for(std::string_view name, const InputMap& map) {
    if (InputButton::named(name)) return std::string{name};
    if (const auto bound = map.buttons.find(name); bound != map.buttons.end() && !bound->second.empty()) {
        return std::string{bound->second.front().name()};
    }
    if (name.empty()) return {};
    std::string capitalised{name};
    capitalised[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    for (const char* prefix : {"", "Key", "Digit", "Arrow"}) {
        if (InputButton::named(prefix + capitalised)) return prefix + capitalised;
    }
    return std::string{name};
}

Value event_of(std::uint64_t frame, std::string_view action, std::string_view name) {
    Value event = Value::map({});
    event.set("frame", Value::unsigned_integer(frame));
    event.set(action, Value::string(name));
    return event;
}

/// An event names its entity, and so can reach only the first of several with one name.
std::string_view name_to_interact_with(const Scene& scene, std::string_view given) {
    const Entity entity = entities_named(scene, given).front();
    const std::string_view name = scene.name_of(entity);
    if (scene.find(name) == entity) return name;
    throw Failure{ErrorCode::InvalidParams,
                  std::format("`interact` reaches only the first entity that is named {}", in_backquotes(name))};
}

/// Within the step. An event that gives none is in the first.
std::uint64_t frame_in_step(const Value& event) {
    const Value* given = event.find("frame");
    const double frame = given != nullptr ? given->as_double().value_or(0) : 1;
    if (frame >= 1 && frame <= most_step_frames + 1 &&
        frame == static_cast<double>(static_cast<std::uint64_t>(frame))) {
        return static_cast<std::uint64_t>(frame);
    }
    throw Failure{ErrorCode::InvalidParams,
                  std::format("an event's `frame` must be a whole number from 1 to {}", most_step_frames)};
}

std::uint64_t frames_to_step(const Arguments& arguments) {
    std::uint64_t last = 1;
    for (const Value& event : arguments["events"].items()) last = std::max(last, frame_in_step(event));
    const std::uint64_t frames = arguments["frames"].as_unsigned().value_or(std::min(last, most_step_frames));
    // One just after the last frame is how a key is held to the end.
    if (last <= frames + 1) return frames;
    throw Failure{
        ErrorCode::InvalidParams,
        std::format("an event is in frame {}, and this step has only {}; its first frame is 1", last, frames)};
}

player::InputFile input_of(std::vector<Value> events) {
    Value file = Value::map({});
    file.set("events", Value::list(std::move(events)));
    std::expected<player::InputFile, Diagnostic> input = player::InputFile::parse({"events", json_text(file)});
    if (!input) throw Failure{ErrorCode::InvalidParams, message_with_hint(input.error())};
    return std::move(*input);
}

} // namespace

Stepping::Stepping(Call& call)
    : first_frame_(call.stage.state() == RunState::Stopped ? 1 : call.stage.frame() + 1),
      frames_(frames_to_step(call.arguments)), findings_(call.journal.gather()) {
    const App& app = call.stage.app();
    const InputMap& map = app.resource<Input>()->map;
    std::vector<Value> events;
    const auto add_each = [&](std::string_view argument, std::uint64_t frame, std::string_view action) {
        for (const Value& name : call.arguments[argument].items()) {
            events.push_back(event_of(frame, action, name.text()));
        }
    };
    add_each("release", 1, "release");
    add_each("press", 1, "press");
    add_each("hold", 1, "press");
    add_each("hold", frames_ + 1, "release");
    if (const Value* target = call.arguments.find("interact")) {
        events.push_back(event_of(1, "interact", name_to_interact_with(app.scene(), target->text())));
    }
    events.append_range(call.arguments["events"].items());
    if (!events.empty() && call.stage.tape() == Tape::Replaying) {
        throw Failure{.message = "the game takes no input while it plays a recording"};
    }

    std::vector<Value> releases;
    for (Value& event : events) {
        if (event.find("interact") != nullptr) refuse_if_recording(call.stage, "interact");
        const std::uint64_t frame = first_frame_ - 1 + frame_in_step(event);
        event.set("frame", Value::unsigned_integer(frame));
        for (const char* action : {"press", "release"}) {
            Value* name = event.find(action);
            if (name != nullptr && name->as_string()) *name = Value::string(button_for(name->text(), map));
        }
        if (const Value* released = event.find("release")) {
            releases.push_back(event_of(1, "release", released->text()));
            if (const Value* pad = event.find("pad")) releases.back().set("pad", *pad);
        }
    }
    input_ = input_of(std::move(events));
    releases_ = input_of(std::move(releases));

    if (call.stage.state() == RunState::Stopped) require(call.stage.play());
    call.stage.pause();
}

bool Stepping::has_the_game(Stage& stage) const {
    return stage.state() == RunState::Paused && stage.frame() + 1 == first_frame_ + stepped_;
}

bool Stepping::is_over(Stage& stage) const {
    return is_cut_short_ || stepped_ == frames_ || !has_the_game(stage);
}

void Stepping::advance(Stage& stage, std::chrono::steady_clock::time_point until) {
    while (!is_over(stage)) {
        input_.feed(stage.app());
        stage.run_frame();
        ++stepped_;
        if (std::chrono::steady_clock::now() >= until) return;
    }
}

void Stepping::finish(Stage& stage, JsonWriter& result) {
    const bool is_complete = stepped_ == frames_;
    if (stage.state() != RunState::Stopped) (is_complete ? input_ : releases_).feed(stage.app());
    write_progress(result, stage);
    result.key("stepped").number(stepped_);
    result.key("complete").boolean(is_complete);
    findings_->errors.write(result.key("errors"));
}

} // namespace troupe::control
