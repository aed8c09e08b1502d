#pragma once

#include "troupe/script/script_extension.hpp"

#include <string_view>

namespace troupe::test_api {

inline constexpr std::string_view tests_folder = "tests";

/// Whether a path from the project root is that of a Rhai or Lua file in `tests_folder` or below.
[[nodiscard]] bool is_test_file(std::string_view path);

/// What the files of `troupe test` have besides the API of a game: `assert`, `press` and so on. It has no state, so a
/// checker or a reference may add it to any app; outside a test its functions only fail.
class TestFunctions final : public ScriptExtension {
public:
    static constexpr std::string_view extension_name = "test";

    [[nodiscard]] std::string_view name() const override { return extension_name; }
    void declare(ScriptApi& api) override;
    void register_lua_functions(LuaFunctions& lua) override;
};

/// A test's own `load_scene` and `wait`, which take what a game's do and return when their work is done.
class BlockingFunctions final : public ScriptExtension {
public:
    static constexpr std::string_view extension_name = "test_blocking";

    [[nodiscard]] std::string_view name() const override { return extension_name; }
    void declare(ScriptApi& api) override;
};

} // namespace troupe::test_api
