#include "troupe/test_api/assertions.hpp"

#include "troupe/backends/lua/lua_extension.hpp"
#include "troupe/base/float_text.hpp"
#include "troupe/test_api/comparison.hpp"
#include "troupe/test_api/test_context.hpp"
#include "troupe/vm/fault.hpp"

#include <lua.hpp>

#include <format>

namespace troupe::test_api {
namespace {

using OptionalMessage = std::optional<ScriptValue>;

constexpr double default_tolerance = 0.001;

[[noreturn]] void fail_assertion(const WorldContext& context, const OptionalMessage& message, const std::string& cause,
                                 std::string hint = {}) {
    std::string text = cause;
    if (message) {
        const std::optional<std::string_view> plain = message->as_string();
        text = std::format("{}: {}", plain ? std::string{*plain} : text_of(*message, context.scene()), cause);
    }
    TestContext::stop(std::string{assertion_failed}, std::move(text), std::move(hint));
}

/// "left is 3, right is 4", and the first place at which they differ if that is inside them.
std::string both_values(WorldContext& context, const ScriptValue& left, const ScriptValue& right,
                        const std::optional<Mismatch>& mismatch = {}) {
    TestContext::of(context).compared = {left, right};
    const Scene& scene = context.scene();
    std::string text = std::format("left is {}, right is {}", text_of(left, scene), text_of(right, scene));
    if (!mismatch || mismatch->path.empty()) return text;
    const auto side = [&](const std::optional<ScriptValue>& part) { return part ? text_of(*part, scene) : "nothing"; };
    return text +
           std::format("; at `{}` they have {} and {}", mismatch->path, side(mismatch->left), side(mismatch->right));
}

void assert_true(WorldContext& context, const ScriptValue& condition, const OptionalMessage& message) {
    if (condition.as_bool() == true || condition.as_entity()) return;
    const bool is_condition = condition.as_bool() || condition.is_nil();
    fail_assertion(context, message,
                   std::format("assert failed: the condition is {}", text_of(condition, context.scene())),
                   is_condition ? "" : "it must be a bool or an entity");
}

void assert_equal(WorldContext& context, const ScriptValue& left, const ScriptValue& right,
                  const OptionalMessage& message) {
    const std::optional<Mismatch> mismatch = find_mismatch(left, right, 0);
    if (!mismatch) return;
    fail_assertion(context, message, "assert_eq failed: " + both_values(context, left, right, mismatch),
                   find_mismatch(left, right, default_tolerance) ? "" : "`assert_near` allows for rounding");
}

void assert_unequal(WorldContext& context, const ScriptValue& left, const ScriptValue& right,
                    const OptionalMessage& message) {
    if (find_mismatch(left, right, 0)) return;
    fail_assertion(context, message, "assert_ne failed: " + both_values(context, left, right));
}

void assert_near(WorldContext& context, const ScriptValue& left, const ScriptValue& right,
                 std::optional<double> given_tolerance, const OptionalMessage& message) {
    const double tolerance = given_tolerance.value_or(default_tolerance);
    if (!(tolerance >= 0)) vm::fail("BadValue", "the tolerance of `assert_near` must be 0 or more");
    const std::optional<Mismatch> mismatch = find_mismatch(left, right, tolerance);
    // Two look-ups that both found nothing measure nothing.
    if (!mismatch && !left.is_nil()) return;
    fail_assertion(context, message,
                   std::format("assert_near failed: {} (tolerance {})", both_values(context, left, right, mismatch),
                               FloatText{tolerance}.view()));
}

int assert_in_lua(lua_State* state) {
    if (lua_toboolean(state, 1) != 0) return lua_gettop(state);
    WorldContext* const context = LuaFunctions::context_of(state);
    if (context == nullptr || !TestContext::of(*context).is_in_test_code()) {
        // A module of the game guards itself with the stock one, and its test may expect that error.
        if (lua_gettop(state) < 2) lua_pushliteral(state, "assertion failed!");
        if (lua_gettop(state) > 2) lua_settop(state, 2);
        return lua_error(state);
    }
    // Before the message is copied, since turning a number into text may raise, which would skip destructors.
    std::size_t size = 0;
    const char* const message = lua_tolstring(state, 2, &size);
    assert_true(*context, lua_isboolean(state, 1) ? ScriptValue{false} : ScriptValue{},
                message != nullptr ? OptionalMessage{std::string_view{message, size}} : std::nullopt);
    return 0;
}

} // namespace

void declare_assertions(ScriptApi& api) {
    api.function("assert", {"condition", "message"},
                 "Fails the test unless the condition is true or an entity; in Lua, only if it is false or nil.",
                 assert_true);
    api.function("assert_eq", {"left", "right", "message"},
                 "Fails the test unless the two are equal, item by item. An integer equals the same float.",
                 assert_equal);
    api.function("assert_ne", {"left", "right", "message"}, "Fails the test if the two are equal.", assert_unequal);
    api.function("assert_near", {"left", "right", "tolerance=0.001", "message"},
                 "As `assert_eq`, but each number may be off by the tolerance.", assert_near);
    api.function("assert_near", {"left", "right", "message"}, "The same, with the default tolerance.",
                 [](WorldContext& context, const ScriptValue& left, const ScriptValue& right,
                    std::string_view message) { assert_near(context, left, right, std::nullopt, message); });
}

void register_lua_assert(LuaFunctions& lua) {
    lua.raw_function("assert", assert_in_lua);
}

} // namespace troupe::test_api
