#include "troupe/rhai/engine.hpp"

#include "troupe/base/text.hpp"
#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/rhai/engine_files.hpp"
#include "troupe/rhai/engine_realm.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <format>
#include <limits>
#include <thread>

namespace troupe::rhai {
namespace binding {
namespace {

using vm::Type;

constexpr double operations_per_second_asleep = 1e6;

void write_line(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fputc('\n', stdout);
}

std::unexpected<Diagnostics> failure(std::string code, std::string message, std::string file, std::string hint = {}) {
    return std::unexpected{Diagnostics{{.phase = Phase::Runtime,
                                        .code = std::move(code),
                                        .message = std::move(message),
                                        .file = std::move(file),
                                        .hint = std::move(hint)}}};
}

vm::TypeSet types_of(Kind kind) {
    switch (kind) {
    case Kind::Bool: return Type::Bool;
    case Kind::Int: return Type::Int;
    case Kind::Float: return Type::Float;
    case Kind::Char: return Type::Char;
    case Kind::String: return Type::String;
    case Kind::Blob: return Type::Blob;
    case Kind::Array: return Type::Array;
    case Kind::Map: return Type::Map;
    case Kind::Object: return Type::Foreign;
    case Kind::Any: break;
    }
    return vm::TypeSet::any();
}

Diagnostics errors_of(const vm::Fault& fault, const vm::Program& program) {
    Diagnostics errors{vm::describe(fault)};
    const vm::Fault::Place* own = place_in_main_file(fault, program);
    if (own != nullptr && own != &fault.trace.front()) {
        errors.push_back(own->function->source->error(own->span, Phase::Runtime, fault.code,
                                                      std::format("this led to the error in {}", errors.front().file)));
    }
    return errors;
}

} // namespace

/// What an engine shares with its scripts.
class Core final : private vm::Host {
public:
    explicit Core(EngineOptions chosen) : options(std::move(chosen)), machine_(options.limits) {
        if (!options.on_print) options.on_print = write_line;
        if (!options.on_debug) options.on_debug = write_line;
        add_standard_library(natives);
    }

    void add(std::string name, Function function) {
        vm::Native native{.name = std::move(name), .run = run_native, .mutates = function.mutates};
        const vm::Overloads* earlier = natives.find(native.name, function.parameters.size());
        for (const Parameter& parameter : function.parameters) {
            native.parameters.push_back(declare(parameter, native.parameters.size(), earlier));
        }
        native.data = std::make_shared<const Function>(std::move(function));
        natives.add(std::move(native));
    }

    [[nodiscard]] bool is_running() const { return running_ != nullptr; }

    std::expected<Dynamic, Diagnostics> run(Realm& realm, const vm::Function& function,
                                            std::span<const vm::Value> arguments) {
        running_ = &realm;
        realm.machine = &machine_;
        const std::expected<vm::Value, vm::Fault> result =
            machine_.run(function, arguments, {.heap = &realm.heap, .host = this, .globals = realm.globals.data()});
        realm.machine = nullptr;
        running_ = nullptr;
        if (result) return hold(realm, *result);
        if (result.error().kind == vm::Fault::Kind::Exit) return hold(realm, result.error().value);
        return std::unexpected{errors_of(result.error(), *function.program)};
    }

    EngineOptions options;
    vm::Natives natives;
    std::shared_ptr<TypeNames> type_names = std::make_shared<TypeNames>();

private:
    static vm::Value run_native(const vm::Call& call) {
        Realm* realm = static_cast<Core&>(call.machine.host()).running_;
        const auto& function = *static_cast<const Function*>(call.native.data.get());
        vm::Value result;
        run_host_code([&] { function.invoke({realm, call.first, call.rest, {*realm, result}}); });
        return result;
    }

