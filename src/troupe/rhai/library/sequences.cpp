// The functions that arrays and BLOBs have in common.

#include "troupe/rhai/library/sequences.hpp"

#include "troupe/rhai/library/slices.hpp"

#include <algorithm>

namespace troupe::rhai::library {
namespace {

/// `Item{}` stands for one that is missing: `()` in an array, and 0 in a BLOB.
template <class Sequence, class Item>
class SequenceFunctions {
public:
    static void add(Registry& registry, Parameter subject, Parameter item) {
        add_item_functions(registry, subject, item);
        add_run_functions(registry, subject, item);
    }

private:
    static std::span<const Item> items_of(const Value& sequence) { return sequence.as<Sequence>().items(); }
    static std::size_t size_of(const Call& call) { return call[0].as<Sequence>().size(); }
    static Sequence& edit(const Call& call) { return call.machine.edit<Sequence>(call[0]); }
    static Extent extent_of(const Call& call) { return slice_of(call).within(size_of(call)); }

    static Item take_item(Value& argument) {
        if constexpr (std::same_as<Item, Value>) {
            return std::move(argument);
        } else {
            return byte_of(argument);
        }
    }

    static Value copy(const Call& call, Extent extent) {
        charge_moving<Sequence>(call.machine, extent.length);
        return Sequence::copy_of(call.machine.heap(), items_of(call[0]).subspan(extent.start, extent.length));
    }

    static void erase(const Call& call, Extent extent) {
        if (extent.length == 0) return;
        if (extent.length == size_of(call) && !call[0].is_unique()) {
            call[0] = copy(call, {});
            return;
        }
        charge_moving<Sequence>(call.machine, size_of(call) - extent.start);
        edit(call).erase(extent.start, extent.length);
    }

    static Value drain(const Call& call, Extent extent) {
        Value drained = copy(call, extent);
        erase(call, extent);
        return drained;
    }

    static Item remove(const Call& call, std::int64_t index) {
        const std::optional<std::size_t> position = position_of(index, size_of(call));
        if (!position) return {};
        Item removed = items_of(call[0])[*position];
        erase(call, {*position, 1});
        return removed;
    }

    static void insert(const Call& call, std::size_t position, std::span<const Item> added) {
        charge_moving<Sequence>(call.machine, size_of(call) - position + added.size());
        edit(call).insert(position, added);
    }

    static void pad(const Call& call) {
        if (std::cmp_less_equal(call[1].as_int(), size_of(call))) return;
        const auto length = static_cast<std::uint64_t>(call[1].as_int());
        call.machine.heap().check_size(length, sizeof(Item));
        charge_moving<Sequence>(call.machine, length - size_of(call));
        edit(call).resize(length, take_item(call[2]));
    }

    static void splice(const Call& call) {
        const Extent extent = extent_of(call);
        const std::span<const Item> added = items_of(last_argument(call));
        call.machine.heap().check_size(size_of(call) - extent.length + added.size(), sizeof(Item));
        erase(call, extent);
        insert(call, extent.start, added);
    }

    static Value retain(const Call& call) {
        const Extent kept = extent_of(call);
        // Asked to keep nothing, Rhai keeps everything.
        if (kept.length == 0) return copy(call, {});
        Value removed = copy(call, {0, kept.start});
        extend<Sequence>(call.machine, removed, items_of(call[0]).subspan(kept.end()));
        call[0] = copy(call, kept);
        return removed;
    }

    static void add_item_functions(Registry& registry, Parameter subject, Parameter item) {
        constexpr Parameter index{"index", Type::Int};
        registry.add("get", {subject, index}, [](const Call& call) {
            const std::optional<std::size_t> position = position_of(call[1].as_int(), size_of(call));
            return position ? items_of(call[0])[*position] : Item{};
        });
        registry.add("set", {subject, index, item}, Effect::Mutates, [](const Call& call) {
            const std::optional<std::size_t> position = position_of(call[1].as_int(), size_of(call));
            if (position) edit(call).items()[*position] = take_item(call[2]);
        });
        registry.add("push", {subject, item}, Role::Appends,
                     [](const Call& call) { edit(call).push(take_item(call[1])); });
        registry.add("insert", {subject, index, item}, Effect::Mutates, [](const Call& call) {
            const Item added = take_item(call[2]);
            insert(call, clamp_position(call[1].as_int(), size_of(call)), {&added, 1});
        });
        registry.add("pop", {subject}, Role::RemovesLast, [](const Call& call) { return remove(call, -1); });
        registry.add("shift", {subject}, Role::RemovesFirst, [](const Call& call) { return remove(call, 0); });
        registry.add("remove", {subject, index}, Role::RemovesAt,
                     [](const Call& call) { return remove(call, call[1].as_int()); });
    }

    static void add_run_functions(Registry& registry, Parameter subject, Parameter item) {
        constexpr Parameter length{"length", Type::Int};
        registry.add("len", {subject}, Role::Size, [](const Call& call) { return size_of(call); });
        registry.add("is_empty", {subject}, Role::IsEmpty, [](const Call& call) { return size_of(call) == 0; });
        registry.add("extract", {subject, open_slice}, [](const Call& call) { return copy(call, extent_of(call)); });

        registry.add("pad", {subject, length, item}, Role::Appends, [](const Call& call) { pad(call); });
        registry.add("clear", {subject}, Effect::Mutates, [](const Call& call) { erase(call, {0, size_of(call)}); });
        registry.add("truncate", {subject, length}, Effect::Mutates, [](const Call& call) {
            const std::size_t kept = clamp_count(call[1].as_int(), size_of(call));
            erase(call, {kept, size_of(call) - kept});
        });
        registry.add("chop", {subject, length}, Effect::Mutates, [](const Call& call) {
            erase(call, {0, size_of(call) - clamp_count(call[1].as_int(), size_of(call))});
        });
        registry.add("reverse", {subject}, Effect::Mutates, [](const Call& call) {
            charge_moving<Sequence>(call.machine, size_of(call));
            std::ranges::reverse(edit(call).items());
        });
        registry.add("splice", {subject, slice, {"replacement", subject.types}}, Effect::Mutates,
                     [](const Call& call) { splice(call); });
        const auto drain_extent = [](const Call& call) { return drain(call, extent_of(call)); };
        registry.add("split", {subject, {"start", Type::Int}}, Effect::Mutates, drain_extent);
        registry.add("drain", {subject, slice}, Effect::Mutates, drain_extent);
        registry.add("retain", {subject, slice}, Effect::Mutates, [](const Call& call) { return retain(call); });
    }
};

} // namespace

void add_sequences(Registry& registry) {
    constexpr Parameter blob{"blob", Type::Blob};
    SequenceFunctions<Blob, std::uint8_t>::add(registry, blob, {"byte", Type::Int});
    registry.add("append", {blob, {"more", blob_parts}}, Effect::Mutates,
                 [](const Call& call) { append_to_blob(call.machine, call[0], call[1]); });

    constexpr Parameter array{"array", Type::Array};
    SequenceFunctions<Array, Value>::add(registry, array, {"item"});
    registry.add("append", {array, {"more", Type::Array}}, Role::Appends,
                 [](const Call& call) { extend<Array>(call.machine, call[0], call[1].as<Array>().items()); });
}

} // namespace troupe::rhai::library
