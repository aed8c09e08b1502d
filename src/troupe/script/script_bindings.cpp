#include "troupe/script/script_bindings.hpp"

#include "troupe/script/overloads.hpp"
#include "troupe/script/script_host.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe {
namespace {

bool take_the_same(const ScriptFunction& a, const ScriptFunction& b) {
    return a.name == b.name &&
           std::ranges::equal(a.parameters, b.parameters, {}, &ScriptParameter::type, &ScriptParameter::type);
}

} // namespace

ScriptBindings::ScriptBindings(std::span<const ScriptExtensions::Entry> extensions, const Log& log)
    : log_(&log), extensions_(extensions.begin(), extensions.end()) {
    // Last first, so that whoever claims a name has won it. Functions and globals share names, as they do in Lua.
    for (std::size_t index = extensions_.size(); index-- > 0;) {
        const auto take = [&](std::span<const Function> declared, std::vector<Function>& kept) {
            for (const Function& function : declared | std::views::reverse) {
                const std::size_t winner = declarers_.try_emplace(function->name, index).first->second;
                const auto is_alike = [&](const Function& later) { return take_the_same(*later, *function); };
                if (winner != index) note_clash(function->name, winner, index);
                if (winner == index && std::ranges::none_of(kept, is_alike)) kept.push_back(function);
            }
        };
        take(extensions_[index].api.functions(), functions_);
        take(extensions_[index].api.globals(), globals_);
    }
    std::ranges::reverse(functions_);
    std::ranges::reverse(globals_);

    for (const Function& function : functions_) {
        for (Function& form : script::other_forms_of(function)) {
            const auto is_alike = [&](const Function& declared) { return take_the_same(*declared, *form); };
            if (std::ranges::none_of(functions_, is_alike)) overloads_.push_back(std::move(form));
        }
    }
    overloads_.append_range(functions_);
    for (const ScriptExtensions::Entry& entry : extensions_) {
        for (const Function& stand_in : entry.api.absent_functions()) {
            if (!declarers_.contains(stand_in->name)) overloads_.push_back(stand_in);
        }
    }
}

bool ScriptBindings::admit(const ScriptExtension& owner, std::string_view name) const {
    const auto entry = std::ranges::find(extensions_, &owner, [](const auto& held) { return held.extension.get(); });
    const auto index = static_cast<std::size_t>(entry - extensions_.begin());
    const auto declarer = declarers_.find(name);
    if (declarer != declarers_.end() && declarer->second > index) {
        note_clash(name, declarer->second, index);
        return false;
    }
    if (declarer != declarers_.end() && declarer->second < index) note_clash(name, index, declarer->second);
    std::size_t& registrar = registrars_.try_emplace(std::string{name}, index).first->second;
    if (registrar < index) note_clash(name, index, std::exchange(registrar, index));
    return true;
}

void ScriptBindings::note_clash(std::string_view name, std::size_t winner, std::size_t loser) const {
    const auto [note, is_new] =
        noted_.insert(std::format("`{}` of the extension `{}` takes the place of that of `{}`", name,
                                  extensions_.at(winner).extension->name(), extensions_.at(loser).extension->name()));
    if (is_new) log_->write({.level = LogLevel::Debug, .channel = script_log_channel, .message = *note});
}

} // namespace troupe
