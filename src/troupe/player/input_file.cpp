#include "troupe/player/input_file.hpp"

#include "troupe/api/saved_file.hpp"
#include "troupe/assets/document.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"
#include "troupe/ron/json.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/camera.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <iterator>
#include <utility>

namespace troupe::player {
namespace {

using Happen = std::function<void(App&)>;

constexpr std::array<std::string_view, 6> input_file_fields{"version", "events", "seed", "count", "saved", "frames"};
constexpr std::array<std::string_view, 15> event_fields{"frame",    "pad",        "value",    "press",  "release",
                                                        "interact", "mouse_to",   "mouse_by", "scroll", "axis",
                                                        "connect",  "disconnect", "mouse_at", "dt",     "reloaded"};

/// Calls `(input.*Change)(arguments...)`.
template <auto Change>
Happen to_input(auto... arguments) {
    return [arguments...](App& app) { (app.resource<Input>()->*Change)(arguments...); };
}

/// `place` is that of the name in the file.
void interact_with(App& app, const std::string& name, const std::string& place) {
    if (const Entity target = app.scene().find(name)) {
        app.resource<ScriptHost>()->notify(ScriptHook::Interact, target, {active_camera(app.scene())});
        return;
    }
    const std::string message =
        std::format("event skipped: {}: no entity is named `{}` in frame {}", place, name, app.time().frame + 1);
    app.log().write({.level = LogLevel::Warn, .channel = "input", .message = message});
}

void warn_of_recorded_reload(App& app, const std::string& path) {
    const std::string message = std::format(
        "`{}` was reloaded in frame {} of the recording, so this run may differ from it", path, app.time().frame + 1);
    app.log().write({.level = LogLevel::Warn, .channel = "input", .message = message});
}

} // namespace

/// Throws the `Diagnostic` of the first mistake.
class InputFile::Reader {
public:
    explicit Reader(const SourceFile& file) : file_(file) {}

    InputFile read(const ron::Value& root) {
        expect(root.kind() == ron::Kind::Map, root, R"(an input file must be an object: {"version": 1, "events": []})");
        if (const ron::Value* version = root.find("version")) {
            ron::Value whole = ron::Value::unsigned_integer(whole_number(*version).value_or(0));
            whole.set_span(version->span());
            if (auto known = check_version(file_, whole, "input", InputFile::version); !known) {
                throw std::move(known.error());
            }
        }
        check_fields(root, "an input file", input_file_fields);
        for (const auto& [key, events] : root.entries()) {
            if (key.text() != "events") continue;
            expect(events.kind() == ron::Kind::List, events, "`events` must be an array");
            for (const ron::Value& event : events.items()) read_event(event);
        }
        input_.conditions_ = {whole_field(root, "seed"), whole_field(root, "count"), saved_data(root),
                              whole_field(root, "frames")};
        std::ranges::stable_sort(input_.events_, {}, &Event::frame);
        std::ranges::stable_sort(input_.lengths_, {}, &FrameLength::frame);
        return std::move(input_);
    }

private:
    [[nodiscard]] std::optional<std::uint64_t> whole_field(const ron::Value& root, std::string_view field) const {
        const ron::Value* given = root.find(field);
        if (given == nullptr) return std::nullopt;
        expect(whole_number(*given).has_value(), *given, std::format("`{}` must be a whole number, 0 or more", field));
        return whole_number(*given);
    }

    [[nodiscard]] std::optional<ScriptValue::Map> saved_data(const ron::Value& root) const {
        const ron::Value* given = root.find("saved");
        if (given == nullptr) return std::nullopt;
        expect(given->kind() == ron::Kind::String, *given, "`saved` must be a string: the text of a saved.ron");
        auto values = api::parse_saved_file({file_.name(), std::string{given->text()}});
        if (values) return std::move(*values);
        throw file_.error(given->span(), Phase::Load, values.error().code,
                          std::format("in line {} of `saved`: {}", values.error().line, values.error().message),
                          values.error().hint);
    }

