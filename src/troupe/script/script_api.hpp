#pragma once

#include "troupe/script/script_function.hpp"
#include "troupe/script/typed_binding.hpp"

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// Collects the declarations of one `ScriptExtension`, each of which serves every language:
///
///     api.function("half", {"x"}, "Half of x.", [](double x) { return x / 2; });
///     api.function("hop", {"height"}, "Moves up.", [](EntityContext& self, float height) {
///         self.set_translation(self.transform().translation + Vec3{0, height, 0});
///     });
///     api.action<std::string>("inventory_add", {"item"}, "Puts an item in this entity's inventory.");
///     api.global("inventory_size", "How many items it holds.", [](const Inventory& i) { return i.items.size(); });
///
/// Each throws `std::invalid_argument` if the number of `parameters` is wrong, or one has an unknown subject.
class ScriptApi {
public:
    using Function = std::shared_ptr<const ScriptFunction>;
    using Names = std::initializer_list<std::string_view>;

    explicit ScriptApi(std::string_view extension) : extension_(extension), section_(extension) {}

    /// The callable's first parameter may be one of the contexts of script_context.hpp, which sets its effect. The
    /// others, which `parameters` names, and the result may be `bool`, integers, floats, `std::string`,
    /// `std::string_view`, `Vec3`, `Entity`, `ScriptValue`, and vectors and string-keyed maps of these; a parameter
    /// also `ScriptName` or `Who`, and the result `void` or a `std::pair`. A `std::optional` may be nil, and at the end
    /// may be left out; name it `size=24` to show its default. Unless the function is pure, three numbers serve as a
    /// `Vec3`.
    ///
    /// A name such as `path:asset` says what the parameter stands for, so that a check can test a literal that is given
    /// for it. docs/checking.md lists these subjects.
    ///
    /// Several threads call it at once, and one that changes nothing may be called twice for one call in a script, or
    /// once for several if it asks its context nothing about their entities. An exception that it throws is that
    /// script's error. Names may be overloaded; where two take the same arguments, the later wins.
    template <class Callable>
    void function(std::string_view name, Names parameters, std::string_view documentation, Callable callable) {
        functions_.push_back(finish(name, parameters, documentation, detail::bind_function(std::move(callable))));
    }
    /// The same, with a form that does the work of a whole group at once.
    template <class Callable>
    void function(std::string_view name, Names parameters, std::string_view documentation, Callable callable,
                  const vm::LaneForm& lanes) {
        functions_.push_back(
            finish(name, parameters, documentation, detail::bind_function(std::move(callable)), &lanes));
    }

    /// A function that sends the action of its name to the observers (`App::observe`), with the caller as its target
    /// and each argument under its parameter's name. `Args` are those of `ScriptActionValue`, or optionals of them.
    template <class... Args>
    void action(std::string_view name, Names parameters, std::string_view documentation) {
        ScriptFunction bound;
        bound.parameters = {ScriptParameter{{}, detail::script_type_of<Args>(), detail::is_optional<Args>, {}}...};
        add_action(name, parameters, documentation, std::move(bound));
    }

    /// A variable that is current in each hook, and costs nothing in a script that does not name it. The callable takes
    /// a `const` context, or a component of the script's entity; without that component the value is 0, false or empty.
    template <class Callable>
    void global(std::string_view name, std::string_view documentation, Callable callable) {
        globals_.push_back(finish(name, {}, documentation, bind_global(std::move(callable))));
    }
    template <class Callable>
    void global(std::string_view name, std::string_view documentation, Callable callable, const vm::LaneForm& lanes) {
        globals_.push_back(finish(name, {}, documentation, bind_global(std::move(callable)), &lanes));
    }

    /// Makes a call of `name` fail with `message` for as long as no extension declares it. It is in no reference.
    void absent(std::string_view name, std::string_view message);

    /// The reference lists what follows under this heading. At first it is the extension's name.
    void section(std::string_view heading) { section_ = heading; }

    /// In the order declared.
    [[nodiscard]] std::span<const Function> functions() const { return functions_; }
    [[nodiscard]] std::span<const Function> globals() const { return globals_; }
    [[nodiscard]] std::span<const Function> absent_functions() const { return absent_; }

private:
    template <class Callable>
    static ScriptFunction bind_global(Callable callable) {
        using Signature = decltype(std::function{callable});
        return detail::bind_global(std::move(callable), std::type_identity<Signature>{});
    }

    [[nodiscard]] Function finish(std::string_view name, Names parameters, std::string_view documentation,
                                  ScriptFunction bound, const vm::LaneForm* lanes = nullptr) const;
    void add_action(std::string_view name, Names parameters, std::string_view documentation, ScriptFunction bound);

    std::string extension_;
    std::string section_;
    std::vector<Function> functions_;
    std::vector<Function> globals_;
    std::vector<Function> absent_;
};

} // namespace troupe
