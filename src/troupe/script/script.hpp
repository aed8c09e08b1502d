#pragma once

#include "troupe/base/asset_ref.hpp"
#include "troupe/base/shared_const.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

namespace ron {
class Value;
} // namespace ron

/// The text of a script, in any language.
struct ScriptAsset {
    /// Its file's stem.
    std::string name;
    std::string text;
};

/// The values that a scene gives a script's props, by name. Copies share them.
class ScriptProps {
public:
    ScriptProps();
    ScriptProps(const ScriptProps& other);
    ScriptProps(ScriptProps&& other) noexcept;
    ScriptProps& operator=(ScriptProps other) noexcept;
    ~ScriptProps();

    [[nodiscard]] bool empty() const { return !values_; }
    [[nodiscard]] bool operator==(const ScriptProps& other) const;
    /// Null if there is no such prop.
    [[nodiscard]] const ron::Value* find(std::string_view name) const;
    void set(std::string_view name, ron::Value value);
    /// A map with string keys, in the order in which they were first set.
    [[nodiscard]] ron::Value to_ron() const;
    /// Nothing unless `value` is a struct, or a map whose keys are names.
    [[nodiscard]] static std::optional<ScriptProps> from_ron(const ron::Value& value);

private:
    detail::SharedConst<ron::Value> values_;
};

/// Runs a script on its entity. The running state is the `ScriptHost`'s; this holds only what an author wrote.
struct Script {
    Script() = default;
    /// Enabled, unless `script` is empty.
    explicit Script(AssetRef<ScriptAsset> script) : source(std::move(script)), enabled(!source.empty()) {}

    /// Its extension picks the language. Naming another file starts the instance afresh.
    AssetRef<ScriptAsset> source;
    /// Clearing it suspends the instance with its state kept.
    bool enabled = false;
    ScriptProps props;
};

/// An entity's further scripts. Each has a *slot*: `Script` is slot 0, and `list[k]` is slot k + 1. The scripts of all
/// entities in one slot run as one pass, whose commands are applied before the next.
struct Scripts {
    std::vector<Script> list;
};

} // namespace troupe
