#include "troupe/script/population.hpp"

#include "troupe/script/script_bindings.hpp"
#include "troupe/world/scene.hpp"

#include <format>

namespace troupe::script {

void Population::begin_frame(const ScriptBindings& bindings) {
    extensions_.clear();
    for (const ScriptExtensions::Entry& entry : bindings.extensions()) {
        if (entry.populates) extensions_.push_back(entry.extension);
    }
    if (extensions_.empty()) entries_.clear();
}

void Population::populate(const App& app, std::span<const Handle> handles, const GroupRows& rows) {
    for (std::size_t row = 0; row < handles.size(); ++row) {
        const Entity entity = rows[row] != 0 ? app.scene().entity_of(handles[row]) : Entity{};
        if (!entity) continue;
        const std::size_t slot = slot_of(handles[row]);
        if (slot >= entries_.size()) entries_.resize(slot + 1);
        Entry& entry = entries_[slot];
        if (entry.handle == handles[row] && entry.frame == app.time().frame) continue;
        entry = {.handle = handles[row], .frame = app.time().frame};
        for (const std::shared_ptr<const ScriptExtension>& extension : extensions_) {
            try {
                extension->populate_context(app, entity, entry.data);
            } catch (const std::exception& exception) {
                entry.error = std::format("the extension `{}` failed: {}", extension->name(), exception.what());
            } catch (...) {
                entry.error = std::format("the extension `{}` failed", extension->name());
            }
        }
    }
}

const Population::Entry& Population::of(Handle handle) const {
    const std::size_t slot = slot_of(handle);
    return slot < entries_.size() && entries_[slot].handle == handle ? entries_[slot] : none_;
}

} // namespace troupe::script
