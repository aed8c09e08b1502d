#include "troupe/backends/rhai/value_hasher.hpp"

#include "troupe/script/hash.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <utility>

namespace troupe::rhai {
namespace {

using script::mix;
using script::word_of;
using vm::Type;
using vm::Value;

/// For a value that holds no other.
std::uint64_t hash_of_leaf(const Value& value) {
    switch (value.type()) {
    case Type::Bool: return value.as_bool() ? 1 : 0;
    case Type::Int: return static_cast<std::uint64_t>(value.as_int());
    case Type::Float: return word_of(value.as_float());
    case Type::Timestamp: return word_of(value.as_timestamp());
    case Type::Char: return value.as_char();
    case Type::Entity: return value.as_entity().id;
    case Type::Vec3: {
        const Vec3 vector = value.as_vec3();
        return mix(mix(word_of(vector.x), word_of(vector.y)), word_of(vector.z));
    }
    case Type::String: return mix(0, vm::text_of(value));
    case Type::Blob: {
        const std::span<const std::uint8_t> bytes = value.as<vm::Blob>().items();
        return mix(0, std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    case Type::Range: {
        const auto& range = value.as<vm::Range>();
        return mix(mix(static_cast<std::uint64_t>(range.start), static_cast<std::uint64_t>(range.end)),
                   range.inclusive ? 1 : 0);
    }
    case Type::Foreign: return mix(0, value.as<vm::Foreign>().data->type_name());
    default: return 0;
    }
}

} // namespace

std::uint64_t ValueHasher::hash(std::span<const Value> variables) {
    std::uint64_t result = hash_items(variables);
    // Hashing a cell's content may find more cells.
    for (std::size_t cell = 0; cell < cell_contents_.size(); ++cell) {
        result = mix(result, hash_items({cell_contents_[cell], 1}));
    }
    cell_contents_.clear();
    if (!shared_.empty()) shared_ = Known{};
    return result;
}

std::uint64_t ValueHasher::hash_items(std::span<const Value> items) {
    open_.push_back({.items = items});
    while (true) {
        Open& top = open_.back();
        if (top.next < top.items.size()) {
            std::size_t slot = top.next++;
            if (!top.order.empty()) {
                slot = top.order[slot];
                top.hash = mix(top.hash, top.container->as<vm::Map>().key(slot).hash());
            }
            enter(top.items[slot]);
            continue;
        }
        const Open done = std::move(top);
        open_.pop_back();
        if (open_.empty()) return done.hash;
        finish(*done.container, done.hash);
    }
}

void ValueHasher::enter(const Value& value) {
    if (!value.is_object()) return absorb(value, hash_of_leaf(value));
    if (!value.is_unique()) {
        const Known& known = known_for(value);
        if (const auto found = known.find(value.object()); found != known.end()) return absorb(value, found->second);
    }
    switch (value.type()) {
    case Type::Array: return open_.push_back({.container = &value, .items = value.as<vm::Array>().items()});
    case Type::Map: {
        const auto& map = value.as<vm::Map>();
        return open_.push_back({.container = &value, .items = map.values(), .order = map.sorted_slots()});
    }
    case Type::Fn: {
        const auto& fn = value.as<vm::Fn>();
        return open_.push_back({.container = &value, .items = {&fn.bound, 1}, .hash = hash_of_leaf(fn.name)});
    }
    case Type::Cell: cell_contents_.push_back(&vm::content_of(value)); return finish(value, cell_contents_.size());
    default: return finish(value, hash_of_leaf(value));
    }
}

void ValueHasher::finish(const Value& value, std::uint64_t hash) {
    if (!value.is_unique()) known_for(value).emplace(value.object(), hash);
    absorb(value, hash);
}

void ValueHasher::absorb(const Value& value, std::uint64_t hash) {
    const std::uint64_t kind =
        (std::uint64_t{static_cast<std::uint32_t>(value.tag())} << 8U) | std::to_underlying(value.type());
    open_.back().hash = mix(mix(open_.back().hash, kind), hash);
}

} // namespace troupe::rhai
