#pragma once

#include "troupe/control/rpc/channel.hpp"
#include "troupe/control/rpc/failure.hpp"
#include "troupe/ron/value.hpp"

#include <memory>
#include <optional>

namespace troupe::control {

struct Request {
    /// The answers to requests that came in one array, which go back in one.
    struct Batch {
        std::size_t unanswered = 0;
        std::string answers;
    };

    /// A notification has none, and its answer is dropped.
    std::optional<ron::Value> id;
    std::string method;
    /// A map, a list or `None`.
    ron::Value params = ron::Value::none();
    std::shared_ptr<Batch> batch;
};

/// A JSON-RPC 2.0 client, as a server sees it: one message on each line.
class Peer {
public:
    static constexpr std::size_t max_request_bytes = 1U << 20U;
    static constexpr std::size_t max_batch = 64;
    /// While it has this much left to read, its requests wait.
    static constexpr std::size_t max_unread_bytes = 16U << 20U;

    explicit Peer(Descriptor input, Descriptor output = {})
        : channel_(std::move(input), std::move(output), max_request_bytes) {}

    [[nodiscard]] Channel& channel() { return channel_; }
    [[nodiscard]] const Channel& channel() const { return channel_; }
    [[nodiscard]] bool is_behind() const { return channel_.unsent_bytes() > max_unread_bytes; }
    /// Nothing more will come from it, and nothing is left to send.
    [[nodiscard]] bool is_done() const;

    [[nodiscard]] bool has_message() const { return !is_behind() && (!requests_.empty() || channel_.has_line()); }
    /// Only if it `has_message`. One that is no request is answered here with an error, and gives nothing.
    [[nodiscard]] std::optional<Request> take_request();

    /// Each request that was taken is given to one of these, once.
    void answer(const Request& request, std::string_view result_json);
    void refuse(const Request& request, const Failure& failure);
    /// With no answer of its own.
    void settle(const Request& request);

private:
    void read_message(Channel::Line line);
    void read_request(ron::Value message, const std::shared_ptr<Request::Batch>& batch);
    void reply(const Request& request, std::string_view key, std::string_view json);

    Channel channel_;
    std::deque<Request> requests_;
};

} // namespace troupe::control