    [[nodiscard]] vm::Parameter declare(const Parameter& parameter, std::size_t index,
                                        const vm::Overloads* earlier) const {
        vm::Parameter result{.name = std::format("#{}", index + 1), .types = types_of(parameter.kind)};
        if (parameter.is_optional) result.types = result.types | Type::Unit;
        if (parameter.kind == Kind::Object) {
            result.foreign = parameter.type;
            result.foreign_name = *type_names->of(*parameter.type);
        }
        // An integer serves as a float, unless that would hide an overload which is meant for integers.
        const auto is_for_integers = [&](const vm::Native* other) {
            const vm::TypeSet types = other->parameters[index].types;
            return other->run == run_native && types.has(Type::Int) && !types.has(Type::Float);
        };
        const bool has_rival = earlier != nullptr && std::ranges::any_of(earlier->all(), is_for_integers);
        if (parameter.kind == Kind::Float && !has_rival) result.types = result.types | Type::Int;
        return result;
    }

    void print(std::string_view text) override {
        run_host_code([&] { options.on_print(text); });
    }
    void debug(std::string_view text) override {
        run_host_code([&] { options.on_debug(text); });
    }
    [[nodiscard]] double now() override {
        return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
    }
    /// It is charged for, so that a limit on operations is a limit on time too.
    void sleep(double seconds) override {
        constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
        const double cost = seconds * operations_per_second_asleep;
        machine_.charge(1);
        machine_.charge(cost < static_cast<double>(most) ? static_cast<std::uint64_t>(cost) : most);
        const std::chrono::duration<double> nap{0.05};
        for (std::chrono::duration<double> left{seconds}; left.count() > 0; left -= nap) {
            std::this_thread::sleep_for(std::min(left, nap));
            poll();
        }
    }
    void poll() override {
        if (!options.should_stop || !options.should_stop()) return;
        throw vm::Fault{.kind = vm::Fault::Kind::Limit, .code = "Interrupted", .message = "the script was interrupted"};
    }

    vm::Machine machine_;
    Realm* running_ = nullptr;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace binding

struct CompiledScript::State {
    std::shared_ptr<binding::Core> core;
    std::shared_ptr<binding::Realm> realm;
    CompileOptions options;
    bool has_run = false;

    static std::expected<CompiledScript, Diagnostics> make(const std::shared_ptr<binding::Core>& core,
                                                           std::shared_ptr<const SourceFile> source,
                                                           ModuleResolver resolver, bool keeps_variables) {
        const Limits& limits = core->options.limits;
        const Mode mode = keeps_variables ? Mode::Entity : Mode::Plain;
        auto state = std::make_shared<State>(core, std::make_shared<binding::Realm>(limits, core->type_names),
                                             CompileOptions{mode, limits, std::move(resolver)});
        return state->add(std::move(source)).transform([&] { return CompiledScript{state}; });
    }

    [[nodiscard]] const vm::Program& latest() const { return *realm->programs.back(); }
    [[nodiscard]] const std::string& name() const { return latest().main->source->name(); }

    std::expected<void, Diagnostics> add(std::shared_ptr<const SourceFile> source) {
        return compile(std::move(source), core->natives, options).transform([&](std::unique_ptr<vm::Program> program) {
            options.previous = realm->programs.emplace_back(std::move(program)).get();
            realm->globals.resize(latest().globals.size());
        });
    }

    [[nodiscard]] std::expected<void, Diagnostics> check_idle() const {
        if (!core->is_running()) return {};
        return binding::failure("EngineBusy", "the engine is already running a script", name());
    }

    std::expected<Dynamic, Diagnostics> run_top_level() {
        return check_idle().and_then([&] {
            has_run = true;
            return core->run(*realm, *realm->programs.front()->main, {});
        });
    }

