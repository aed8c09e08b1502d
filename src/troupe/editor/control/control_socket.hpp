#pragma once

#include "troupe/editor/model/workspace.hpp"

#include <filesystem>
#include <memory>

namespace troupe::editor {

/// Lets other programs work the editor through the control protocol. For as long as it lives, `TROUPE_SOCKET` names
/// its socket in this process's environment, which is how every program that the editor starts comes to have it. So
/// make it before any thread, and before the window.
class ControlSocket {
public:
    /// `log` gets all that the workspace's does, and nothing once this is gone. If there can be no socket, that is told
    /// there, and the rest does nothing.
    ControlSocket(const std::filesystem::path& root, Log& log);
    ~ControlSocket();
    ControlSocket(const ControlSocket&) = delete;
    ControlSocket& operator=(const ControlSocket&) = delete;

    /// Requests go to `workspace` until the result is dropped, which must be before it or the window is.
    [[nodiscard]] std::shared_ptr<void> attach(Workspace& workspace);
    /// Between the editor's frames. True if it may have changed what is shown, or has more to do.
    bool serve();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::editor
