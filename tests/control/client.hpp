#pragma once

#include "support/temp_folder.hpp"
#include "troupe/control/rpc/channel.hpp"
#include "troupe/control/rpc/json.hpp"
#include "troupe/control/rpc/sockets.hpp"

#include <cstdlib>
#include <format>
#include <functional>
#include <ranges>
#include <stdexcept>

namespace troupe::control {

/// JSON that a test looks into.
class Answer {
public:
    explicit Answer(std::string json) : text(std::move(json)), value_(read_json(text).value_or(ron::Value::none())) {}

    /// By keys and indices between dots. A string comes as it is, and all else as JSON.
    [[nodiscard]] std::string operator[](std::string_view path) const {
        const ron::Value* found = find(path);
        if (found == nullptr) return std::format("no {} in {}", path, text);
        if (found->as_string()) return std::string{found->text()};
        const std::string listed = json_text(ron::Value::list({*found}));
        return listed.substr(1, listed.size() - 2);
    }
    [[nodiscard]] std::size_t size_of(std::string_view path) const {
        return find(path) ? find(path)->items().size() : 0;
    }

    std::string text;

private:
    [[nodiscard]] const ron::Value* find(std::string_view path) const {
        const ron::Value* value = &value_;
        for (const auto part : std::views::split(path, '.')) {
            const std::string step{std::string_view{part}};
            if (value->kind() == ron::Kind::List) {
                value = std::stoul(step) < value->items().size() ? &value->items()[std::stoul(step)] : nullptr;
            } else {
                value = value->find(step);
            }
            if (value == nullptr) break;
        }
        return value;
    }

    ron::Value value_;
};

inline std::string request_line(std::string_view method, std::string_view params = "{}", int id = 1) {
    return std::format(R"({{"jsonrpc": "2.0", "id": {}, "method": "{}", "params": {}}})", id, method, params);
}

/// The client's end of a connection. Whatever it waits for must come within a minute.
class TestClient {
public:
    /// `meanwhile` is called while it waits, for a server on the same thread.
    explicit TestClient(Descriptor socket, std::function<void()> meanwhile = {})
        : descriptor(socket.get()), channel_(std::move(socket), {}, SIZE_MAX), meanwhile_(std::move(meanwhile)) {}
    explicit TestClient(const std::filesystem::path& socket, std::function<void()> meanwhile = {})
        : TestClient(connect_to(socket).value(), std::move(meanwhile)) {}

    void send(std::string_view line) {
        channel_.send_line(line);
        await([this] { return channel_.unsent_bytes() == 0; });
    }
    /// Empty if the server hangs up.
    Answer receive() {
        await([this] { return channel_.has_line() || channel_.has_ended(); });
        return Answer{channel_.has_line() ? channel_.take_line().text : ""};
    }
    Answer exchange(std::string_view line) {
        send(line);
        return receive();
    }
    /// The result, or else the error.
    Answer call(std::string_view method, std::string_view params = "{}") {
        const Answer response = exchange(request_line(method, params));
        return Answer{response[response.text.contains(R"("id": 1, "result")") ? "result" : "error"]};
    }

    int descriptor;

private:
    void await(const std::function<bool()>& holds) {
        const Clock::time_point deadline = Clock::now() + std::chrono::minutes{1};
        for (; !holds(); channel_.exchange()) {
            if (Clock::now() > deadline) throw std::runtime_error{"the server does not answer"};
            if (meanwhile_) meanwhile_();
            Interests interests;
            channel_.watch(interests);
            wait_for(std::move(interests), std::chrono::milliseconds{meanwhile_ ? 0 : 100});
        }
    }

    Channel channel_;
    std::function<void()> meanwhile_;
};

/// Sets or removes a variable of the environment for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::optional<std::string>& value) : name_(name) {
        if (const char* before = std::getenv(name)) before_ = before;
        set(value);
    }
    ~ScopedVariable() { set(before_); }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;

    void set(const std::optional<std::string>& value) const {
        value ? setenv(name_, value->c_str(), 1) : unsetenv(name_);
    }

private:
    const char* name_;
    std::optional<std::string> before_;
};

/// Keeps a test's sockets apart from those of whoever runs it.
struct PrivateSockets {
    troupe::testing::TempFolder folder;
    ScopedVariable runtime{"XDG_RUNTIME_DIR", folder.path()};
    ScopedVariable socket{socket_variable, std::nullopt};
};

} // namespace troupe::control
