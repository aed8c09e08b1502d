#include "troupe/control/rpc/peer.hpp"

#include "troupe/control/rpc/json.hpp"

#include <format>

namespace troupe::control {
namespace {

bool can_be_id(const ron::Value& value) {
    return value.kind() == ron::Kind::String || value.kind() == ron::Kind::None || value.as_double();
}

/// Empty for a proper request.
std::string_view fault_of(const ron::Value& message) {
    if (message.kind() != ron::Kind::Map) {
        return R"(a request must be an object: {"jsonrpc": "2.0", "id": 1, "method": "status"})";
    }
    if (member_of(message, "jsonrpc").text() != "2.0") return R"(a request must have "jsonrpc": "2.0")";
    if (!can_be_id(member_of(message, "id"))) return "`id` must be a number or a string";
    if (!member_of(message, "method").as_string()) return "a request must have a `method`, as a string";
    const ron::Kind params = member_of(message, "params").kind();
    const bool is_group = params == ron::Kind::Map || params == ron::Kind::List;
    return is_group || params == ron::Kind::None ? "" : "`params` must be an object or an array";
}

} // namespace

bool Peer::is_done() const {
    return channel_.has_ended() && requests_.empty() && channel_.unsent_bytes() == 0;
}

std::optional<Request> Peer::take_request() {
    if (requests_.empty()) read_message(channel_.take_line());
    if (requests_.empty()) return std::nullopt;
    Request request = std::move(requests_.front());
    requests_.pop_front();
    return request;
}

void Peer::read_message(Channel::Line line) {
    const Request unknown{.id = ron::Value::none()};
    if (line.is_too_long) {
        return refuse(unknown, {ErrorCode::InvalidRequest,
                                std::format("a request may have at most {} MiB", max_request_bytes >> 20U)});
    }
    std::expected<ron::Value, Diagnostic> message = read_json(std::move(line.text));
    if (!message) {
        return refuse(unknown, {ErrorCode::ParseError, std::format("{}, at column {}; each request takes one line",
                                                                   message.error().message, message.error().column)});
    }
    if (message->kind() != ron::Kind::List) return read_request(std::move(*message), nullptr);
    const std::span<ron::Value> items = message->items();
    if (items.empty() || items.size() > max_batch) {
        return refuse(unknown, {ErrorCode::InvalidRequest, std::format("a batch has 1 to {} requests", max_batch)});
    }
    const auto batch = std::make_shared<Request::Batch>(items.size());
    for (ron::Value& item : items) read_request(std::move(item), batch);
}

void Peer::read_request(ron::Value message, const std::shared_ptr<Request::Batch>& batch) {
    Request request{.batch = batch};
    if (const ron::Value* id = message.find("id"); id != nullptr && can_be_id(*id)) request.id = *id;
    if (const std::string_view fault = fault_of(message); !fault.empty()) {
        // The id of a stray response is from another series than the client's own requests.
        const bool is_response = message.find("result") != nullptr || message.find("error") != nullptr;
        if (!request.id || is_response) request.id = ron::Value::none();
        return refuse(request, {ErrorCode::InvalidRequest, std::string{fault}});
    }
    request.method = member_of(message, "method").text();
    if (ron::Value* params = message.find("params")) request.params = std::move(*params);
    requests_.push_back(std::move(request));
}

void Peer::answer(const Request& request, std::string_view result_json) {
    reply(request, "result", result_json);
}

void Peer::refuse(const Request& request, const Failure& failure) {
    reply(request, "error", failure.json());
}

void Peer::settle(const Request& request) {
    Request::Batch* batch = request.batch.get();
    if (batch == nullptr || --batch->unanswered > 0 || batch->answers.empty()) return;
    channel_.send_line(std::format("[{}]", batch->answers));
}

void Peer::reply(const Request& request, std::string_view key, std::string_view json) {
    if (!request.id) return settle(request);
    std::string envelope = json_object([&](JsonWriter& members) {
        members.key("jsonrpc").string("2.0");
        write_value(members.key("id"), *request.id);
    });
    const std::string response = with_member(std::move(envelope), key, json);
    if (!request.batch) return channel_.send_line(response);
    std::string& answers = request.batch->answers;
    answers.append(answers.empty() ? "" : ", ").append(response);
    settle(request);
}

} // namespace troupe::control
