#pragma once

#include "troupe/base/source_file.hpp"
#include "troupe/script/script_value.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::player {

/// The file of `--input`: events, and in a recording all else that its run depended on.
class InputFile {
public:
    static constexpr std::uint64_t version = 1;
    static constexpr std::size_t max_bytes = 256U << 20U;

    struct Event {
        std::uint64_t frame = 1;
        std::function<void(App&)> happen;
        /// The entity's name, for the one event that leaves no trace in the `Input`.
        std::optional<std::string> interacts_with;
    };

    /// Of the run that was recorded.
    struct Conditions {
        std::optional<std::uint64_t> seed;
        std::optional<std::uint64_t> count;
        std::optional<ScriptValue::Map> saved;
        std::optional<std::uint64_t> frames;
    };

    /// Both fail at the first mistake, since a run that skipped an event would not be the one that was asked for.
    [[nodiscard]] static std::expected<InputFile, Diagnostic> read(const std::filesystem::path& path);
    [[nodiscard]] static std::expected<InputFile, Diagnostic> parse(const SourceFile& file);

    /// Gives `app` the events of the frame that it is about to run, in the order written, and returns them.
    std::span<const Event> feed(App& app);
    /// Nothing if the file does not say how long that frame is.
    [[nodiscard]] std::optional<double> dt_of(std::uint64_t frame) const;

    [[nodiscard]] const Conditions& conditions() const { return conditions_; }
    [[nodiscard]] bool has_clicks() const { return has_clicks_; }
    /// 0 if there is none.
    [[nodiscard]] std::uint64_t frame_of_last_event() const { return events_.empty() ? 0 : events_.back().frame; }

private:
    class Reader;

    /// It holds until the next.
    struct FrameLength {
        std::uint64_t frame = 1;
        double dt = 0;
    };

    Conditions conditions_;
    /// Both by frame.
    std::vector<Event> events_;
    std::vector<FrameLength> lengths_;
    bool has_clicks_ = false;
    std::size_t next_ = 0;
};

} // namespace troupe::player
