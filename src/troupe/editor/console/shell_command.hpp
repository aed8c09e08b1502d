#pragma once

#include "troupe/editor/console/line_splitter.hpp"
#include "troupe/editor/process/child_process.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace troupe::editor {

class LogBook;

/// Runs one `sh -c` at a time, and writes the command, its output and its end in the log. It never waits.
class ShellCommand {
public:
    /// A frame reads no further once it has this much. The pipes then fill, and the program waits for us.
    static constexpr std::size_t bytes_a_frame = 128U << 10U;
    static constexpr std::size_t lines_a_frame = 8'000;

    /// `book` must outlive it.
    explicit ShellCommand(LogBook& book) : book_(book) {}

    /// Not while one is running.
    void start(const std::string& command, const std::filesystem::path& folder);
    /// Ends it and all that it has started.
    void stop();
    /// Once a frame. True if it printed anything or ended.
    bool update();

    [[nodiscard]] bool is_running() const { return process_.has_value(); }
    [[nodiscard]] const std::string& command() const { return command_; }
    /// What it has printed since its last newline: a progress bar, say.
    [[nodiscard]] std::string unfinished_line() const;

private:
    void finish(const ExitStatus& status);

    LogBook& book_;
    std::optional<ChildProcess> process_;
    std::string command_;
    LineSplitter output_;
    LineSplitter errors_;
    bool was_stopped_ = false;
};

} // namespace troupe::editor
