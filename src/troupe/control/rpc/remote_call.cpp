#include "troupe/control/rpc/remote_call.hpp"

#include "troupe/control/rpc/json.hpp"
#include "troupe/control/rpc/sockets.hpp"

namespace troupe::control {
namespace {

constexpr std::size_t max_answer_bytes = 1U << 30U;

} // namespace

RemoteCall::RemoteCall(const std::filesystem::path& socket, std::string_view method, const ron::Value& params)
    : channel_(require(connect_to(socket)), {}, max_answer_bytes) {
    channel_.send_line(json_object([&](JsonWriter& json) {
        json.key("jsonrpc").string("2.0");
        json.key("id").number(1);
        json.key("method").string(method);
        write_value(json.key("params"), params);
    }));
}

std::optional<ron::Value> RemoteCall::result() {
    channel_.exchange();
    if (channel_.has_ended()) throw Failure{.message = "the game or editor ended before it answered"};
    if (!channel_.has_line()) return std::nullopt;
    Channel::Line line = channel_.take_line();
    if (line.is_too_long) throw Failure{.message = "the answer is larger than 1 GiB; ask for less"};
    ron::Value response = require(read_json(std::move(line.text)));
    if (ron::Value* result = response.find("result")) return std::move(*result);
    const ron::Value& error = member_of(response, "error");
    const std::optional<std::int64_t> code = member_of(error, "code").as_int();
    if (!code) throw Failure{.message = "what answers at that socket is not Troupe"};
    throw Failure{static_cast<ErrorCode>(*code), std::string{member_of(error, "message").text()}};
}

ron::Value RemoteCall::await(FunctionRef<bool()> interrupted) {
    while (!interrupted()) {
        if (std::optional<ron::Value> answer = result()) return std::move(*answer);
        Interests interests;
        watch(interests);
        wait_for(std::move(interests), std::chrono::milliseconds{50});
    }
    throw Failure{.message = "interrupted before the answer came"};
}

} // namespace troupe::control