    void read_lengths(std::uint64_t frame, const ron::Value& given) {
        for (const ron::Value& dt : given.kind() == ron::Kind::List ? given.items() : std::span{&given, 1}) {
            expect(dt.as_double() > 0.0, dt, "`dt` must be seconds above 0, or an array of them");
            expect(frame != 0, dt, "this is past the last frame that there can be");
            input_.lengths_.push_back({frame++, *dt.as_double()});
        }
    }

    void expect(bool holds, const ron::Value& value, std::string_view message) const {
        if (!holds) throw file_.error(value.span(), Phase::Load, "BadValue", std::string{message});
    }

    void check_fields(const ron::Value& object, std::string_view owner, std::span<const std::string_view> known) const {
        for (const auto& [key, value] : object.entries()) {
            if (std::ranges::contains(known, key.text())) continue;
            throw file_.error(key.span(), Phase::Load, "UnknownField",
                              std::format("{} has no field `{}`", owner, key.text()), did_you_mean(key.text(), known));
        }
    }

    void read_event(const ron::Value& event) {
        expect(event.kind() == ron::Kind::Map, event, R"(an event must be an object: {"frame": 1, "press": "KeyW"})");
        check_fields(event, "an event", event_fields);
        const ron::Value* frame = event.find("frame");
        expect(frame != nullptr, event, "this event has no `frame`");
        const std::uint64_t when = whole_number(*frame).value_or(0);
        expect(when > 0, *frame, "`frame` must be a whole number; the first is 1");
        const ron::Value* value = event.find("value");
        if (value != nullptr) expect(event.find("axis") != nullptr, *value, "`value` goes only with `axis`");
        const ron::Value* pad = event.find("pad");
        const std::size_t on_pad = pad != nullptr ? slot(*pad) : 0;

        const std::size_t earlier = input_.events_.size() + input_.lengths_.size();
        for (const auto& [key, given] : event.entries()) {
            if (key.text() == "dt") read_lengths(when, given);
            Happen happen = action(key.text(), given, value, on_pad);
            if (!happen) continue;
            Event& added = input_.events_.emplace_back(when, std::move(happen));
            if (key.text() == "interact") added.interacts_with = given.text();
            if (key.text() == "press" && given.text() == "mouse_left") input_.has_clicks_ = true;
        }
        expect(input_.events_.size() + input_.lengths_.size() > earlier, event,
               "this event does nothing: give it a `press` or the like");
    }

    /// Nothing for a field that only qualifies another.
    [[nodiscard]] Happen action(std::string_view field, const ron::Value& given, const ron::Value* value,
                                std::size_t pad) const {
        if (field == "press") return to_input<&Input::press>(button(given), pad);
        if (field == "release") return to_input<&Input::release>(button(given), pad);
        if (field == "mouse_to") return to_input<&Input::move_mouse_to>(pixels(given));
        if (field == "mouse_by") return to_input<&Input::move_mouse_by>(pixels(given));
        if (field == "mouse_at") return to_input<&Input::place_mouse>(pixels(given));
        if (field == "scroll") return to_input<&Input::scroll>(number(given));
        if (field == "connect") return to_input<&Input::connect_gamepad>(slot(given));
        if (field == "disconnect") return to_input<&Input::disconnect_gamepad>(slot(given));
        if (field == "axis") return axis_move(given, value, pad);
        if (field == "reloaded") {
            return [path = std::string{name(given)}](App& app) { warn_of_recorded_reload(app, path); };
        }
        if (field != "interact") return {};
        return [target = std::string{name(given)},
                place = std::format("{}:{}", file_.name(), file_.line_of(given.span().offset))](App& app) {
            interact_with(app, target, place);
        };
    }

