#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace troupe::control {

/// JSON-RPC's own, and one of ours.
enum class ErrorCode : std::int16_t {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    /// The request is well formed, and cannot be carried out now.
    Refused = -32000,
};

/// Why a request has no result. Within this room it is thrown, and caught where the request is answered.
struct Failure {
    ErrorCode code = ErrorCode::Refused;
    std::string message;

    /// JSON-RPC's error object.
    [[nodiscard]] std::string json() const;
};

/// The place, the message and the hint, on one line.
[[nodiscard]] std::string one_line(const Diagnostic& problem);
/// The start of a client's text, in backquotes, since it may be a megabyte long.
[[nodiscard]] std::string in_backquotes(std::string_view text);
/// "no KIND named `name`", and the nearest real name; or all of them, if none is near and they are few.
[[nodiscard]] std::string no_such(std::string_view kind, std::string_view name,
                                  std::span<const std::string_view> names);

/// Throws the error as `Refused`.
template <class T>
T require(std::expected<T, Diagnostic> outcome) {
    if (!outcome) throw Failure{ErrorCode::Refused, one_line(outcome.error())};
    if constexpr (!std::is_void_v<T>) return std::move(*outcome);
}

} // namespace troupe::control
