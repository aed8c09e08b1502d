#pragma once

#include "troupe/script/script_backend.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/world/handle.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace troupe::script {

/// What `ScriptExtension::populate_context` has given for each entity in this frame.
class Population {
public:
    struct Entry {
        Handle handle = Handle::Null;
        std::uint64_t frame = 0;
        ExtensionData data;
        /// What an extension threw, or empty.
        std::string error;
    };

    void begin_frame(const ScriptBindings& bindings);
    /// False while no extension populates.
    [[nodiscard]] bool is_active() const { return !extensions_.empty(); }
    /// For those of `rows` that have not had their turn in this frame.
    void populate(const App& app, std::span<const Handle> handles, const GroupRows& rows);
    [[nodiscard]] const Entry& of(Handle handle) const;

private:
    std::vector<std::shared_ptr<const ScriptExtension>> extensions_;
    /// By `slot_of` a handle.
    std::vector<Entry> entries_;
    Entry none_;
};

} // namespace troupe::script
