#pragma once

#include "troupe/control/methods/journal.hpp"
#include "troupe/control/rpc/peer.hpp"
#include "troupe/control/rpc/sockets.hpp"
#include "troupe/control/stage.hpp"

#include <list>

namespace troupe::control {

class Stepping;

/// Serves the control protocol between the frames of whoever runs it, on that thread. A client's requests are carried
/// out and answered in the order sent.
class Server {
public:
    static constexpr std::size_t max_clients = 64;
    /// How long `serve` goes on while there is work. A frame or a request that has begun is finished.
    static constexpr std::chrono::milliseconds slice{25};

    explicit Server(Listener listener);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] const std::filesystem::path& socket() const { return listener_.path(); }
    [[nodiscard]] Journal& journal() { return journal_; }

    /// Waits for work, up to `patience` or until something happens to `others`. True if the stage may have changed.
    bool serve(Stage& stage, std::chrono::milliseconds patience = {}, Interests others = {});
    /// Answers a `step` that is under way, and gives clients a moment to read. Call it before the stage goes.
    void finish(Stage& stage);

    /// A client that is far behind with its reading, and reads nothing for this long, is dropped.
    std::chrono::milliseconds longest_stall{10'000};

private:
    struct Client {
        Peer peer;
        /// The `step` that it waits for.
        std::optional<Request> step;
        std::size_t last_unsent = 0;
        Clock::time_point last_progress = Clock::now();
    };

    [[nodiscard]] bool has_work() const;
    [[nodiscard]] Interests interests() const;
    void accept_clients();
    void drop_clients();
    void carry_out(Stage& stage, Client& client, const Request& request);
    void continue_step(Stage& stage, std::optional<Clock::time_point> until);

    Listener listener_;
    Journal journal_;
    std::list<Client> clients_;
    /// Just while one of the clients has a `step`.
    std::unique_ptr<Stepping> stepping_;
    bool has_acted_ = false;
};

} // namespace troupe::control
