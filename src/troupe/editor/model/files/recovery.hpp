#pragma once

#include "troupe/base/descriptor.hpp"
#include "troupe/editor/model/scene_edits.hpp"

#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe::editor::model {

/// A copy of unsaved work, against a crash: `TOKEN.ron`, beside a `TOKEN.lock` that names the scene. Whoever has the
/// object holds a lock on the second, which the system drops when a process ends; so a copy with no lock is abandoned.
class RecoveryCopy {
public:
    /// Where the copies of one project are.
    [[nodiscard]] static std::filesystem::path folder_for(const std::filesystem::path& all,
                                                          const std::filesystem::path& root);
    /// `scene` is a path from the root, or empty for a new scene.
    [[nodiscard]] static Outcome<std::unique_ptr<RecoveryCopy>> create(const std::filesystem::path& folder,
                                                                       const std::string& scene);
    /// Newest first. Dropping one leaves it for the next to look.
    [[nodiscard]] static std::vector<std::unique_ptr<RecoveryCopy>> abandoned_in(const std::filesystem::path& folder);

    RecoveryCopy(std::filesystem::path lock_file, Descriptor lock, std::string scene)
        : lock_file_(std::move(lock_file)), lock_(std::move(lock)), scene_(std::move(scene)) {}
    ~RecoveryCopy();
    RecoveryCopy(const RecoveryCopy&) = delete;
    RecoveryCopy& operator=(const RecoveryCopy&) = delete;

    [[nodiscard]] const std::string& scene() const { return scene_; }
    [[nodiscard]] Outcome<std::string> read() const;

    /// Writes on another thread, since waiting for the disk would stall a frame.
    void start_writing(std::string text);
    [[nodiscard]] bool is_writing() const;
    /// Waits for the write that was started last, and gives its outcome once.
    Outcome<> finish_writing();
    /// Removes its files.
    void discard();

private:
    [[nodiscard]] std::filesystem::path copy_file() const;

    std::filesystem::path lock_file_;
    Descriptor lock_;
    std::string scene_;
    std::future<Outcome<>> writing_;
};

} // namespace troupe::editor::model
