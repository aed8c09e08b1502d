#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/control/rpc/peer.hpp"
#include "troupe/control/rpc/remote_call.hpp"
#include "troupe/player/setup.hpp"
#include "troupe/player/target.hpp"

#include <filesystem>

namespace troupe::control {

class OwnGame;

/// One client of the Model Context Protocol. Its tool calls run one at a time, in the order sent; meanwhile it can
/// ping, and cancel them.
class McpSession {
public:
    struct Setting {
        player::Target target;
        /// Where the tools that need a game are sent.
        std::filesystem::path socket;
        /// If it is behind that socket, the session runs it.
        OwnGame* own_game = nullptr;
        std::string version;
        Setup setup;
    };

    McpSession(Descriptor input, Descriptor output, Setting setting, FunctionRef<bool()> interrupted);

    /// Until the input has ended and all is answered, nobody reads the output, or it is interrupted.
    void run();

private:
    [[nodiscard]] bool must_end() const { return client_.channel().is_gone() || interrupted_(); }
    void wait(const RemoteCall* call);
    void listen();
    void take(Request request);
    [[nodiscard]] std::string initialize(const ron::Value& params);
    void cancel(const ron::Value& id);
    void run_first_call();
    [[nodiscard]] std::string run_tool(const ron::Value& params);

    Peer client_;
    Setting setting_;
    FunctionRef<bool()> interrupted_;
    bool is_initialized_ = false;
    /// The first is under way, or about to be.
    std::deque<Request> calls_;
    bool is_first_cancelled_ = false;
};

} // namespace troupe::control
