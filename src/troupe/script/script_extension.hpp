#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/script/script_api.hpp"

#include <any>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <vector>

namespace troupe {

// Only an extension that uses these needs their headers: backends/lua/lua_extension.hpp and
// backends/rhai/rhai_extension.hpp.
class LuaFunctions;
class LuaScope;
class RhaiFunctions;
class RhaiScope;

/// What the extensions have gathered about one entity in this frame: at most one value of each type.
class ExtensionData {
public:
    template <std::copyable T>
    T& insert(T value) {
        for (std::any& held : values_) {
            if (held.type() == typeid(T)) return held.emplace<T>(std::move(value));
        }
        return values_.emplace_back().emplace<T>(std::move(value));
    }
    /// Null if there is none. It lasts until the next `insert`.
    template <class T>
    [[nodiscard]] const T* get() const {
        for (const std::any& held : values_) {
            if (const T* value = std::any_cast<T>(&held)) return value;
        }
        return nullptr;
    }

private:
    std::vector<std::any> values_;
};

/// Adds to what scripts can do. Only `name` is required, and `declare` is the usual way; the rest is for what only one
/// language can express. An exception from one of the last three is the error of the entity's scripts.
class ScriptExtension {
public:
    virtual ~ScriptExtension() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Called once, as the extension is added.
    virtual void declare(ScriptApi& /*api*/) {}

    /// Called once for each Lua state, which is one for each script file; and once for Rhai.
    virtual void register_lua_functions(LuaFunctions& /*lua*/) {}
    virtual void register_rhai_functions(RhaiFunctions& /*rhai*/) {}

    /// Called once a frame for each entity whose scripts run, before the first of them, on the stepping thread.
    virtual void populate_context(const App& /*world*/, Entity /*entity*/, ExtensionData& /*data*/) const {}
    /// Called before a hook, to set globals of that instance alone. Rhai's is called from several threads at once, and
    /// only for a script that names a variable which nothing else declares.
    virtual void setup_lua_context(LuaScope& /*scope*/, const ExtensionData& /*data*/) const {}
    virtual void setup_rhai_scope(RhaiScope& /*scope*/, const ExtensionData& /*data*/) const {}
};

/// The extensions of an app, in order: a resource that `ScriptModule` adds. Where two give a function or global of one
/// name, the later hides all of the earlier's. A change restarts the running scripts, at the next frame.
class ScriptExtensions {
public:
    struct Entry {
        std::shared_ptr<ScriptExtension> extension;
        ScriptApi api;
        bool is_base = false;
        /// Which of the functions that cost something for each entity it overrides.
        bool populates = false;
        bool sets_up_lua = false;
        bool sets_up_rhai = false;
    };

    explicit ScriptExtensions(App& app) : app_(&app) {}

    /// It takes the place of any of the same name. One that a module's `build` adds leaves with the module.
    template <std::derived_from<ScriptExtension> T, class... Args>
    T& add(Args&&... args) {
        return add_made(std::make_shared<T>(std::forward<Args>(args)...), false);
    }
    /// The same, but it comes before all that `add` gives, whenever those were added.
    template <std::derived_from<ScriptExtension> T, class... Args>
    T& add_base(Args&&... args) {
        return add_made(std::make_shared<T>(std::forward<Args>(args)...), true);
    }
    /// False if there is none of that name.
    bool remove(std::string_view name);

    /// The view lasts until the next change.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    template <class T>
    T& add_made(std::shared_ptr<T> made, bool is_base) {
        using Base = ScriptExtension;
        // A private override cannot be named here, and so does not count as inherited either.
        constexpr bool inherits_populate = requires {
            { &T::populate_context } -> std::same_as<decltype(&Base::populate_context)>;
        };
        constexpr bool inherits_lua = requires {
            { &T::setup_lua_context } -> std::same_as<decltype(&Base::setup_lua_context)>;
        };
        constexpr bool inherits_rhai = requires {
            { &T::setup_rhai_scope } -> std::same_as<decltype(&Base::setup_rhai_scope)>;
        };
        T& result = *made;
        const std::string_view name = static_cast<const Base&>(result).name();
        insert({std::move(made), ScriptApi{name}, is_base, !inherits_populate, !inherits_lua, !inherits_rhai});
        return result;
    }

    void insert(Entry entry);

    App* app_;
    std::vector<Entry> entries_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe
