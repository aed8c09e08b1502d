#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

enum class WatchMethod : std::uint8_t {
    /// The system's notifications, or `Polling` if they cannot be had.
    Notifications,
    Polling,
};

/// Says which files under a root may have changed, once they have settled; comparing content is left to the caller.
/// It has no thread, and watches only the folders that lead to what it is asked about, so the root may be huge.
/// Paths run from the root, with `/` between folders and no `.` or `..`.
class FileWatcher {
public:
    using Clock = std::chrono::steady_clock;

    explicit FileWatcher(std::filesystem::path root, WatchMethod method = WatchMethod::Notifications);
    FileWatcher(FileWatcher&&) noexcept;
    FileWatcher& operator=(FileWatcher&&) noexcept;
    ~FileWatcher();

    /// Neither the file nor its folders need exist. It is reported once at the start, since it may have changed
    /// after the caller read it.
    void watch_file(std::string_view path);

    /// Watches every file that is or comes to be below `folder`, except hidden, swap, backup and temporary ones.
    void watch_tree(std::string_view folder);

    /// The next batch of files that were changed, made or removed together, in order; usually none. Never blocks.
    /// A file is held until it has been quiet for 60 ms, or for 300 ms if it is empty or gone.
    [[nodiscard]] std::vector<std::string> poll(Clock::time_point now = Clock::now());

    /// Why notifications were given up for polling, if they were.
    [[nodiscard]] const std::optional<std::string>& fallback_reason() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
