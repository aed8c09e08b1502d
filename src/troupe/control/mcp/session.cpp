#include "troupe/control/mcp/session.hpp"

#include "troupe/control/mcp/own_game.hpp"
#include "troupe/control/mcp/tools.hpp"

#include <algorithm>
#include <array>

namespace troupe::control {
namespace {

/// Newest first. They differ in nothing that is used here but members which an older client passes over.
constexpr std::array<std::string_view, 4> mcp_revisions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr std::array<std::string_view, 4> mcp_requests{"initialize", "ping", "tools/list", "tools/call"};
constexpr std::size_t max_waiting_calls = 1'024;

constexpr std::string_view mcp_instructions =
    "These tools drive a Troupe game. Edit its files with your own tools, and then prove the change: `reload` returns "
    "the errors with their lines, and the hash of each script that runs; `step` plays frames with input; `query`, "
    "`logs` and `screenshot` show what came of it. `stop` and then `step` starts the scene afresh. `api` lists what "
    "scripts can call, `check` finds mistakes without running, and `test` runs the project's tests.";

} // namespace

McpSession::McpSession(Descriptor input, Descriptor output, Setting setting, FunctionRef<bool()> interrupted)
    : client_(std::move(input), std::move(output)), setting_(std::move(setting)), interrupted_(interrupted) {}

void McpSession::run() {
    for (listen(); !must_end() && !(calls_.empty() && client_.is_done()); listen()) {
        calls_.empty() || client_.is_behind() ? wait(nullptr) : run_first_call();
    }
}

void McpSession::wait(const RemoteCall* call) {
    constexpr std::chrono::milliseconds nap{50};
    Interests interests;
    client_.channel().watch(interests);
    if (call != nullptr) call->watch(interests);
    if (setting_.own_game != nullptr) return setting_.own_game->run(nap, std::move(interests));
    wait_for(std::move(interests), nap);
}

void McpSession::listen() {
    client_.channel().exchange();
    while (client_.has_message()) {
        if (std::optional<Request> request = client_.take_request()) take(std::move(*request));
    }
}

void McpSession::take(Request request) {
    const std::string& method = request.method;
    if (!request.id) {
        if (method == "notifications/cancelled") cancel(member_of(request.params, "requestId"));
        return client_.settle(request);
    }
    try {
        if (method == "ping") return client_.answer(request, "{}");
        if (method == "initialize") return client_.answer(request, initialize(request.params));
        if (!std::ranges::contains(mcp_requests, method)) {
            throw Failure{ErrorCode::MethodNotFound, no_such("method", method, mcp_requests)};
        }
        if (!is_initialized_) throw Failure{ErrorCode::InvalidRequest, "the first request must be `initialize`"};
        if (method == "tools/list") return client_.answer(request, list_of_tools());
        if (calls_.size() >= max_waiting_calls) throw Failure{.message = "too many calls are waiting already"};
        calls_.push_back(std::move(request));
    } catch (const Failure& failure) {
        client_.refuse(request, failure);
    }
}

std::string McpSession::initialize(const ron::Value& params) {
    if (is_initialized_) throw Failure{ErrorCode::InvalidRequest, "`initialize` has been answered already"};
    is_initialized_ = true;
    const std::string_view wanted = member_of(params, "protocolVersion").text();
    return json_object([&](JsonWriter& json) {
        json.key("protocolVersion").string(std::ranges::contains(mcp_revisions, wanted) ? wanted : mcp_revisions[0]);
        json.key("capabilities").begin_object();
        json.key("tools").begin_object();
        json.end();
        json.end();
        json.key("serverInfo").begin_object();
        json.key("name").string("troupe");
        json.key("version").string(setting_.version);
        json.end();
        json.key("instructions").string(mcp_instructions);
    });
}

void McpSession::cancel(const ron::Value& id) {
    const auto call = std::ranges::find_if(calls_, [&](const Request& each) { return *each.id == id; });
    if (call == calls_.end()) return;
    if (call == calls_.begin()) {
        is_first_cancelled_ = true;
        return;
    }
    client_.settle(*call);
    calls_.erase(call);
}

void McpSession::run_first_call() {
    // A copy, since the queue changes while it runs.
    const Request request = calls_.front();
    try {
        const std::string result = is_first_cancelled_ ? "" : run_tool(request.params);
        is_first_cancelled_ ? client_.settle(request) : client_.answer(request, result);
    } catch (const Failure& failure) {
        client_.refuse(request, {ErrorCode::InvalidParams, failure.message});
    }
    calls_.pop_front();
    is_first_cancelled_ = false;
}

// An unknown tool is an error of the protocol. All else is the tool's own, which the model gets to read.
std::string McpSession::run_tool(const ron::Value& params) {
    const Method& tool = method_named(mcp_tools(), member_of(params, "name").text());
    const auto is_given_up = [this] {
        listen();
        return is_first_cancelled_ || must_end();
    };
    try {
        const Arguments arguments{tool, member_of(params, "arguments")};
        if (tool.run == nullptr) return run_project_tool(tool, arguments, setting_.target, setting_.setup, is_given_up);
        for (RemoteCall call{setting_.socket, tool.name, arguments.all()}; !is_given_up(); wait(&call)) {
            if (const std::optional<ron::Value> result = call.result()) return tool_result(*result);
        }
        return tool_error("interrupted before the answer came");
    } catch (const Failure& failure) {
        return tool_error(failure.message);
    } catch (const std::exception& error) {
        return tool_error(error.what());
    }
}

} // namespace troupe::control
