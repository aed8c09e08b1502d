// Any bytes either give a located error, or a value that survives being written and read again.

#include "fuzzing.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/ron/write.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace troupe;
    const auto value = ron::parse(fuzz::source_of(data, size));
    if (!value) {
        fuzz::check_error(value.error());
        return 0;
    }
    for (const ron::Style style : {ron::Style::Compact, ron::Style::Pretty}) {
        const std::string text = ron::write(*value, style);
        const auto again = ron::parse({"written", text});
        fuzz::require(again && *again == *value, "what is written reads back as an equal value", text);
        fuzz::require(ron::write(*again, style) == text, "writing is stable", text);
    }
    return 0;
}
