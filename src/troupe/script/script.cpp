#include "troupe/script/script.hpp"

#include "troupe/ron/value.hpp"

namespace troupe {

ScriptProps::ScriptProps() = default;
ScriptProps::ScriptProps(ScriptProps&& other) noexcept = default;
ScriptProps::~ScriptProps() = default;

ScriptProps::ScriptProps(const ScriptProps& other)
    : values_(other.values_ ? std::make_unique<ron::Value>(*other.values_) : nullptr) {}

ScriptProps& ScriptProps::operator=(ScriptProps other) noexcept {
    values_ = std::move(other.values_);
    return *this;
}

bool ScriptProps::operator==(const ScriptProps& other) const {
    return values_ && other.values_ ? *values_ == *other.values_ : empty() == other.empty();
}

const ron::Value* ScriptProps::find(std::string_view name) const {
    return values_ ? values_->find(name) : nullptr;
}

void ScriptProps::set(std::string_view name, ron::Value value) {
    if (!values_) values_ = std::make_unique<ron::Value>(ron::Value::map({}));
    values_->set(name, std::move(value));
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
    if (!entries.empty()) props.values_ = std::make_unique<ron::Value>(ron::Value::map(std::move(entries)));
    return props;
}

} // namespace troupe
