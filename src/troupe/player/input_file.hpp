#pragma once

#include "troupe/base/source_file.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <functional>
#include <vector>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::player {

/// The events of `--input`.
class InputFile {
public:
    static constexpr std::uint64_t version = 1;
    static constexpr std::size_t max_bytes = 64U << 20U;

    struct Event {
        std::uint64_t frame = 1;
        std::function<void(App&)> happen;
        bool is_click = false;
    };

    /// Both fail at the first mistake, since a run that skipped an event would not be the one that was asked for.
    [[nodiscard]] static std::expected<InputFile, Diagnostic> read(const std::filesystem::path& path);
    [[nodiscard]] static std::expected<InputFile, Diagnostic> parse(const SourceFile& file);

    /// Gives `app` the events of the frame that it is about to run, in the order written.
    void feed(App& app);
    [[nodiscard]] bool has_clicks() const;

private:
    /// By frame.
    std::vector<Event> events_;
    std::size_t next_ = 0;
};

} // namespace troupe::player
