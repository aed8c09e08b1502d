#pragma once

// Every baked file starts with `troupe-`, the name of its kind, a line feed, and the format's version in 32 bits.

#include "troupe/baked/plain_bytes.hpp"

#include <expected>
#include <format>

namespace troupe::baked {

inline constexpr std::uint32_t format_version = 1;

[[nodiscard]] inline ByteWriter begin_file(std::string_view kind) {
    ByteWriter writer{std::format("troupe-{}\n", kind)};
    writer.write(format_version);
    return writer;
}

/// `read_body` must read all that follows the version. Fails with the cause alone.
template <class ReadBody>
[[nodiscard]] std::expected<std::invoke_result_t<ReadBody, ByteReader&>, std::string>
read_whole(std::string_view kind, std::string_view bytes, ReadBody read_body) try {
    const std::string mark = std::format("troupe-{}\n", kind);
    if (!bytes.starts_with(mark)) return std::unexpected{std::format("it is not a baked {}", kind)};
    ByteReader reader{bytes.substr(mark.size())};
    if (const auto version = reader.next<std::uint32_t>(); version != format_version) {
        return std::unexpected{std::format("it has version {}, and this player reads {}", version, format_version)};
    }
    auto body = read_body(reader);
    if (!reader.is_at_end()) return std::unexpected{"it goes on after its end"};
    return body;
} catch (const std::out_of_range& error) {
    return std::unexpected{error.what()};
}

} // namespace troupe::baked
