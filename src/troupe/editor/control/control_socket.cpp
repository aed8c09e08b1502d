#include "troupe/editor/control/control_socket.hpp"

#include "troupe/control/server.hpp"
#include "troupe/editor/control/workspace_stage.hpp"

#include <cstdlib>

namespace troupe::editor {
namespace {

void name_socket(const std::optional<std::filesystem::path>& socket) {
    socket ? setenv(control::socket_variable, socket->c_str(), 1) : unsetenv(control::socket_variable);
}

} // namespace

struct ControlSocket::State {
    /// Another editor's, if this one was started in its terminal.
    std::optional<std::filesystem::path> inherited = control::socket_from_environment();
    std::optional<control::Server> server;
    std::optional<WorkspaceStage> stage;
};

ControlSocket::ControlSocket(const std::filesystem::path& root, Log& log) : state_(std::make_unique<State>()) {
    Outcome<control::Listener> listener = control::Listener::open(root);
    if (!listener) {
        name_socket(std::nullopt);
        listener.error().severity = Severity::Warning;
        log.report(listener.error());
        return;
    }
    name_socket(listener->path());
    state_->server.emplace(std::move(*listener)).journal().listen_to(log, [&stage = state_->stage] {
        return stage ? stage->frame() : 0;
    });
}

ControlSocket::~ControlSocket() {
    name_socket(state_->inherited);
}

std::shared_ptr<void> ControlSocket::attach(Workspace& workspace) {
    state_->stage.emplace(workspace);
    return {state_.get(), [](State* state) {
                if (state->server) state->server->finish(*state->stage);
                state->stage.reset();
            }};
}

bool ControlSocket::serve() {
    return state_->server && state_->stage && state_->server->serve(*state_->stage);
}

} // namespace troupe::editor
