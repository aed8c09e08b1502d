#include "troupe/control/server.hpp"

#include "troupe/control/methods/methods.hpp"
#include "troupe/control/methods/stepping.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::control {

using namespace std::chrono_literals;

Server::Server(Listener listener) : listener_(std::move(listener)) {}

Server::~Server() = default;

bool Server::has_work() const {
    return stepping_ || std::ranges::any_of(clients_, [](const Client& client) { return client.peer.has_message(); });
}

Interests Server::interests() const {
    Interests all{{.fd = listener_.descriptor(), .events = POLLIN}};
    for (const Client& client : clients_) client.peer.channel().watch(all);
    return all;
}

bool Server::serve(Stage& stage, std::chrono::milliseconds patience, Interests others) {
    drop_clients();
    const bool has_others = !others.empty();
    others.append_range(interests());
    if (!has_work() && !wait_for(std::move(others), patience)) return false;

    // A client's next request often follows at once, and should not wait for a window's next frame.
    const std::chrono::milliseconds linger = has_others ? 0ms : 1ms;
    const Clock::time_point until = Clock::now() + slice;
    do {
        accept_clients();
        for (Client& client : clients_) {
            client.peer.channel().exchange();
            if (client.step || !client.peer.has_message()) continue;
            // A step that has lost its client, or its game, ends before any other request is looked at.
            continue_step(stage, std::nullopt);
            if (const std::optional<Request> request = client.peer.take_request()) carry_out(stage, client, *request);
        }
        continue_step(stage, until);
        drop_clients();
    } while (Clock::now() < until && (has_work() || wait_for(interests(), linger)));
    return std::exchange(has_acted_, false);
}

void Server::accept_clients() {
    // In one round, no more than can be served: those that have left since make room for the rest.
    for (std::size_t count = 0; count < max_clients; ++count) {
        if (clients_.size() >= max_clients && count > 0) return;
        Descriptor socket = listener_.accept();
        if (!socket) return;
        Peer peer{std::move(socket)};
        if (clients_.size() < max_clients) {
            clients_.emplace_back(std::move(peer));
        } else {
            peer.refuse({.id = ron::Value::none()},
                        {.message = std::format("{} clients are connected already", max_clients)});
        }
    }
}

void Server::drop_clients() {
    if (clients_.empty()) return;
    const Clock::time_point now = Clock::now();
    clients_.remove_if([&](Client& client) {
        const std::size_t unsent = client.peer.channel().unsent_bytes();
        if (std::exchange(client.last_unsent, unsent) != unsent || !client.peer.is_behind()) client.last_progress = now;
        return !client.step && (client.peer.is_done() || now - client.last_progress > longest_stall);
    });
}

void Server::carry_out(Stage& stage, Client& client, const Request& request) {
    try {
        const Method& method = method_named(control_methods(), request.method);
        const Arguments arguments{method, request.params};
        has_acted_ = has_acted_ || !method.only_reads;
        require(stage.prepare());
        const bool was_stepping = stepping_ != nullptr;
        const std::string result = json_object([&](JsonWriter& json) {
            Call call{stage, journal_, stepping_, arguments, json};
            method.run(call);
        });
        if (was_stepping || !stepping_) return client.peer.answer(request, result);
        client.step = request;
    } catch (const Failure& failure) {
        client.peer.refuse(request, failure);
    } catch (const std::exception& error) {
        client.peer.refuse(request, {ErrorCode::InternalError, error.what()});
    }
}

void Server::continue_step(Stage& stage, std::optional<Clock::time_point> until) {
    if (!stepping_) return;
    has_acted_ = true;
    Client& client = *std::ranges::find_if(clients_, [](const Client& each) { return each.step.has_value(); });
    client.peer.channel().exchange();
    if (client.peer.channel().is_gone()) stepping_->cut_short();
    if (until) stepping_->advance(stage, *until);
    if (!stepping_->is_over(stage)) return;
    client.peer.answer(*client.step, json_object([&](JsonWriter& json) { stepping_->finish(stage, json); }));
    client.step.reset();
    stepping_.reset();
}

void Server::finish(Stage& stage) {
    if (stepping_) stepping_->cut_short();
    continue_step(stage, std::nullopt);
    const Clock::time_point until = Clock::now() + 500ms;
    for (Client& client : clients_) {
        Channel& channel = client.peer.channel();
        for (; channel.unsent_bytes() > 0 && Clock::now() < until; channel.exchange()) {
            Interests interests;
            channel.watch(interests);
            wait_for(std::move(interests), 20ms);
        }
    }
    clients_.clear();
}

} // namespace troupe::control
