#include "troupe/vm/literals.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/vm/string.hpp"

#include <limits>

namespace troupe::vm {
namespace {

/// The size of the source already bounds its literals.
constexpr Limits no_limits{.value_bytes = std::numeric_limits<std::uint64_t>::max(),
                           .heap_bytes = std::numeric_limits<std::uint64_t>::max()};

} // namespace

Literals::Literals() : allowance_(no_limits), own_heap_(allowance_), heap_(&own_heap_) {}

Literals::Literals(Heap& instance_heap) : allowance_(no_limits), own_heap_(allowance_), heap_(&instance_heap) {}

Value Literals::seal(Value fresh) const {
    if (heap_ != &own_heap_) return fresh;
    Object* object = fresh.object();
    // The extra reference carries it past the death of `fresh`.
    ++object->references;
    fresh = {};
    object->references = 0;
    return Value::adopt(object);
}

Value Literals::string(std::string_view text) {
    if (const auto known = strings_.find(text); known != strings_.end()) return known->second;
    Value string = seal(make_string(*heap_, text));
    string.as<String>().known_hash = String::hash_of(text);
    strings_.emplace(text_of(string), string);
    return string;
}

std::optional<Value> Literals::freeze(const Value& value) {
    if (!value.is_counted() || value.object()->heap == heap_) return value;
    Value copy;
    switch (value.type()) {
    case Type::String: copy = string(text_of(value)); break;
    case Type::Blob: copy = seal(Blob::copy_of(*heap_, value.as<Blob>().items())); break;
    case Type::Range: {
        const auto& range = value.as<Range>();
        copy = seal(make_range(*heap_, range.start, range.end, range.inclusive));
        break;
    }
    case Type::Array: {
        copy = Array::make(*heap_, value.as<Array>().size());
        for (const Value& item : value.as<Array>().items()) {
            std::optional<Value> frozen = freeze(item);
            if (!frozen) return std::nullopt;
            copy.edit<Array>(*heap_).push(std::move(*frozen));
        }
        copy = seal(std::move(copy));
        break;
    }
    case Type::Map: {
        const auto& source = value.as<Map>();
        copy = Map::make(*heap_);
        auto& map = copy.edit<Map>(*heap_);
        for (std::size_t slot = 0; slot < source.size(); ++slot) {
            std::optional<Value> frozen = freeze(source.values()[slot]);
            if (!frozen) return std::nullopt;
            map.at(string(source.key(slot).view()).as<String>()) = std::move(*frozen);
        }
        if (heap_ == &own_heap_ && map.shape_ != nullptr) map.shape_->references = 0;
        copy = seal(std::move(copy));
        break;
    }
    default: return std::nullopt;
    }
    copy.set_tag(value.tag());
    return copy;
}

} // namespace troupe::vm
