#pragma once

#include <expected>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>

struct uv_loop_s;

namespace troupe {

/// The system's notifications, through libuv, for single folders under a root. Errors are the system's words.
///
/// They are hints only: libuv says nothing when the kernel's queue overflows, and a watch dies with its folder.
class FolderEvents {
public:
    [[nodiscard]] static std::expected<std::unique_ptr<FolderEvents>, std::string> open(std::filesystem::path root);

    FolderEvents(const FolderEvents&) = delete;
    FolderEvents& operator=(const FolderEvents&) = delete;
    ~FolderEvents();

    /// Passes over a folder that is missing or unreadable; fails only if the system can watch no more.
    [[nodiscard]] std::expected<void, std::string> watch(const std::string& folder);
    void unwatch_all();

    /// The files and folders, directly inside watched folders, that something happened to since the last call.
    [[nodiscard]] std::set<std::string> drain();

private:
    struct Watch;

    FolderEvents(std::filesystem::path root, std::unique_ptr<uv_loop_s> loop);
    static void close(std::unique_ptr<Watch> watch);

    std::filesystem::path root_;
    std::unique_ptr<uv_loop_s> loop_;
    std::map<std::string, std::unique_ptr<Watch>> watches_;
    std::set<std::string> touched_;
};

} // namespace troupe
