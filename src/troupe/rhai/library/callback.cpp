#include "troupe/rhai/library/callback.hpp"

#include "troupe/vm/program.hpp"

#include <array>

namespace troupe::rhai::library {
namespace {

Value as_fn(Machine& machine, const Value& function) {
    if (function.is(Type::Fn)) return function;
    return vm::make_fn(machine.heap(), function, nullptr, machine.place().function->names);
}

} // namespace

Callback::Callback(Machine& machine, const Value& function, Offer offer, std::size_t leading)
    : machine_(&machine), fn_(as_fn(machine, function)) {
    const bool offers_item = offer == Offer::Item || offer == Offer::ItemAndIndex;
    const bool offers_this = offers_item || offer == Offer::ThisAndIndex;
    const bool offers_index = offer != Offer::Item && offer != Offer::Nothing;
    if (takes(leading)) {
        binds_this_ = offers_this;
    } else if (offers_item && takes(leading + 1)) {
        takes_item_ = true;
    } else if (offers_index && takes(leading + (offers_item ? 2 : 1))) {
        binds_this_ = offer == Offer::ThisAndIndex;
        takes_item_ = offers_item;
        takes_index_ = true;
    } else {
        // A native gets `this` as its first argument. If there is none either, the call reports it.
        const std::size_t arguments = leading + (offers_this ? 1 : 0);
        takes_index_ = offers_index && !is_native_taking(arguments) && is_native_taking(arguments + 1);
        binds_this_ = offers_this && (!offers_item || takes_index_ || is_native_taking(arguments));
        takes_item_ = offers_item && !binds_this_;
    }
    const auto& fn = fn_.as<vm::Fn>();
    direct_ = Machine::resolve(fn, leading + (takes_item_ ? 1 : 0) + (takes_index_ ? 1 : 0));
    bound_ = fn.bound_arguments();
}

bool Callback::takes(std::size_t arguments) const {
    return Machine::resolve(fn_.as<vm::Fn>(), arguments) != nullptr;
}

bool Callback::is_native_taking(std::size_t arguments) const {
    const auto& fn = fn_.as<vm::Fn>();
    const vm::Natives& natives = machine_->place().function->program->natives();
    return natives.find(vm::text_of(fn.name), fn.bound_arguments().size() + arguments) != nullptr;
}

Value Callback::operator()(std::span<Value> leading, Value& item, std::size_t index) const {
    std::array<Value, 3> arguments;
    Value* const self = binds_this_ ? &item : nullptr;
    std::size_t count = 0;
    for (Value& argument : leading) arguments[count++] = std::move(argument);
    if (takes_item_) arguments[count++] = std::move(item);
    if (takes_index_) arguments[count++] = to_value(index);
    return (*this)(std::span{arguments}.first(count), self);
}

} // namespace troupe::rhai::library
