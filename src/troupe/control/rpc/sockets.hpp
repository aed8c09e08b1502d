#pragma once

// Where the control sockets are, and who may use them.

#include "troupe/base/descriptor.hpp"
#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <filesystem>
#include <optional>
#include <vector>

namespace troupe::control {

/// Names the socket for the programs that the editor starts.
inline constexpr const char* socket_variable = "TROUPE_SOCKET";

/// Nothing if it is unset or empty.
[[nodiscard]] std::optional<std::filesystem::path> socket_from_environment();

/// A Unix socket of mode 0600, in a folder that only this user can enter. It is removed with this object.
class Listener {
public:
    /// `root` is the project's, by which `sockets_serving` finds it. Removes what killed servers of that project left.
    [[nodiscard]] static std::expected<Listener, Diagnostic> open(const std::filesystem::path& root);
    ~Listener();
    Listener(Listener&&) = default;
    Listener& operator=(Listener&&) = delete;

    /// Short enough for any client to connect to.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return socket_.get(); }
    /// None if no client is waiting. Those of other users are turned away.
    [[nodiscard]] Descriptor accept() const;

private:
    Listener(Descriptor socket, std::filesystem::path path) : socket_(std::move(socket)), path_(std::move(path)) {}

    Descriptor socket_;
    std::filesystem::path path_;
};

/// Fails if nothing listens there, or another user does.
[[nodiscard]] std::expected<Descriptor, Diagnostic> connect_to(const std::filesystem::path& socket);

/// Those that are listened on now for the project at `root`.
[[nodiscard]] std::vector<std::filesystem::path> sockets_serving(const std::filesystem::path& root);

} // namespace troupe::control
