#pragma once

#include "troupe/base/asset_ref.hpp"
#include "troupe/ron/value.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

/// The text of an ES module.
struct ScriptObjectAsset {
    std::string text;
};

/// The values that a scene puts in place of those in a class's `data` field, by name.
class ScriptObjectData {
public:
    /// Null if there is none of that name.
    [[nodiscard]] const ron::Value* find(std::string_view name) const { return values_.find(name); }
    void set(std::string_view name, ron::Value value) { values_.set(name, std::move(value)); }
    /// A map with string keys, in the order in which they were first set.
    [[nodiscard]] const ron::Value& to_ron() const { return values_; }

    bool operator==(const ScriptObjectData&) const = default;

private:
    friend class ScriptObjectModule;

    ron::Value values_ = ron::Value::map({});
};

/// In files and to scripts it is a string: `"idle"`, `"loading"`, `"ready"` or `"error"`.
enum class ScriptObjectState : std::uint8_t { Idle, Loading, Ready, Error };

/// Gives its entity a piece of scene that a JavaScript class builds with three.js. The instance and what it built are
/// the `ScriptObjectSystem`'s.
struct ScriptObject {
    /// The module's path from the project root. Nothing is built while this or `class_name` is empty.
    AssetRef<ScriptObjectAsset> script_url;
    std::string class_name;
    bool enabled = true;
    ScriptObjectData data;

    /// Written by the system, and never saved.
    ScriptObjectState runtime_state = ScriptObjectState::Idle;
    /// Empty unless the state is `Error`.
    std::string runtime_error;
};

} // namespace troupe
