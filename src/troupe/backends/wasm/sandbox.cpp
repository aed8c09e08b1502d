#include "troupe/backends/wasm/sandbox.hpp"

#include "troupe/backends/wasm/sandbox_limits.hpp"
#include "troupe/graph_wasm/abi.hpp"

#include <algorithm>
#include <ranges>

namespace troupe::wasm {

namespace interp = wabt::interp;

Sandbox::Sandbox(const GuardedModule& module)
    : module_(module), code_(interp::Module::New(store_, module.description)) {
    for (std::size_t index = 0; index < module.imports.size(); ++index) {
        const auto callback = [this, import = module.imports[index]](interp::Thread& /*thread*/,
                                                                     const Values& arguments, Values& results,
                                                                     interp::Trap::Ptr* trap) {
            const wabt::Result result = enter_host(import, arguments, results);
            if (wabt::Failed(result)) *trap = interp::Trap::New(store_, "an import was called outside `run`");
            return result;
        };
        const auto* type = wabt::cast<interp::FuncType>(code_->import_types()[index].type.get());
        host_functions_.push_back(interp::HostFunc::New(store_, *type, callback));
    }
}

std::expected<void, Trap> Sandbox::reset() {
    // Memory cannot shrink, and a dropped segment cannot be brought back.
    if (!thread_ || module_.changes_segments || memory().size() != first_memory_size_) return instantiate();
    const std::span<std::uint8_t> bytes = memory();
    std::fill(std::copy(first_memory_.begin(), first_memory_.end(), bytes.data()), bytes.data() + bytes.size(), 0);
    for (const auto& [global, value] : first_globals_) global->UnsafeSet(value);
    return {};
}

std::expected<void, Trap> Sandbox::instantiate() {
    thread_.reset();
    instance_.reset();
    run_.reset();
    memory_.reset();
    node_.reset();
    fuel_.reset();
    store_.Collect();

    interp::RefVec imports;
    for (const interp::HostFunc::Ptr& function : host_functions_) imports.push_back(function.ref());
    interp::Trap::Ptr trap;
    instance_ = interp::Instance::Instantiate(store_, code_.ref(), imports, &trap);
    if (!instance_) return std::unexpected{Trap{.message = quotable(trap->message(), 200)}};
    run_ = store_.UnsafeGet<interp::Func>(instance_->funcs()[module_.run]);
    memory_ = store_.UnsafeGet<interp::Memory>(instance_->memories().front());
    node_ = store_.UnsafeGet<interp::Global>(instance_->globals()[module_.node]);
    fuel_ = store_.UnsafeGet<interp::Global>(instance_->globals()[module_.fuel]);
    thread_.emplace(store_);

    if (module_.start) {
        arguments_.clear();
        const auto start = store_.UnsafeGet<interp::Func>(instance_->funcs()[*module_.start]);
        if (std::expected<void, Trap> started = invoke(*start, start_function_fuel); !started) return started;
    }
    take_snapshot();
    return {};
}

void Sandbox::take_snapshot() {
    std::span<const std::uint8_t> bytes = memory();
    first_memory_size_ = bytes.size();
    while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
    first_memory_.assign(bytes.begin(), bytes.end());

    first_globals_.clear();
    for (const interp::Ref reference : instance_->globals() | std::views::take(module_.fuel)) {
        interp::Global* global = store_.UnsafeGet<interp::Global>(reference).get();
        if (global->type().mut == interp::Mutability::Var) first_globals_.emplace_back(global, global->Get());
    }
}

std::expected<std::int32_t, Trap> Sandbox::run(std::int32_t entry, std::int32_t max_ops, Imports& imports) {
    arguments_ = {interp::Value::Make(entry), interp::Value::Make(max_ops)};
    imports_ = &imports;
    const std::expected<void, Trap> ended = invoke(*run_, base_fuel + max_ops * fuel_per_operation);
    imports_ = nullptr;
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    return ended.transform([this] { return results_.front().Get<std::int32_t>(); });
}

std::expected<void, Trap> Sandbox::invoke(interp::Func& function, std::int64_t fuel) {
    fuel_->UnsafeSet(interp::Value::Make(fuel));
    interp::Trap::Ptr trap;
    if (wabt::Succeeded(function.Call(*thread_, arguments_, results_, &trap))) return {};
    thread_.reset();
    Trap result{.message = quotable(trap->message(), 200)};
    if (result.message == "call stack exhausted") result.cause = Trap::Cause::CallDepth;
    if (fuel_->UnsafeGet<std::int64_t>() < 0) result.cause = Trap::Cause::Fuel;
    return std::unexpected{std::move(result)};
}

void Sandbox::take_fuel(std::int64_t amount) {
    fuel_->UnsafeSet(interp::Value::Make(fuel_->UnsafeGet<std::int64_t>() - amount));
}

wabt::Result Sandbox::enter_host(Import import, const Values& arguments, Values& results) {
    if (imports_ == nullptr) return wabt::Result::Error;
    take_fuel(import_fuel);
    const auto word = [&](std::size_t index) { return arguments[index].Get<std::uint32_t>(); };
    // wabt is built without exceptions, so none may pass through its frames.
    try {
        switch (import) {
        case Import::Call: results[0].Set(imports_->call(word(0), word(1), word(2), word(3))); break;
        case Import::Join: results[0].Set(imports_->join(word(0), word(1), word(2))); break;
        case Import::Random: results[0].Set(imports_->random()); break;
        case Import::Delay:
            results[0].Set(imports_->delay(arguments[0].Get<std::int32_t>(), arguments[1].Get<double>()));
            break;
        }
    } catch (...) {
        thrown_ = std::current_exception();
        return wabt::Result::Error;
    }
    return wabt::Result::Ok;
}

} // namespace troupe::wasm
