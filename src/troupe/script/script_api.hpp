#pragma once

#include "troupe/script/script_binding.hpp"
#include "troupe/script/script_function.hpp"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

/// The functions that scripts can call, each declared once for every language:
///
///     api.function("half", {"x"}, "Half of x.", [](double x) { return x / 2; });
///     api.function("hop", {"height"}, "Moves up.", [](EntityContext& self, float height) {
///         self.set_translation(self.transform().translation + Vec3{0, height, 0});
///     });
///
/// A change to the declarations restarts the scripts that are running, at the next frame.
class ScriptApi {
public:
    using Function = std::shared_ptr<const ScriptFunction>;

    /// The callable's first parameter may be one of the contexts of script_context.hpp, which sets its effect. The
    /// others, which `parameters` names, and the result may be `bool`, integers, floats, `std::string`,
    /// `std::string_view`, `Vec3` or `Entity`; a parameter also `ScriptName` or `Who`, and the result `void` or a
    /// `std::optional`. Several threads call it at once, and a pure one may be called twice for one call in a script.
    /// An exception that it throws is that script's error.
    ///
    /// Names may be overloaded; where two take the same arguments, the later wins. Throws `std::invalid_argument` if
    /// the number of `parameters` is not the callable's.
    template <class Callable>
    void function(std::string_view name, std::initializer_list<std::string_view> parameters,
                  std::string_view documentation, Callable callable) {
        add(name, parameters, documentation, detail::bind_function(std::move(callable)), nullptr);
    }

    /// The same, with a form that keeps its callers in lanes.
    template <class Callable>
    void function(std::string_view name, std::initializer_list<std::string_view> parameters,
                  std::string_view documentation, Callable callable, const vm::LaneForm& lanes) {
        add(name, parameters, documentation, detail::bind_function(std::move(callable)), &lanes);
    }

    /// In the order declared. The view lasts until the next change.
    [[nodiscard]] std::span<const Function> functions() const { return functions_; }
    void remove(const ScriptFunction& function);
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    void add(std::string_view name, std::span<const std::string_view> parameters, std::string_view documentation,
             ScriptFunction bound, const vm::LaneForm* lanes);

    std::vector<Function> functions_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe
