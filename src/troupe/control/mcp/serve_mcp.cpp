#include "troupe/control/mcp/serve_mcp.hpp"

#include "troupe/control/mcp/own_game.hpp"
#include "troupe/control/mcp/session.hpp"
#include "troupe/player/refuse.hpp"

#include <cstdio>
#include <format>

#include <fcntl.h>

namespace troupe {
namespace control {
namespace {

/// The game or editor behind `TROUPE_SOCKET`, if one answers there and its project is that of `wanted`.
std::optional<McpSession::Setting> find_attachment(const player::Target* wanted, FunctionRef<bool()> interrupted,
                                                   std::ostream& err) {
    const std::optional<std::filesystem::path> socket = socket_from_environment();
    if (!socket) return std::nullopt;
    try {
        const ron::Value status = RemoteCall{*socket, "status", ron::Value::map({})}.await(interrupted);
        const std::filesystem::path root = member_of(status, "project").text();
        std::error_code unknown;
        if (wanted == nullptr || equivalent(root, wanted->root, unknown))
            return McpSession::Setting{{.root = root}, *socket};
        err << std::format("note: {} is not used, since its project is `{}`\n", socket_variable, root.string());
    } catch (const Failure& failure) {
        err << std::format("note: {} is not used: {}\n", socket_variable, failure.message);
    }
    return std::nullopt;
}

Descriptor private_copy_of(int stream) {
    return Descriptor{fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
}

} // namespace

ExitStatus serve_mcp_on(Descriptor input, Descriptor output, const McpOptions& options, FunctionRef<bool()> interrupted,
                        std::ostream& err) {
    const std::expected<player::Target, Diagnostic> target = player::find_playable(options.path.value_or("."));
    if (!target) return player::refuse(err, target.error());
    std::optional<McpSession::Setting> setting = find_attachment(options.path ? &*target : nullptr, interrupted, err);
    std::optional<OwnGame> game;
    if (!setting) {
        std::expected<Listener, Diagnostic> listener = Listener::open(target->root);
        if (!listener) return player::refuse(err, listener.error());
        game.emplace(*target, options.setup, std::move(*listener), err);
        setting = {*target, game->socket(), &*game};
    }
    setting->version = options.version;
    setting->setup = options.setup;
    err << std::format("Serving MCP on standard input and output. Control socket: {}\n", setting->socket.string())
        << std::flush;
    McpSession{std::move(input), std::move(output), std::move(*setting), interrupted}.run();
    return ExitStatus::Success;
}

} // namespace control

ExitStatus serve_mcp(const McpOptions& options, FunctionRef<bool()> interrupted, std::ostream& err) {
    const Descriptor protocol = control::private_copy_of(STDOUT_FILENO);
    // A graphics driver, or a game's own module, may print.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const ExitStatus status = control::serve_mcp_on(
        control::private_copy_of(STDIN_FILENO), control::private_copy_of(protocol.get()), options, interrupted, err);
    std::fflush(stdout);
    dup2(protocol.get(), STDOUT_FILENO);
    return status;
}

} // namespace troupe
