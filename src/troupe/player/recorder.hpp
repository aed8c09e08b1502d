#pragma once

#include "troupe/base/descriptor.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/player/input_file.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class Input;
} // namespace troupe

namespace troupe::player {

class JsonWriter;

/// Writes the input file of `--record` as the game goes. Each frame's one write takes the place of the file's closing
/// lines, so the file is whole however the program ends.
class Recorder {
public:
    /// Fails if the file cannot be written.
    [[nodiscard]] static std::expected<Recorder, Diagnostic> open(const std::filesystem::path& path,
                                                                  const InputFile::Conditions& conditions);

    /// Adds to the coming frame the events that turn `replica` into `input`, and applies them to it.
    void add_input(Input& replica, const Input& input);
    /// An event whose value is a name: an `interact`, say.
    void add_named(std::string_view field, std::string_view name);
    /// Writes the coming frame. After a failure the file holds the frames before it, and the recorder is of no more
    /// use.
    [[nodiscard]] std::expected<void, Diagnostic> write_frame(double dt);
    /// Notes that a file was reloaded in the frame that was written last.
    [[nodiscard]] std::expected<void, Diagnostic> write_reload(std::string_view path);

private:
    Recorder() = default;

    void add_buttons(Input& replica, const Input& input, std::size_t pad);
    void add_gamepad(Input& replica, const Input& input, std::size_t pad);
    void add_pointer(Input& replica, const Input& input);
    void add_time(double dt);
    void add_event(FunctionRef<void(JsonWriter&)> write_fields);
    void add_line(const std::string& line);
    [[nodiscard]] std::string times_line() const;
    [[nodiscard]] std::expected<void, Diagnostic> flush();

    std::filesystem::path path_;
    Descriptor file_;
    /// How much of the file is there for good, and what follows that now.
    std::size_t settled_bytes_ = 0;
    std::string ending_;
    /// To be settled at the next write.
    std::string unwritten_;
    bool has_events_ = false;
    std::uint64_t frames_ = 0;
    /// The lengths of the frames from `first_timed_` on. They are part of the ending until their line is full.
    std::vector<double> times_;
    std::uint64_t first_timed_ = 0;
};

} // namespace troupe::player
