// Any bytes either parse or give located errors.

#include "fuzzing.hpp"
#include "troupe/rhai/syntax/parse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace troupe;
    const SourceFile source = fuzz::source_of(data, size);
    const auto script = rhai::parse(source, {});
    if (script) return 0;
    fuzz::require(!script.error().empty(), "a refusal gives a reason", {});
    for (const Diagnostic& error : script.error()) fuzz::check_error(error);
    return 0;
}
