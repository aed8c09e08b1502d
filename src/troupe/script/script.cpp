#include "troupe/script/script.hpp"

#include "troupe/ron/value.hpp"

namespace troupe {

ScriptProps::ScriptProps() = default;
ScriptProps::ScriptProps(ScriptProps&& other) noexcept = default;
ScriptProps::~ScriptProps() = default;
ScriptProps::ScriptProps(const ScriptProps& other) = default;

ScriptProps& ScriptProps::operator=(ScriptProps other) noexcept {
    values_ = std::move(other.values_);
    return *this;
}

bool ScriptProps::operator==(const ScriptProps& other) const {
    return values_ == other.values_ || (values_ && other.values_ && *values_ == *other.values_);
}

const ron::Value* ScriptProps::find(std::string_view name) const {
    return values_ ? values_->find(name) : nullptr;
}

void ScriptProps::set(std::string_view name, ron::Value value) {
    ron::Value changed = to_ron();
    changed.set(name, std::move(value));
    values_ = detail::SharedConst{std::move(changed)};
}

ron::Value ScriptProps::to_ron() const {
    return values_ ? *values_ : ron::Value::map({});
}

std::optional<ScriptProps> ScriptProps::from_ron(const ron::Value& value) {
    if (value.kind() != ron::Kind::Map && !value.is_struct()) return std::nullopt;
    std::vector<ron::Entry> entries;
    for (const ron::Entry& entry : value.entries()) {
        if (entry.key.kind() != ron::Kind::String && entry.key.kind() != ron::Kind::Name) return std::nullopt;
        entries.push_back({ron::Value::string(entry.key.text()), entry.value});
    }
    ScriptProps props;
    if (!entries.empty()) props.values_ = detail::SharedConst{ron::Value::map(std::move(entries))};
    return props;
}

} // namespace troupe