    std::expected<void, Diagnostics> prepare() {
        return has_run ? check_idle() : run_top_level().transform([](const Dynamic&) {});
    }
};

// Each of these holds the state itself, since a registered function might destroy the script that called it.

std::expected<Dynamic, Diagnostics> CompiledScript::run_top_level() {
    return std::shared_ptr{state_}->run_top_level();
}

std::expected<Dynamic, Diagnostics> CompiledScript::call_function(std::string_view name, std::size_t arity,
                                                                  FunctionRef<void(binding::Writer)> write_arguments) {
    const std::shared_ptr<State> state = state_;
    if (auto ready = state->prepare(); !ready) return std::unexpected{std::move(ready.error())};
    const vm::Namespace& functions = *state->latest().main->names;
    const vm::Function* function = functions.find(name, arity);
    if (function == nullptr) {
        std::vector<std::string_view> names;
        for (const auto& entry : functions.all()) names.push_back(entry.first);
        return binding::failure(
            "FunctionNotFound",
            std::format("the script has no function `{}` with {} parameter{}", name, arity, arity == 1 ? "" : "s"),
            state->name(), functions.all().contains(name) ? "" : did_you_mean(name, names));
    }
    vm::Value arguments;
    const auto write = [&] {
        const binding::Writer list{*state->realm, arguments};
        list.start_array(arity);
        write_arguments(list);
    };
    return binding::guarded(write).and_then(
        [&] { return state->core->run(*state->realm, *function, arguments.as<vm::Array>().items()); });
}

std::expected<Dynamic, Diagnostics> CompiledScript::carry_on(std::string_view source) {
    const std::shared_ptr<State> state = state_;
    return state->prepare()
        .and_then([&] { return state->add(std::make_shared<const SourceFile>(state->name(), std::string{source})); })
        .and_then([&] { return state->core->run(*state->realm, *state->latest().main, {}); });
}

std::expected<Dynamic, Diagnostics> CompiledScript::find_variable(std::string_view name) {
    const std::shared_ptr<State> state = state_;
    if (auto ready = state->prepare(); !ready) return std::unexpected{std::move(ready.error())};
    const std::vector<vm::Global>& globals = state->latest().globals;
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < globals.size(); ++index) {
        if (globals[index].hidden) continue;
        if (names.emplace_back(globals[index].name) != name) continue;
        const vm::Value& value = state->realm->globals[index];
        return binding::hold(*state->realm, value.is(vm::Type::Cell) ? vm::content_of(value) : value);
    }
    return binding::failure("VariableNotFound", std::format("the script has no top-level variable `{}`", name),
                            state->name(), did_you_mean(name, names));
}

Engine::Engine(EngineOptions options) : core_(std::make_shared<binding::Core>(std::move(options))) {}

std::expected<CompiledScript, Diagnostics> Engine::compile(std::string_view source, std::string_view name) {
    return load(source, name, true);
}

std::expected<CompiledScript, Diagnostics> Engine::compile_file(const std::filesystem::path& file) {
    return load(file, true);
}

Engine& Engine::add(Role role, std::string_view name, binding::Function function) {
    std::string prefix;
    switch (role) {
    case Role::Function: break;
    case Role::Getter: prefix = "get$"; break;
    case Role::Setter: prefix = "set$"; break;
    case Role::IndexGetter: prefix = "index$get"; break;
    case Role::IndexSetter: prefix = "index$set"; break;
    }
    core_->add(prefix.append(name), std::move(function));
    return *this;
}

Engine& Engine::name_type(const std::type_info& type, std::string name) {
    core_->type_names->set(type, std::move(name));
    return *this;
}

std::expected<CompiledScript, Diagnostics> Engine::load(std::string_view source, std::string_view name,
                                                        bool keeps_variables) {
    const EngineOptions& options = core_->options;
    return CompiledScript::State::make(
        core_, std::make_shared<const SourceFile>(std::string{name}, std::string{source}),
        options.import_root.empty() ? nullptr : folder_resolver(options.import_root, {}, options.limits),
        keeps_variables);
}

std::expected<CompiledScript, Diagnostics> Engine::load(const std::filesystem::path& file, bool keeps_variables) {
    const EngineOptions& options = core_->options;
    return read_script(file, options.limits).and_then([&](std::shared_ptr<const SourceFile> source) {
        const std::filesystem::path root = options.import_root.empty() ? file.parent_path() : options.import_root;
        return CompiledScript::State::make(core_, std::move(source), folder_resolver(root, file, options.limits),
                                           keeps_variables);
    });
}

} // namespace troupe::rhai
