#include "troupe/watch/folder_events.hpp"

#include "troupe/assets/project_tree.hpp"

#include <uv.h>

#include <utility>

namespace troupe {
namespace {

bool concerns_one_folder(int error) {
    return error == UV_ENOENT || error == UV_ENOTDIR || error == UV_EACCES || error == UV_ELOOP ||
           error == UV_ENAMETOOLONG;
}

} // namespace

struct FolderEvents::Watch {
    FolderEvents* owner;
    std::string folder;
    uv_fs_event_t handle{};
};

std::expected<std::unique_ptr<FolderEvents>, std::string> FolderEvents::open(std::filesystem::path root) {
    auto loop = std::make_unique<uv_loop_t>();
    if (const int error = uv_loop_init(loop.get())) return std::unexpected{uv_strerror(error)};
    return std::unique_ptr<FolderEvents>{new FolderEvents{std::move(root), std::move(loop)}};
}

FolderEvents::FolderEvents(std::filesystem::path root, std::unique_ptr<uv_loop_s> loop)
    : root_(std::move(root)), loop_(std::move(loop)) {}

FolderEvents::~FolderEvents() {
    unwatch_all();
    uv_run(loop_.get(), UV_RUN_DEFAULT);
    uv_loop_close(loop_.get());
}

std::expected<void, std::string> FolderEvents::watch(const std::string& folder) {
    if (watches_.contains(folder)) return {};
    auto watch = std::make_unique<Watch>(this, folder);
    if (const int error = uv_fs_event_init(loop_.get(), &watch->handle)) return std::unexpected{uv_strerror(error)};
    watch->handle.data = watch.get();

    const auto on_event = [](uv_fs_event_t* handle, const char* name, int /*events*/, int /*status*/) {
        const Watch& source = *static_cast<const Watch*>(handle->data);
        source.owner->touched_.insert(name != nullptr ? join_path(source.folder, name) : source.folder);
    };
    // Linux ignores libuv's recursive flag, which is why each folder has a watch of its own.
    const int error = uv_fs_event_start(&watch->handle, on_event, (root_ / folder).c_str(), 0);
    if (error == 0) {
        watches_.emplace(folder, std::move(watch));
        return {};
    }
    close(std::move(watch));
    if (concerns_one_folder(error)) return {};
    return std::unexpected{error == UV_ENOSPC ? "the system's limit on watched folders is reached"
                                              : uv_strerror(error)};
}

void FolderEvents::unwatch_all() {
    for (auto& [folder, watch] : watches_) close(std::move(watch));
    watches_.clear();
}

void FolderEvents::close(std::unique_ptr<Watch> watch) {
    // The loop goes on using a handle until it calls back.
    uv_close(reinterpret_cast<uv_handle_t*>(&watch.release()->handle),
             [](uv_handle_t* handle) { delete static_cast<Watch*>(handle->data); });
}

std::set<std::string> FolderEvents::drain() {
    uv_run(loop_.get(), UV_RUN_NOWAIT);
    return std::exchange(touched_, {});
}

} // namespace troupe
