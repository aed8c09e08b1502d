#include "troupe/control/rpc/sockets.hpp"

#include "troupe/control/digest.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <format>
#include <random>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

namespace troupe::control {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_socket_path = sizeof(sockaddr_un::sun_path) - 1;

fs::path path_from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// Best first. A client may have been started with less of the environment, so it looks in all that it knows of.
std::vector<fs::path> socket_folders() {
    const std::string own = std::format("troupe-{}", geteuid());
    std::vector<fs::path> folders;
    for (const fs::path& folder : {path_from_environment("XDG_RUNTIME_DIR") / "troupe", fs::path{"/tmp"} / own,
                                   path_from_environment("TMPDIR") / own}) {
        if (folder.is_absolute() && !std::ranges::contains(folders, folder)) folders.push_back(folder);
    }
    return folders;
}

bool is_private_folder(const fs::path& folder) {
    struct stat status{};
    return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

/// What the names of a project's sockets start with.
std::string socket_prefix(const fs::path& root) {
    std::error_code unknown;
    const fs::path real = fs::canonical(root, unknown);
    return sha256((unknown ? root : real).native()).substr(0, 12) + '-';
}

bool is_same_user(const Descriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

/// A new socket that has been through `bind` or `connect`; or else the `errno`.
std::expected<Descriptor, int> make_socket(int (*attach)(int, const sockaddr*, socklen_t), const std::string& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, longest_socket_path);
    Descriptor made{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
    if (made && attach(made.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return made;
    return std::unexpected{errno};
}

std::expected<Descriptor, int> dial(const fs::path& socket) {
    if (socket.native().size() <= longest_socket_path) return make_socket(connect, socket);
    const Descriptor file{::open(socket.c_str(), O_PATH | O_CLOEXEC)};
    if (!file) return std::unexpected{errno};
    return make_socket(connect, std::format("/proc/self/fd/{}", file.get()));
}

bool is_abandoned(const fs::path& socket) {
    const std::expected<Descriptor, int> dialled = dial(socket);
    return !dialled && (dialled.error() == ECONNREFUSED || dialled.error() == ENOENT);
}

std::vector<fs::path> sockets_in(const fs::path& folder, std::string_view prefix) {
    std::vector<fs::path> found;
    if (!is_private_folder(folder)) return found;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name.starts_with(prefix) && name.ends_with(".sock")) found.push_back(entry->path());
    }
    return found;
}

std::expected<Descriptor, std::string> listen_at(const fs::path& path) {
    const auto cause = [](int error) { return std::unexpected{std::generic_category().message(error)}; };
    if (path.native().size() > longest_socket_path) return cause(ENAMETOOLONG);
    if (mkdir(path.parent_path().c_str(), S_IRWXU) != 0 && errno != EEXIST) return cause(errno);
    if (!is_private_folder(path.parent_path())) return std::unexpected{"it is not a folder of this user's alone"};

    // It gets its name once it listens, or another server might take it for abandoned.
    const fs::path draft = fs::path{path}.replace_extension("new");
    std::expected<Descriptor, int> socket = make_socket(bind, draft);
    if (!socket) return cause(socket.error());
    if (chmod(draft.c_str(), S_IRUSR | S_IWUSR) == 0 && listen(socket->get(), SOMAXCONN) == 0 &&
        std::rename(draft.c_str(), path.c_str()) == 0) {
        return std::move(*socket);
    }
    const int error = errno;
    unlink(draft.c_str());
    return cause(error);
}

} // namespace

std::optional<fs::path> socket_from_environment() {
    fs::path path = path_from_environment(socket_variable);
    if (path.empty()) return std::nullopt;
    return path;
}

std::expected<Listener, Diagnostic> Listener::open(const fs::path& root) {
    const std::string prefix = socket_prefix(root);
    const std::string name = std::format("{}{:08x}.sock", prefix, std::random_device{}());
    Diagnostic failure{.code = "NoSocket",
                       .message = "cannot make the control socket",
                       .hint = "set XDG_RUNTIME_DIR to a folder of your own"};
    for (const fs::path& folder : socket_folders()) {
        for (const fs::path& other : sockets_in(folder, prefix)) {
            if (is_abandoned(other)) unlink(other.c_str());
        }
        std::expected<Descriptor, std::string> socket = listen_at(folder / name);
        if (socket) return Listener{std::move(*socket), folder / name};
        failure.notes.push_back(std::format("in `{}`: {}", folder.string(), socket.error()));
    }
    return std::unexpected{std::move(failure)};
}

Listener::~Listener() {
    if (socket_) unlink(path_.c_str());
}

Descriptor Listener::accept() const {
    for (;;) {
        Descriptor client{accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)};
        if (!client || is_same_user(client)) return client;
    }
}

std::expected<Descriptor, Diagnostic> connect_to(const fs::path& socket) {
    std::expected<Descriptor, int> dialled = dial(socket);
    if (dialled && is_same_user(*dialled)) return std::move(*dialled);
    const std::string cause = dialled ? "it is another user's" : std::generic_category().message(dialled.error());
    return std::unexpected{Diagnostic{
        .code = "NoSocket", .message = std::format("no game or editor answers at `{}`: {}", socket.string(), cause)}};
}

std::vector<fs::path> sockets_serving(const fs::path& root) {
    std::vector<fs::path> found;
    for (const fs::path& folder : socket_folders()) found.append_range(sockets_in(folder, socket_prefix(root)));
    std::erase_if(found, is_abandoned);
    return found;
}

} // namespace troupe::control
