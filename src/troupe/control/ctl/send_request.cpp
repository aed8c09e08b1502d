#include "troupe/control/commands.hpp"
#include "troupe/control/ctl/command_line.hpp"
#include "troupe/control/ctl/help.hpp"
#include "troupe/control/rpc/remote_call.hpp"
#include "troupe/control/rpc/sockets.hpp"
#include "troupe/player/target.hpp"

#include <algorithm>
#include <format>
#include <ostream>
#include <thread>

namespace troupe {
namespace control {
namespace {

namespace fs = std::filesystem;

fs::path socket_of_project(const fs::path& root, FunctionRef<bool()> interrupted) {
    using namespace std::chrono_literals;
    // A game that the shell has just put in the background may not have its socket yet.
    const Clock::time_point until = Clock::now() + 2s;
    std::vector<fs::path> sockets = sockets_serving(root);
    for (; sockets.empty() && Clock::now() < until && !interrupted(); sockets = sockets_serving(root)) {
        std::this_thread::sleep_for(10ms);
    }
    if (sockets.size() == 1) return sockets.front();
    if (sockets.empty()) {
        throw Failure{.message = std::format("no game or editor is running for `{}`; start one with `troupe run PATH "
                                             "--control` or `troupe edit`, or give `--project DIR` or `--socket PATH`",
                                             root.string())};
    }
    std::string message =
        std::format("{} games or editors are running for `{}`; choose one:", sockets.size(), root.string());
    for (const fs::path& socket : sockets) message += std::format("\n  --socket {}", socket.string());
    throw Failure{.message = std::move(message)};
}

fs::path socket_for(const CommandLine& line, FunctionRef<bool()> interrupted) {
    if (line.socket) return *line.socket;
    if (const std::optional<fs::path> named = socket_from_environment(); named && !line.project) return *named;
    return socket_of_project(require(player::find_target(line.project.value_or("."))).root, interrupted);
}

/// A line for each member, and for each object in one.
void print_result(const ron::Value& result, std::ostream& out) {
    JsonWriter json{out};
    json.begin_object(JsonWriter::Layout::LinePerItem);
    for (const auto& [key, value] : result.entries()) {
        json.key(key.text());
        if (value.items().empty() || value.items().front().kind() != ron::Kind::Map) {
            write_value(json, value);
            continue;
        }
        json.begin_array(JsonWriter::Layout::LinePerItem);
        for (const ron::Value& item : value.items()) write_value(json, item);
        json.end();
    }
    json.end();
}

} // namespace
} // namespace control

ExitStatus send_control_request(std::span<const std::string> words, FunctionRef<bool()> interrupted, std::ostream& out,
                                std::ostream& err) {
    using namespace control;
    std::string_view see_also = "See `troupe ctl --help`, or `troupe ctl METHOD --help`.\n";
    try {
        const CommandLine line = read_command_line(words);
        if (line.wants_help || line.method == nullptr) {
            (line.wants_help ? out : err) << (line.method != nullptr ? ctl_help(*line.method) : ctl_help());
            return line.wants_help ? ExitStatus::Success : ExitStatus::Refused;
        }
        see_also = {};
        const ron::Value result =
            RemoteCall{socket_for(line, interrupted), line.method->name, line.params}.await(interrupted);
        print_result(result, out);
        if (!out) throw Failure{.message = "cannot write to standard output"};
        return member_of(result, "errors").items().empty() ? ExitStatus::Success : ExitStatus::Errors;
    } catch (const Failure& failure) {
        if (std::ranges::contains(words, "--json"))
            out << std::format("{{\"error\": {}}}\n", failure.json()) << std::flush;
        err << std::format("error: {}\n{}", failure.message, see_also) << std::flush;
        return ExitStatus::Refused;
    }
}

} // namespace troupe
