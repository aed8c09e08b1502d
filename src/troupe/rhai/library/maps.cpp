#include "troupe/rhai/library/maps.hpp"

#include "troupe/rhai/library/callback.hpp"

#include <bit>

namespace troupe::rhai::library {
namespace {

const Map& map_of(const Call& call) {
    return call[0].as<Map>();
}

/// Finding a key hashes and compares it.
const String& charged(Machine& machine, String&& key) = delete;
const String& charged(Machine& machine, const String& key) {
    machine.charge_bytes(key.size);
    return key;
}

const String& key_of(const Call& call) {
    return charged(call.machine, call[1].as<String>());
}

Value list(const Call& call, Value (*part)(const Map&, std::size_t)) {
    const Map& map = map_of(call);
    Value result = Array::make(call.machine.heap(), map.size());
    auto& parts = call.machine.edit<Array>(result);
    for (const std::uint32_t slot : slots_in_order(call.machine, map)) parts.push(part(map, slot));
    return result;
}

/// The entries for which the callback's answer is `wanted`.
Value entries_where(const Call& call, bool wanted) {
    const Callback callback{call.machine, call[1], Callback::Offer::Item, 1};
    Value result = Map::make(call.machine.heap());
    for (const std::uint32_t slot : slots_in_order(call.machine, map_of(call))) {
        Value key = Value::share(&map_of(call).key(slot));
        if (is_true(callback.visit<Map>(call[0], slot, {&key, 1})) != wanted) continue;
        call.machine.edit<Map>(result).at(map_of(call).key(slot)) = map_of(call).values()[slot];
    }
    return result;
}

Value remove_entries_where(const Call& call, bool leaves) {
    Value result = entries_where(call, leaves);
    const auto& removed = result.as<Map>();
    for (std::size_t slot = 0; slot < removed.size(); ++slot) call.machine.edit<Map>(call[0]).erase(removed.key(slot));
    return result;
}

} // namespace

std::vector<std::uint32_t> slots_in_order(Machine& machine, const Map& map) {
    std::uint64_t key_bytes = 0;
    for (std::size_t slot = 0; slot < map.size(); ++slot) key_bytes += map.key(slot).size;
    const std::uint64_t rounds = std::bit_width(map.size());
    machine.charge_items(map.size() * rounds);
    machine.charge_bytes(key_bytes * rounds);
    return map.sorted_slots();
}

void merge_maps(Machine& machine, Value& target, const Map& source, OnClash on_clash) {
    machine.charge_items(source.size());
    for (std::size_t slot = 0; slot < source.size(); ++slot) {
        const String& key = charged(machine, source.key(slot));
        if (on_clash == OnClash::Replace || target.as<Map>().find(key) == nullptr) {
            machine.edit<Map>(target).at(key) = source.values()[slot];
        }
    }
}

void add_maps(Registry& registry) {
    constexpr Parameter map{"map", Type::Map};
    constexpr Parameter key{"key", Type::String};
    constexpr Parameter other{"other", Type::Map};
    constexpr Parameter fn{"function", Type::Fn};

    registry.add("len", {map}, Role::Size, [](const Call& call) { return map_of(call).size(); });
    registry.add("is_empty", {map}, Role::IsEmpty, [](const Call& call) { return map_of(call).size() == 0; });
    registry.add("contains", {map, key}, Role::Contains,
                 [](const Call& call) { return map_of(call).find(key_of(call)) != nullptr; });
    registry.add("get", {map, key}, [](const Call& call) {
        const Value* found = map_of(call).find(key_of(call));
        return found != nullptr ? *found : Value{};
    });
    registry.add("keys", {map}, Role::Keys, [](const Call& call) {
        return list(call, [](const Map& entries, std::size_t slot) { return Value::share(&entries.key(slot)); });
    });
    registry.add("values", {map}, Role::Values, [](const Call& call) {
        return list(call, [](const Map& entries, std::size_t slot) { return entries.values()[slot]; });
    });

    registry.add("set", {map, key, {"value"}}, Effect::Mutates,
                 [](const Call& call) { call.machine.edit<Map>(call[0]).at(key_of(call)) = std::move(call[2]); });
    registry.add("remove", {map, key}, Effect::Mutates,
                 [](const Call& call) { return call.machine.edit<Map>(call[0]).erase(key_of(call)); });
    registry.add("clear", {map}, Effect::Mutates, [](const Call& call) { call[0] = Map::make(call.machine.heap()); });
    registry.add("mixin", {map, other}, Effect::Mutates,
                 [](const Call& call) { merge_maps(call.machine, call[0], call[1].as<Map>(), OnClash::Replace); });
    registry.add("fill_with", {map, other}, Effect::Mutates,
                 [](const Call& call) { merge_maps(call.machine, call[0], call[1].as<Map>(), OnClash::Keep); });

    constexpr Effect effect = Effect::CallsBackAndMutates;
    registry.add("filter", {map, fn}, effect, [](const Call& call) { return entries_where(call, true); });
    registry.add("drain", {map, fn}, effect, [](const Call& call) { return remove_entries_where(call, true); });
    registry.add("retain", {map, fn}, effect, [](const Call& call) { return remove_entries_where(call, false); });
}

} // namespace troupe::rhai::library
