#include "troupe/watch/file_watcher.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/watch/change_batcher.hpp"
#include "troupe/watch/folder_events.hpp"

#include <uv.h>

#include <algorithm>
#include <map>
#include <set>

namespace troupe {
namespace {

using namespace std::chrono_literals;

constexpr auto settle_time = 60ms;
/// A file that is empty or gone is most likely in the middle of being saved.
constexpr auto vacant_settle_time = 300ms;
/// Notifications miss the targets of links, network drives and whatever overflows their queue. A sweep finds those.
constexpr auto sweep_interval = 500ms;

/// Differs after any write, since no program can set a file's change time back. All zero for a missing file.
struct Stamp {
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t changed_seconds = 0;
    std::int64_t changed_nanoseconds = 0;

    bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const std::filesystem::path& file) {
    uv_fs_t request{};
    const bool exists = uv_fs_stat(nullptr, &request, file.c_str(), nullptr) == 0;
    const uv_stat_t status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return exists ? Stamp{status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec} : Stamp{};
}

} // namespace

class FileWatcher::State {
public:
    State(std::filesystem::path root, WatchMethod method) : root_(std::move(root)) {
        if (method == WatchMethod::Polling) return;
        if (auto events = FolderEvents::open(root_)) {
            events_ = std::move(*events);
        } else {
            fallback_reason_ = std::move(events.error());
        }
    }

    void watch_file(std::string_view path) {
        if (files_.try_emplace(std::string{path}).second) want_folders_above(path);
    }

    void watch_tree(std::string_view folder) {
        trees_.emplace(folder);
        folders_.emplace(folder);
        want_folders_above(folder);
    }

    std::vector<std::string> poll(Clock::time_point now) {
        if (events_) {
            for (const std::string& path : events_->drain()) on_event(path, now);
        }
        if (std::exchange(layout_changed_, false)) {
            renew_watches();
            sweep(now);
        } else if (now >= next_sweep_ || batcher_.has_batch(now)) {
            // Sweeping before a batch goes keeps it whole even if some of its notifications were lost. One that was
            // lost may mean that a watch is dead.
            layout_changed_ = sweep(now) && events_;
        }
        return batcher_.take_batch(now);
    }

    [[nodiscard]] const std::optional<std::string>& fallback_reason() const { return fallback_reason_; }

private:
    void want_folders_above(std::string_view path) {
        for (std::size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1)) {
            folders_.emplace(path.substr(0, end));
        }
        layout_changed_ = true;
    }

    [[nodiscard]] bool belongs_to_a_tree(std::string_view path) const {
        return !is_scratch(path) &&
               std::ranges::any_of(trees_, [&](const std::string& tree) { return is_under(path, tree); });
    }

    void on_event(const std::string& path, Clock::time_point now) {
        if (files_.contains(path)) {
            note(path, stamp_of(root_ / path), now);
        } else if (folders_.contains(path) || belongs_to_a_tree(path)) {
            layout_changed_ = true;
        }
    }

    void note(const std::string& path, const Stamp& stamp, Clock::time_point now) {
        files_[path] = stamp;
        batcher_.note(path, now, stamp.size == 0 ? vacant_settle_time : settle_time);
    }

    void watch_folder(const std::string& folder) {
        if (!events_) return;
        if (auto watched = events_->watch(folder); !watched) {
            fallback_reason_ = std::move(watched.error());
            events_.reset();
        }
    }

    /// A folder may have been replaced by another of the same name, which the old watch does not see.
    void renew_watches() {
        if (events_) events_->unwatch_all();
        for (const std::string& folder : folders_) watch_folder(folder);
    }

    /// Compares every watched file with its stamp, and says whether any differed.
    bool sweep(Clock::time_point now) {
        next_sweep_ = now + (events_ ? sweep_interval : settle_time);
        const auto on_folder = [&](const std::string& folder) {
            folders_.insert(folder);
            watch_folder(folder);
        };
        const auto on_file = [&](const std::string& path) { files_.try_emplace(path); };
        for (const std::string& tree : trees_) walk_tree(root_, tree, on_folder, on_file);

        bool any_differed = false;
        for (const auto& [path, known] : files_) {
            const Stamp stamp = stamp_of(root_ / path);
            if (stamp == known) continue;
            note(path, stamp, now);
            any_differed = true;
        }
        return any_differed;
    }

    std::filesystem::path root_;
    /// Null when polling.
    std::unique_ptr<FolderEvents> events_;
    std::optional<std::string> fallback_reason_;
    /// A file has no stamp until its first sweep.
    std::map<std::string, std::optional<Stamp>> files_;
    std::set<std::string> trees_;
    /// Those to watch whenever they exist.
    std::set<std::string> folders_{""};
    bool layout_changed_ = false;
    Clock::time_point next_sweep_;
    ChangeBatcher batcher_;
};

FileWatcher::FileWatcher(std::filesystem::path root, WatchMethod method)
    : state_(std::make_unique<State>(std::move(root), method)) {}
FileWatcher::FileWatcher(FileWatcher&&) noexcept = default;
FileWatcher& FileWatcher::operator=(FileWatcher&&) noexcept = default;
FileWatcher::~FileWatcher() = default;

void FileWatcher::watch_file(std::string_view path) {
    state_->watch_file(path);
}

void FileWatcher::watch_tree(std::string_view folder) {
    state_->watch_tree(folder);
}

std::vector<std::string> FileWatcher::poll(Clock::time_point now) {
    return state_->poll(now);
}

const std::optional<std::string>& FileWatcher::fallback_reason() const {
    return state_->fallback_reason();
}

} // namespace troupe