    [[nodiscard]] Happen axis_move(const ron::Value& given, const ron::Value* value, std::size_t pad) const {
        const std::optional<GamepadAxis> axis = gamepad_axis_named(name(given));
        if (!axis) throw unknown(given, "gamepad axis", suggest_gamepad_axis(given.text()));
        expect(value != nullptr, given, "`axis` needs a `value`");
        const double tilt = number(*value);
        const bool is_stick = *axis < GamepadAxis::LeftTrigger;
        expect(tilt >= (is_stick ? -1 : 0) && tilt <= 1, *value,
               is_stick ? "a stick runs from -1 to 1" : "a trigger runs from 0 to 1");
        return to_input<&Input::set_axis>(*axis, tilt, pad);
    }

    [[nodiscard]] Diagnostic unknown(const ron::Value& given, std::string_view kind, std::string hint) const {
        return file_.error(given.span(), Phase::Load, "UnknownInput",
                           std::format("no {} named `{}`", kind, given.text()), std::move(hint));
    }

    [[nodiscard]] std::string_view name(const ron::Value& given) const {
        expect(given.kind() == ron::Kind::String, given, "expected a name, in quotes");
        return given.text();
    }

    [[nodiscard]] InputButton button(const ron::Value& given) const {
        const std::optional<InputButton> found = InputButton::named(name(given));
        if (!found) throw unknown(given, "key or button", InputButton::suggest(given.text()));
        return *found;
    }

    [[nodiscard]] double number(const ron::Value& given) const {
        expect(given.as_double().has_value(), given, "expected a number");
        return *given.as_double();
    }

    [[nodiscard]] InputVector pixels(const ron::Value& given) const {
        expect(given.items().size() == 2, given, "expected pixels as [x, y]");
        return {number(given.items()[0]), number(given.items()[1])};
    }

    [[nodiscard]] std::size_t slot(const ron::Value& given) const {
        const std::uint64_t pad = whole_number(given).value_or(Input::max_gamepads);
        expect(pad < Input::max_gamepads, given,
               std::format("a pad is a whole number from 0 to {}", Input::max_gamepads - 1));
        return pad;
    }

    /// JSON has one kind of number, so a program may well write 10 as 10.0.
    static std::optional<std::uint64_t> whole_number(const ron::Value& given) {
        if (given.as_unsigned()) return given.as_unsigned();
        const double real = given.as_double().value_or(-1);
        if (real < 0 || real >= 0x1p64 || real != std::floor(real)) return std::nullopt;
        return static_cast<std::uint64_t>(real);
    }

    const SourceFile& file_;
    InputFile input_;
};

std::expected<InputFile, Diagnostic> InputFile::read(const std::filesystem::path& path) {
    std::expected<std::string, FileError> text = read_file(path, max_bytes);
    if (text) return parse({path.string(), std::move(*text)});
    std::error_code ignored;
    const char* const code = std::filesystem::exists(path, ignored) ? "FileUnreadable" : "FileNotFound";
    return std::unexpected{Diagnostic{.code = text.error().too_large ? "FileTooLarge" : code,
                                      .message = "cannot read the input file: " + text.error().message,
                                      .file = path.string()}};
}

std::expected<InputFile, Diagnostic> InputFile::parse(const SourceFile& file) {
    std::expected<ron::Value, Diagnostic> root = ron::parse_json(file);
    if (!root) return std::unexpected{std::move(root.error())};
    try {
        return Reader{file}.read(*root);
    } catch (Diagnostic& mistake) {
        return std::unexpected{std::move(mistake)};
    }
}

std::span<const InputFile::Event> InputFile::feed(App& app) {
    const std::size_t first = next_;
    for (; next_ < events_.size() && events_[next_].frame <= app.time().frame + 1; ++next_) events_[next_].happen(app);
    return std::span{events_}.subspan(first, next_ - first);
}

std::optional<double> InputFile::dt_of(std::uint64_t frame) const {
    const auto later = std::ranges::upper_bound(lengths_, frame, {}, &FrameLength::frame);
    if (later == lengths_.begin() || frame > conditions_.frames.value_or(frame)) return std::nullopt;
    return std::prev(later)->dt;
}

} // namespace troupe::player
