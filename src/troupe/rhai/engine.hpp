#pragma once

// Rhai with no world. These types pass between C++ and a script:
//
//     bool, any integer, any float, char32_t     bool, i64, f64, char
//     std::string, std::string_view              string
//     std::vector<T>, std::vector<std::byte>     array, blob
//     a map from std::string to T                map
//     std::optional<T>                           T, or ()
//     Dynamic                                    any value
//     any other type that can be copied          an object; see `Engine::register_type`
//
// An integer serves as a float, and one that does not fit is an error. Bytes that are not UTF-8 become U+FFFD.
// An engine, its scripts and their values may be destroyed in any order. Use them from one thread at a time.

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/rhai/engine_binding.hpp"

#include <expected>
#include <filesystem>
#include <memory>

namespace troupe::rhai {

namespace binding {
class Core;
struct Held;
} // namespace binding

/// Any value of a script. It never changes, copies are cheap, and it keeps the memory of its script alive.
class Dynamic {
public:
    /// `()`.
    Dynamic() = default;
    /// A bool, number, character or string.
    template <class T>
        requires(std::convertible_to<const T&, std::string_view> ||
                 (std::is_arithmetic_v<T> && (std::is_signed_v<T> || sizeof(T) < sizeof(std::int64_t))))
    Dynamic(const T& value) : Dynamic(from(value).value_or(Dynamic{})) {}
    /// Any type that passes. Fails if it holds an integer that does not fit, or a script's function.
    template <class T>
    [[nodiscard]] static std::expected<Dynamic, Diagnostics> from(const T& value) {
        return make([&](binding::Writer to) { binding::write(to, value); });
    }

    /// Fails with `TypeMismatch` or `Overflow`. A `std::string_view` lasts as long as this value.
    template <class T>
    [[nodiscard]] std::expected<T, Diagnostics> as() const {
        std::optional<T> result;
        return read([&](binding::Reader value) { result.emplace(binding::read<T>(value)); }).transform([&] {
            return std::move(*result);
        });
    }

    [[nodiscard]] bool is_unit() const;
    /// What `type_of` gives.
    [[nodiscard]] std::string type_name() const;
    /// What `print` and `debug` show, except that an object is shown by the name of its type. A small value can have a
    /// vast text, so one longer than `max_bytes` is cut there, and "..." is added.
    [[nodiscard]] std::string to_string(std::size_t max_bytes = Limits{}.value_bytes) const;
    [[nodiscard]] std::string to_debug(std::size_t max_bytes = Limits{}.value_bytes) const;

private:
    friend class binding::Reader;
    friend class binding::Writer;

    static std::expected<Dynamic, Diagnostics> make(FunctionRef<void(binding::Writer)> write);
    [[nodiscard]] std::expected<void, Diagnostics> read(FunctionRef<void(binding::Reader)> visit) const;

    /// Null for `()`.
    std::shared_ptr<const binding::Held> held_;
};

/// A script with its top-level variables, which last from call to call and which all its functions see.
/// Each call has the whole budget of operations, and what it wrote stays even if it fails.
/// Copies are handles to one script. See `Engine::eval` for errors.
class CompiledScript {
public:
    /// Runs the top level, and gives its value. The rest of these do so first, if it has never run.
    template <class T = Dynamic>
    [[nodiscard]] std::expected<T, Diagnostics> run() {
        return run_top_level().and_then(&Dynamic::as<T>);
    }

    /// Calls one of its functions, `private` or not. A `Dynamic` from another script is copied, and must hold no
    /// function.
    template <class T = Dynamic, class... Args>
    [[nodiscard]] std::expected<T, Diagnostics> call(std::string_view function, const Args&... arguments) {
        const auto write = [&]([[maybe_unused]] binding::Writer list) {
            (binding::write(list.add_item(), arguments), ...);
        };
        return call_function(function, sizeof...(Args), write).and_then(&Dynamic::as<T>);
    }

    /// Compiles and runs more source as if it followed the script, as a REPL does: it may add or replace variables and
    /// functions. If it does not compile, nothing changes. Its code is kept for as long as the script is.
    template <class T = Dynamic>
    [[nodiscard]] std::expected<T, Diagnostics> eval(std::string_view source) {
        return carry_on(source).and_then(&Dynamic::as<T>);
    }

    /// A top-level variable or constant.
    template <class T = Dynamic>
    [[nodiscard]] std::expected<T, Diagnostics> get(std::string_view variable) {
        return find_variable(variable).and_then(&Dynamic::as<T>);
    }

private:
    friend class Engine;
    struct State;

