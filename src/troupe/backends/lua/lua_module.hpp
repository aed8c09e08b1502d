#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/world/app.hpp"

#include <optional>

namespace troupe {

/// Lets an app's `ScriptHost` run `.lua` files. It adds a `ScriptModule` if there is none.
class LuaModule final : public Module {
public:
    [[nodiscard]] std::string_view name() const override { return "lua"; }
    void build(App& app) override;
    void remove(App& app) override;
};

/// Only parses, so it reads no module and needs no app.
[[nodiscard]] std::optional<Diagnostic> find_lua_syntax_error(const SourceFile& file);

} // namespace troupe
