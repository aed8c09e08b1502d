#include "troupe/player/recorder.hpp"

#include "troupe/api/saved_file.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/world/input.hpp"

#include <cerrno>
#include <cmath>
#include <format>
#include <sstream>
#include <utility>

#include <fcntl.h>

namespace troupe::player {
namespace {

constexpr std::size_t times_in_a_line = 30;

Diagnostic unwritable_recording(const std::filesystem::path& path, std::string_view cause) {
    return {.code = "FileUnwritable",
            .message = std::format("cannot write the recording: {}", cause),
            .file = path.string()};
}

std::string object_text(FunctionRef<void(JsonWriter&)> write_fields) {
    std::ostringstream stream;
    JsonWriter json{stream};
    json.begin_object();
    write_fields(json);
    json.end();
    std::string text = std::move(stream).str();
    text.pop_back();
    return text;
}

std::string event_text(std::uint64_t frame, FunctionRef<void(JsonWriter&)> write_fields) {
    return object_text([&](JsonWriter& json) {
        json.key("frame").number(frame);
        write_fields(json);
    });
}

void write_pixels(JsonWriter& json, InputVector pixels) {
    json.begin_array();
    json.number(pixels.x);
    json.number(pixels.y);
    json.end();
}

bool is_finite_vector(InputVector vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y);
}

bool write_at(const Descriptor& file, std::size_t offset, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = pwrite(file.get(), text.data(), text.size(), static_cast<off_t>(offset));
        if (written <= 0) return false;
        offset += static_cast<std::size_t>(written);
        text.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

} // namespace

std::expected<Recorder, Diagnostic> Recorder::open(const std::filesystem::path& path,
                                                   const InputFile::Conditions& conditions) {
    Recorder recorder;
    recorder.path_ = path;
    recorder.file_ = Descriptor{::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    if (!recorder.file_) return std::unexpected{unwritable_recording(path, std::generic_category().message(errno))};
    std::string& heading = recorder.unwritten_;
    heading = object_text([&](JsonWriter& json) {
        json.key("version").number(InputFile::version);
        if (conditions.seed) json.key("seed").number(*conditions.seed);
        if (conditions.count) json.key("count").number(*conditions.count);
        if (conditions.saved) json.key("saved").string(api::saved_file_text(*conditions.saved));
    });
    heading.pop_back();
    heading += R"(, "events": [)";
    return recorder.flush().transform([&] { return std::move(recorder); });
}

void Recorder::add_input(Input& replica, const Input& input) {
    for (std::size_t pad = 0; pad < Input::max_gamepads; ++pad) {
        add_buttons(replica, input, pad);
        add_gamepad(replica, input, pad);
    }
    add_pointer(replica, input);
}

void Recorder::add_buttons(Input& replica, const Input& input, std::size_t pad) {
    using enum InputButton::Device;
    for (const InputButton::Device device : {Keyboard, Mouse, Gamepad}) {
        if (pad != 0 && device != Gamepad) continue;
        for (const InputButton button : InputButton::all_of(device)) {
            const Input::State wanted = input.state(button, Input::Since::LastFrame, pad);
            // However often it went down and up, three changes leave the same traces.
            for (int changes = 0; changes < 3; ++changes) {
                const Input::State held = replica.state(button, Input::Since::LastFrame, pad);
                if (held.pressed == wanted.pressed && held.just_pressed == wanted.just_pressed &&
                    held.just_released == wanted.just_released) {
                    break;
                }
                held.pressed ? replica.release(button, pad) : replica.press(button, pad);
                add_event([&](JsonWriter& json) {
                    json.key(held.pressed ? "release" : "press").string(button.name());
                    if (pad != 0) json.key("pad").number(pad);
                });
            }
        }
    }
}

void Recorder::add_gamepad(Input& replica, const Input& input, std::size_t pad) {
    if (const bool is_connected = input.is_connected(pad); is_connected != replica.is_connected(pad)) {
        is_connected ? replica.connect_gamepad(pad) : replica.disconnect_gamepad(pad);
        add_event([&](JsonWriter& json) { json.key(is_connected ? "connect" : "disconnect").number(pad); });
    }
    for (std::uint8_t index = 0; index < gamepad_axis_count; ++index) {
        const GamepadAxis axis{index};
        const double value = input.axis(axis, pad);
        if (value == replica.axis(axis, pad)) continue;
        replica.set_axis(axis, value, pad);
        add_event([&](JsonWriter& json) {
            json.key("axis").string(short_name_of(axis));
            json.key("value").number(value);
            if (pad != 0) json.key("pad").number(pad);
        });
    }
}

void Recorder::add_pointer(Input& replica, const Input& input) {
    const InputVector motion = input.mouse_motion();
    const InputVector place = input.mouse_position();
    const bool has_moved = motion != InputVector{} && is_finite_vector(motion);
    if (has_moved) replica.move_mouse_by(motion);
    const bool has_jumped = place != replica.mouse_position() && is_finite_vector(place);
    if (has_jumped) replica.place_mouse(place);
    const bool has_scrolled = input.scrolled() != 0 && std::isfinite(input.scrolled());
    if (has_scrolled) replica.scroll(input.scrolled());
    if (!has_moved && !has_jumped && !has_scrolled) return;
    add_event([&](JsonWriter& json) {
        if (has_moved) write_pixels(json.key("mouse_by"), motion);
        if (has_jumped) write_pixels(json.key("mouse_at"), place);
        if (has_scrolled) json.key("scroll").number(input.scrolled());
    });
}

void Recorder::add_named(std::string_view field, std::string_view name) {
    add_event([&](JsonWriter& json) { json.key(field).string(name); });
}

void Recorder::add_event(FunctionRef<void(JsonWriter&)> write_fields) {
    add_line(event_text(frames_ + 1, write_fields));
}

void Recorder::add_line(const std::string& line) {
    unwritten_ += (std::exchange(has_events_, true) ? ",\n" : "\n") + line;
}

// The last length in the file holds until the next, so a steady run needs only one.
void Recorder::add_time(double dt) {
    if (!times_.empty() && times_.back() == dt) return;
    if (!times_.empty() && frames_ - first_timed_ < times_in_a_line) {
        times_.resize(frames_ - first_timed_, double{times_.back()});
    } else {
        if (!times_.empty()) add_line(times_line());
        times_.clear();
        first_timed_ = frames_;
    }
    times_.push_back(dt);
}

std::string Recorder::times_line() const {
    return event_text(first_timed_, [this](JsonWriter& json) {
        json.key("dt").begin_array();
        for (const double dt : times_) json.number(dt);
        json.end();
    });
}

std::expected<void, Diagnostic> Recorder::write_frame(double dt) {
    ++frames_;
    add_time(dt);
    return flush();
}

std::expected<void, Diagnostic> Recorder::write_reload(std::string_view path) {
    add_line(event_text(frames_, [&](JsonWriter& json) { json.key("reloaded").string(path); }));
    return flush();
}

// The file only grows, so nothing of an earlier ending is left behind the new one.
std::expected<void, Diagnostic> Recorder::flush() {
    std::string ending = times_.empty() ? "" : (has_events_ ? ",\n" : "\n") + times_line();
    ending += std::format("\n], \"frames\": {}}}\n", frames_);
    const std::string text = unwritten_ + ending;
    if (settled_bytes_ + text.size() > InputFile::max_bytes) {
        return std::unexpected{unwritable_recording(
            path_, std::format("it has reached the {} MiB that an input file may have", InputFile::max_bytes >> 20U))};
    }
    if (!write_at(file_, settled_bytes_, text)) {
        Diagnostic error = unwritable_recording(path_, std::generic_category().message(errno));
        // The old ending has its room on the disk already.
        if (!write_at(file_, settled_bytes_, ending_) ||
            ftruncate(file_.get(), static_cast<off_t>(settled_bytes_ + ending_.size())) != 0) {
            error.notes.emplace_back("what was written before may be damaged");
        }
        return std::unexpected{std::move(error)};
    }
    settled_bytes_ += std::exchange(unwritten_, {}).size();
    ending_ = std::move(ending);
    return {};
}

} // namespace troupe::player
