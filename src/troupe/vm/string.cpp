#include "troupe/vm/string.hpp"

#include "troupe/base/text.hpp"
#include "troupe/vm/heap.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace troupe::vm {
namespace {

String* make_empty(Heap& heap, std::size_t capacity) {
    // The allocation is rounded up anyway, and the slack saves a copy when something is appended.
    const std::size_t rounded = (capacity + 15) / 16 * 16;
    auto* string = heap.make<String>(rounded);
    string->size = 0;
    string->capacity = static_cast<std::uint32_t>(rounded);
    string->code_points = 0;
    string->known_hash = 0;
    return string;
}

} // namespace

std::uint32_t String::hash_of(std::string_view text) {
    return std::max(static_cast<std::uint32_t>(XXH3_64bits(text.data(), text.size())), 1U);
}

Value make_string(Heap& heap, std::string_view text, std::size_t capacity) {
    capacity = std::max(capacity, text.size());
    heap.check_size(capacity);
    String* string = make_empty(heap, capacity);
    if (!text.empty()) string->put(text, count_code_points(text));
    return Value::adopt(string);
}

void append(Heap& heap, Value& string, std::string_view text) {
    append(heap, string, text, count_code_points(text));
}

void append(Heap& heap, Value& string, std::string_view text, std::size_t code_points) {
    auto& old = *static_cast<String*>(string.object());
    const std::uint64_t size = std::uint64_t{old.size} + text.size();
    heap.check_size(size);
    if (string.is_unique() && size <= old.capacity) {
        old.put(text, code_points);
        return;
    }
    String* longer = make_empty(heap, string.is_unique() ? heap.grown(old.capacity, size, 1) : size);
    longer->put(old.view(), old.code_points);
    longer->put(text, code_points);
    const std::int32_t tag = string.tag();
    string = Value::adopt(longer);
    string.set_tag(tag);
}

} // namespace troupe::vm
