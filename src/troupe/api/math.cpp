#include "troupe/api/declarations.hpp"
#include "troupe/vm/lanes/kernel.hpp"

namespace troupe::api {
namespace {

/// Both executors run the one function, so they agree on every bit.
template <auto Function>
void declare(ScriptApi& api, std::string_view name, std::initializer_list<std::string_view> parameters,
             std::string_view documentation) {
    api.function(name, parameters, documentation, Function, vm::elementwise<Function>());
}

constexpr auto zero_vector = [] { return Vec3{}; };
constexpr auto make_vector = [](double x, double y, double z) {
    return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
};
constexpr auto length_of = [](Vec3 v) -> double { return length(v); };
constexpr auto normalized = [](Vec3 v) { return normalize(v); };
constexpr auto dot_product = [](Vec3 a, Vec3 b) -> double { return dot(a, b); };
constexpr auto cross_product = [](Vec3 a, Vec3 b) { return cross(a, b); };
constexpr auto distance_between = [](Vec3 a, Vec3 b) -> double { return length(a - b); };
constexpr auto interpolated = [](double a, double b, double t) { return a + ((b - a) * t); };
constexpr auto clamped = [](double x, double low, double high) {
    const double raised = x < low ? low : x;
    return raised > high ? high : raised;
};

} // namespace

void declare_math(ScriptApi& api) {
    api.section("Math");
    declare<zero_vector>(api, "vec3", {}, "The zero vector.");
    declare<make_vector>(api, "vec3", {"x", "y", "z"}, "A vector. Its parts are 32-bit.");
    api.function("vec2", {"x", "y"}, "A map of `x` and `y`.",
                 [](double x, double y) { return ScriptValue::Map{{"x", x}, {"y", y}}; });
    declare<length_of>(api, "length", {"v"}, "The length of a vector.");
    declare<normalized>(api, "normalize", {"v"}, "The vector of length 1 in the same direction; zero stays zero.");
    declare<dot_product>(api, "dot", {"a", "b"}, "The dot product of two vectors.");
    declare<cross_product>(api, "cross", {"a", "b"}, "The cross product of two vectors, by the right hand.");
    declare<distance_between>(api, "distance", {"a", "b"}, "The distance between two points.");
    declare<interpolated>(api, "lerp", {"a", "b", "t"}, "a when t is 0 and b when it is 1; t is not clamped.");
    declare<clamped>(api, "clamp", {"x", "low", "high"}, "x, held between low and high.");
}

} // namespace troupe::api
