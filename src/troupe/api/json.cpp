#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/vm/fault.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace troupe::api {
namespace {

using Json = nlohmann::json;

/// Builds a value from the parser's events. Each returns false to stop it.
class JsonBuilder {
public:
    explicit JsonBuilder(const GameContext& game) : game_(&game) {}

    bool null() { return add({}); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) {
        return std::in_range<std::int64_t>(value) ? add(value) : add(static_cast<double>(value));
    }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& text) { return add(std::move(text)); }
    static bool binary(const Json::binary_t& /*bytes*/) { return false; }
    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const Json::exception& /*error*/) {
        return false;
    }

    bool start_object(std::size_t /*count*/) { return open(true); }
    bool start_array(std::size_t /*count*/) { return open(false); }
    bool key(std::string& text) {
        open_.back().key = std::move(text);
        return true;
    }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    [[nodiscard]] const ScriptValue& result() const { return result_; }
    [[nodiscard]] bool is_too_deep() const { return open_.size() > deepest(); }
    /// Values are converted and destroyed by recursion, as RON's are.
    [[nodiscard]] std::uint64_t deepest() const { return std::min(game_->limits().nesting, ron::deepest_nesting); }

private:
    struct Open {
        bool is_object = false;
        ScriptValue::List items;
        ScriptValue::Map entries;
        std::string key;
    };

    bool open(bool is_object) {
        open_.push_back({.is_object = is_object});
        return !is_too_deep();
    }

    bool close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        return done.is_object ? add(std::move(done.entries)) : add(std::move(done.items));
    }

    bool add(ScriptValue value) {
        if (++items_ % items_per_operation == 0) game_->charge(1);
        if (const std::uint64_t limit = game_->limits().value_bytes; items_ * ScriptValue{}.bytes() > limit) {
            vm::fail_limit("ValueSizeLimit", "the size of one value, in bytes,", limit, "value_bytes");
        }
        if (open_.empty()) {
            result_ = std::move(value);
        } else if (Open& inner = open_.back(); inner.is_object) {
            inner.entries.insert_or_assign(std::move(inner.key), std::move(value));
        } else {
            inner.items.push_back(std::move(value));
        }
        return true;
    }

    const GameContext* game_;
    std::vector<Open> open_;
    std::uint64_t items_ = 0;
    ScriptValue result_;
};

ScriptValue json_parse(const GameContext& game, std::string_view text) {
    game.charge(text.size() / bytes_per_operation);
    // The parser would take it for the end of the text.
    if (text.contains('\0')) return {};
    JsonBuilder builder{game};
    if (Json::sax_parse(text, &builder)) return builder.result();
    if (builder.is_too_deep() && Json::accept(text)) {
        vm::fail_limit("NestingLimit", "the nesting of this JSON", builder.deepest(), "nesting");
    }
    return {};
}

} // namespace

void declare_json(ScriptApi& api) {
    api.section("JSON");
    api.function("json_parse", {"text"}, "The value that JSON text stands for, or nil if it is not JSON.", json_parse);
}

} // namespace troupe::api
