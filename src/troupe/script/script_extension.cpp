#include "troupe/script/script_extension.hpp"

#include <algorithm>

namespace troupe {

void ScriptExtensions::insert(Entry entry) {
    entry.extension->declare(entry.api);
    remove(entry.extension->name());
    app_->on_module_removed([added = std::weak_ptr{entry.extension}](App& app) {
        auto* extensions = app.resource<ScriptExtensions>();
        if (extensions == nullptr) return;
        extensions->revision_ +=
            std::erase_if(extensions->entries_, [&](const Entry& held) { return held.extension == added.lock(); });
    });
    const auto place = entry.is_base ? std::ranges::find(entries_, false, &Entry::is_base) : entries_.end();
    entries_.insert(place, std::move(entry));
    ++revision_;
}

bool ScriptExtensions::remove(std::string_view name) {
    const std::size_t removed =
        std::erase_if(entries_, [&](const Entry& held) { return held.extension->name() == name; });
    revision_ += removed;
    return removed != 0;
}

} // namespace troupe
