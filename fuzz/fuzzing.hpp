#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/base/text.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace troupe::fuzz {

inline SourceFile source_of(const std::uint8_t* data, std::size_t size) {
    return {"input", std::string(data, data + size)};
}

/// libFuzzer saves the input that makes the program abort.
inline void require(bool holds, const char* promise, const std::string& evidence) {
    if (holds) return;
    std::fprintf(stderr, "broken promise: %s\n%s\n", promise, evidence.c_str());
    std::abort();
}

inline void check_error(const Diagnostic& error) {
    const std::string text = render(error);
    require(error.line != 0 && error.column != 0, "an error has a place", text);
    require(!error.code.empty() && !error.message.empty(), "an error has a code and a message", text);
    require(!find_invalid_utf8(text), "an error is valid UTF-8", text);
}

} // namespace troupe::fuzz
