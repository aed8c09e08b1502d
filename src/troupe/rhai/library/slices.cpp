#include "troupe/rhai/library/slices.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai::library {

Extent Slice::within(std::size_t size) const {
    const auto count = static_cast<std::int64_t>(size);
    const std::int64_t first = std::clamp<std::int64_t>(start < 0 ? start + count : start, 0, count);
    return {static_cast<std::size_t>(first),
            static_cast<std::size_t>(std::clamp<std::int64_t>(length, 0, count - first))};
}

Slice slice_of(const Call& call, Backward backward) {
    if (arity_of(call) == 1) return {};
    if (call[1].is(Type::Int)) return {call[1].as_int(), int_or(call, 2, to_the_end)};

    const auto& range = call[1].as<vm::Range>();
    const std::int64_t start = std::max<std::int64_t>(range.start, 0);
    if (range.end < start) return {start, range.inclusive && backward == Backward::FirstItem ? 1 : 0};
    const std::int64_t length = range.end - start;
    return {start, range.inclusive && length < to_the_end ? length + 1 : length};
}

void fail_bounds(std::string code, std::int64_t index, std::string_view collection, std::size_t size) {
    vm::fail(std::move(code), std::format("index {} is out of bounds for {} of length {}", index, collection, size));
}

} // namespace troupe::rhai::library
