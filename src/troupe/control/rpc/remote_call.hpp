#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/control/rpc/channel.hpp"
#include "troupe/control/rpc/failure.hpp"
#include "troupe/ron/value.hpp"

#include <filesystem>
#include <optional>

namespace troupe::control {

/// One request to a control socket, on a connection of its own: destroying it gives the request up. Each function
/// throws the `Failure` that the server answers with, or one that says why it does not answer.
class RemoteCall {
public:
    RemoteCall(const std::filesystem::path& socket, std::string_view method, const ron::Value& params);

    void watch(Interests& interests) const { channel_.watch(interests); }
    /// Nothing until it has come.
    [[nodiscard]] std::optional<ron::Value> result();
    [[nodiscard]] ron::Value await(FunctionRef<bool()> interrupted);

private:
    Channel channel_;
};

} // namespace troupe::control
