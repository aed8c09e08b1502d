#include "troupe/vm/literals.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/record.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/vm/string.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace troupe::vm {
namespace {

/// The size of the source already bounds its literals.
constexpr Limits no_limits{.value_bytes = std::numeric_limits<std::uint64_t>::max(),
                           .heap_bytes = std::numeric_limits<std::uint64_t>::max()};

auto keys_in(const Value& constant) {
    return std::views::iota(0UZ, constant.is(Type::Map) ? constant.as<Map>().size() : 0) |
           std::views::transform([&constant](std::size_t slot) { return &constant.as<Map>().key(slot); });
}

} // namespace

std::size_t Literals::Likeness::operator()(const Value& constant) const {
    std::uint64_t hash = std::to_underlying(constant.type());
    const auto add = [&](std::uint64_t part) { hash = (std::rotl(hash, 23) ^ part) * 0x9E37'79B9'7F4A'7C15U; };
    for (const Value& part : parts_in(constant)) add(part.is(Type::Unit) ? 0 : part.as_int());
    for (const String* key : keys_in(constant)) add(key->hash());
    if (constant.is(Type::Range)) {
        add(constant.as<Range>().start);
        add(constant.as<Range>().end);
    }
    return static_cast<std::size_t>(hash);
}

bool Literals::Likeness::operator()(const Value& left, const Value& right) const {
    if (left.type() != right.type()) return false;
    if (left.is(Type::Blob)) return std::ranges::equal(left.as<Blob>().items(), right.as<Blob>().items());
    if (left.is(Type::Range)) {
        const auto bounds = [](const Range& range) { return std::tie(range.start, range.end, range.inclusive); };
        return bounds(left.as<Range>()) == bounds(right.as<Range>());
    }
    return std::ranges::equal(parts_in(left), parts_in(right), &Value::is_identical) &&
           std::ranges::equal(keys_in(left), keys_in(right));
}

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

Value Literals::seal_or_reuse(Value fresh) {
    if (heap_ != &own_heap_) return fresh;
    if (reuses_) {
        if (const auto known = reusable_.find(fresh); known != reusable_.end()) return *known;
    }
    if (fresh.is(Type::Map) && fresh.as<Map>().shape_ != nullptr) share_shape(fresh.edit<Map>(own_heap_));
    Value sealed = seal(std::move(fresh));
    if (reuses_) {
        reusable_.insert(sealed);
    } else {
        unindexed_.push_back(sealed);
    }
    return sealed;
}

void Literals::share_shape(Map& map) {
    const std::span keys{map.shape_->keys(), map.size()};
    const auto [known, is_new] = shapes_.try_emplace({keys.begin(), keys.end()}, map.shape_);
    if (is_new) {
        map.shape_->references = 0;
    } else {
        const Value released = Value::adopt(std::exchange(map.shape_, known->second));
    }
}

void Literals::freeze_shape(const Map& map) const {
    constexpr std::size_t most_late_shapes = 256;
    if (map.size() == 0 || map.size() > most_record_parts || map.shape_->references == 0) return;
    std::vector<const String*> keys{map.shape_->keys(), map.shape_->keys() + map.size()};
    if (!std::ranges::all_of(keys, [&](const String* key) { return is_interned(Value::share(key)); })) return;

    const std::scoped_lock lock{late_.mutex};
    auto known = late_.shapes.find(keys);
    if (known == late_.shapes.end()) {
        if (late_.shapes.size() == most_late_shapes) return;
        Value model = Map::make(late_.heap);
        for (const String* key : keys) model.edit<Map>(late_.heap).at(*key) = {};
        model.as<Map>().shape_->references = 0;
        known = late_.shapes.emplace(std::move(keys), model.as<Map>().shape_).first;
    }
    // No holder of the map can tell.
    const Value released = Value::adopt(std::exchange(const_cast<Map&>(map).shape_, known->second));
}

void Literals::begin_reuse() {
    reuses_ = true;
    for (const Value& constant : std::exchange(unindexed_, {})) reusable_.insert(constant);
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
    case Type::Blob: copy = seal_or_reuse(Blob::copy_of(*heap_, value.as<Blob>().items())); break;
    case Type::Range: {
        const auto& range = value.as<Range>();
        copy = seal_or_reuse(make_range(*heap_, range.start, range.end, range.inclusive));
        break;
    }
    case Type::Array: {
        copy = Array::make(*heap_, value.as<Array>().size());
        for (const Value& item : value.as<Array>().items()) {
            std::optional<Value> frozen = freeze(item);
            if (!frozen) return std::nullopt;
            copy.edit<Array>(*heap_).push(std::move(*frozen));
        }
        copy = seal_or_reuse(std::move(copy));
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
        copy = seal_or_reuse(std::move(copy));
        break;
    }
    default: return std::nullopt;
    }
    copy.set_tag(value.tag());
    return copy;
}

const Value& empty_array() {
    struct Pool {
        Pool() {
            Allowance allowance{no_limits};
            Heap scratch{allowance};
            array = *literals.freeze(Array::make(scratch));
        }

        Literals literals;
        Value array;
    };
    static const Pool pool;
    return pool.array;
}

} // namespace troupe::vm
