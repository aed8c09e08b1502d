#include "troupe/world/warn_once.hpp"

#include "troupe/base/log.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/world/app.hpp"

#include <format>
#include <utility>

namespace troupe {
namespace {

constexpr std::size_t most_names = 16;
/// A script can make up a new bad value in each frame.
constexpr std::size_t most_messages = 4'096;

/// A resource. The list is shared, since the resource leaves with the first module that needed it.
struct AssetWarnings {
    std::shared_ptr<std::set<std::string, std::less<>>> said = std::make_shared<std::set<std::string, std::less<>>>();
};

} // namespace

WarnOnce::WarnOnce(App& app, std::string_view channel) : log_(&app.log()), channel_(channel) {
    const AssetWarnings* shared = app.resource<AssetWarnings>();
    said_of_assets_ = shared != nullptr ? shared->said : app.insert_resource<AssetWarnings>().said;
}

void WarnOnce::of_entity(std::string_view entity, std::string_view message) {
    Names* names = names_for(message);
    if (names == nullptr || names->size() > most_names || names->contains(entity)) return;
    names->emplace(entity);
    write(entity, std::format("{}: {}{}", entity.empty() ? "an entity with no name" : std::format("`{}`", entity),
                              message, names->size() > most_names ? " (others with this fault are not listed)" : ""));
}

void WarnOnce::of_asset(const Diagnostic& problem, std::string_view entity) {
    std::string message = message_with_hint(problem);
    if (problem.line != 0) {
        message = std::format("{}:{}:{}: {}", problem.file, problem.line, problem.column, message);
    } else if (!problem.message.contains(problem.file)) {
        message = std::format("{}: {}", problem.file, message);
    }
    if (names_for(message) != nullptr && said_of_assets_->insert(message).second) write(entity, message);
}

WarnOnce::Names* WarnOnce::names_for(std::string_view message) {
    if (const auto known = warned_.find(message); known != warned_.end()) return &known->second;
    if (warned_.size() < most_messages) return &warned_[std::string{message}];
    if (!std::exchange(is_full_, true)) {
        write({}, std::format("after {} different warnings, no more are logged for {}", most_messages, channel_));
    }
    return nullptr;
}

void WarnOnce::write(std::string_view entity, std::string_view message) const {
    log_->write({.level = LogLevel::Warn, .channel = channel_, .message = message, .entity = entity});
}

} // namespace troupe