    explicit CompiledScript(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::expected<Dynamic, Diagnostics> run_top_level();
    std::expected<Dynamic, Diagnostics> call_function(std::string_view name, std::size_t arity,
                                                      FunctionRef<void(binding::Writer)> write_arguments);
    std::expected<Dynamic, Diagnostics> carry_on(std::string_view source);
    std::expected<Dynamic, Diagnostics> find_variable(std::string_view name);

    std::shared_ptr<State> state_;
};

struct EngineOptions {
    /// Each script has a heap of its own. For no limit on operations, give the largest number.
    Limits limits;
    /// Each is given one line, without its line break. By default both write to standard output.
    std::function<void(std::string_view)> on_print;
    std::function<void(std::string_view)> on_debug;
    /// `import` looks beside the importing file, then in this folder, and never outside it. If it is empty, a file's
    /// own folder serves, and a script that is given as text can import nothing.
    std::filesystem::path import_root;
    /// Asked now and then while a script runs. If it says yes, the script ends with `Interrupted`, which it cannot
    /// catch.
    std::function<bool()> should_stop;
};

/// Rhai's standard library and what a host adds to it. Engines share nothing.
/// A script knows what was registered before it was compiled. While one runs, its engine starts no other call
/// (`EngineBusy`), and nothing may be registered.
class Engine {
public:
    explicit Engine(EngineOptions options = {});
    Engine(Engine&&) noexcept = default;
    Engine& operator=(Engine&&) noexcept = default;

    /// A function, lambda or member function, which a script calls as `f(x, y)` or `x.f(y)`. If its first parameter is
    /// a reference that is not const, it changes that argument. An exception becomes an error (`HostException`) at the
    /// call, which the script may catch. Names may be overloaded; where two accept the same arguments, the later wins.
    /// For an object, the name may be an operator's (`+`, `==`), `to_string` or `to_debug`.
    template <class Callable>
    Engine& register_fn(std::string_view name, Callable callable) {
        return add(Role::Function, name, binding::bind(std::move(callable)));
    }

    /// Gives a type the name that `type_of` and messages use, in place of "object". Like any value, an object is copied
    /// when it is assigned; a `std::shared_ptr` is the way to share one. The limits do not count what it holds.
    template <class T>
    Engine& register_type(std::string name) {
        return name_type(typeid(T), std::move(name));
    }
    /// `object.name`, from `(const T&)`, and `object.name = value`, from `(T&, Value)`.
    template <class Callable>
    Engine& register_get(std::string_view name, Callable getter) {
        return add(Role::Getter, name, binding::bind(std::move(getter)));
    }
    template <class Callable>
    Engine& register_set(std::string_view name, Callable setter) {
        return add(Role::Setter, name, binding::bind(std::move(setter)));
    }
    /// Both, for a data member.
    template <class T, class Field>
    Engine& register_field(std::string_view name, Field T::* field) {
        register_get(name, [field](const T& object) -> const Field& { return object.*field; });
        return register_set(name, [field](T& object, Field value) { object.*field = std::move(value); });
    }
    /// `object[index]`, from `(const T&, Index)`, and `object[index] = value`, from `(T&, Index, Value)`.
    template <class Callable>
    Engine& register_indexer_get(Callable getter) {
        return add(Role::IndexGetter, {}, binding::bind(std::move(getter)));
    }
    template <class Callable>
    Engine& register_indexer_set(Callable setter) {
        return add(Role::IndexSetter, {}, binding::bind(std::move(setter)));
    }

    /// Runs a script once, with Rhai's own scoping, and gives its value. `name` stands for its file in errors.
    /// Fails with its syntax errors (`Phase::Compile`; the code `UnexpectedEnd` means that more lines could mend it),
    /// or with the error that stopped it and its call stack (`Phase::Runtime`). If that one lies in a module, a second
    /// gives the script's own line that led there. A file that cannot be read is `Phase::Load`.
    template <class T = Dynamic>
    [[nodiscard]] std::expected<T, Diagnostics> eval(std::string_view source, std::string_view name = "<script>") {
        return load(source, name, false).and_then(&CompiledScript::run<T>);
    }
    template <class T = Dynamic>
    [[nodiscard]] std::expected<T, Diagnostics> eval_file(const std::filesystem::path& file) {
        return load(file, false).and_then(&CompiledScript::run<T>);
    }

    /// Compiles a script whose functions are to be called. Nothing runs yet.
    [[nodiscard]] std::expected<CompiledScript, Diagnostics> compile(std::string_view source,
                                                                     std::string_view name = "<script>");
    [[nodiscard]] std::expected<CompiledScript, Diagnostics> compile_file(const std::filesystem::path& file);

private:
    enum class Role : std::uint8_t { Function, Getter, Setter, IndexGetter, IndexSetter };

    Engine& add(Role role, std::string_view name, binding::Function function);
    Engine& name_type(const std::type_info& type, std::string name);
    std::expected<CompiledScript, Diagnostics> load(std::string_view source, std::string_view name,
                                                    bool keeps_variables);
    std::expected<CompiledScript, Diagnostics> load(const std::filesystem::path& file, bool keeps_variables);

    std::shared_ptr<binding::Core> core_;
};

} // namespace troupe::rhai
