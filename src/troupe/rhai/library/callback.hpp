#pragma once

#include "troupe/rhai/library/registry.hpp"

namespace troupe::rhai::library {

/// A Fn, or the name of a function.
inline constexpr TypeSet callback_types = TypeSet{Type::Fn} | Type::String;

/// A function that is called for each item of a collection. As in Rhai, its arity decides what it is given: after any
/// leading arguments, the item and its index; or the item alone; or neither, with the item as `this`.
class Callback {
public:
    /// What there is to give it.
    enum class Offer : std::uint8_t {
        /// Only the leading arguments.
        Nothing,
        Index,
        Item,
        ItemAndIndex,
        /// The item is `this` whatever the arity, and the index may be a parameter.
        ThisAndIndex,
    };

    Callback(Machine& machine, const Value& function, Offer offer, std::size_t leading = 0);

    /// Calls it with these arguments alone.
    Value operator()(std::span<const Value> arguments, Value* self = nullptr) const {
        if (direct_ != nullptr) return machine_->call(*direct_, bound_, arguments, self);
        return machine_->call(fn_.as<vm::Fn>(), arguments, self);
    }
    /// Calls it on `item`, after up to two leading arguments, which are moved from.
    Value operator()(std::span<Value> leading, Value& item, std::size_t index) const;

    /// Calls it on a slot of `collection`, which is an `Array` or a `Map`. That is copied only if the item is changed.
    template <class Collection>
    Value visit(Value& collection, std::size_t slot, std::span<Value> leading = {}) const {
        const Value& original = slots_of(collection.as<Collection>())[slot];
        Value item = original;
        if (!binds_this_) return (*this)(leading, item, slot);
        const auto store = [&] {
            if (!item.is_identical(original)) slots_of(machine_->edit<Collection>(collection))[slot] = std::move(item);
        };
        Value result;
        try {
            result = (*this)(leading, item, slot);
        } catch (const vm::Fault&) {
            // What was changed through `this` survives a throw.
            store();
            throw;
        }
        store();
        return result;
    }

private:
    template <class Collection>
    static auto slots_of(Collection& collection) {
        if constexpr (Collection::object_type == Type::Map) {
            return collection.values();
        } else {
            return collection.items();
        }
    }

    [[nodiscard]] bool takes(std::size_t arguments) const;
    [[nodiscard]] bool is_native_taking(std::size_t arguments) const;

    Machine* machine_;
    Value fn_;
    /// Its code, unless it is a native; and its bound arguments.
    const vm::Function* direct_ = nullptr;
    std::span<const Value> bound_;
    bool binds_this_ = false;
    bool takes_item_ = false;
    bool takes_index_ = false;
};

/// A predicate's result that is not a Bool counts as false.
[[nodiscard]] inline bool is_true(const Value& result) {
    return result.is(Type::Bool) && result.as_bool();
}

} // namespace troupe::rhai::library
