#include "troupe/player/json_visitor.hpp"

#include <format>

namespace troupe::player {

using ron::Kind;

template <class Number>
void JsonVisitor::number(Number value) {
    in_key() ? add_to_key(std::format("{}", value)) : json_->number(value);
    end_item();
}

void JsonVisitor::integer(std::int64_t value) {
    number(value);
}

void JsonVisitor::unsigned_integer(std::uint64_t value) {
    number(value);
}

void JsonVisitor::float32(float value) {
    number(value);
}

void JsonVisitor::float64(double value) {
    number(value);
}

void JsonVisitor::boolean(bool value) {
    in_key() ? add_to_key(value ? "true" : "false") : json_->boolean(value);
    end_item();
}

void JsonVisitor::string(std::string_view text) {
    in_key() ? add_to_key(text) : json_->string(text);
    end_item();
}

void JsonVisitor::none() {
    in_key() ? add_to_key("None") : json_->null();
    end_item();
}

void JsonVisitor::begin(Kind kind, std::string_view name) {
    if (in_key()) {
        ++key_depth_;
        if (!name.empty()) add_to_key(name);
        return;
    }
    const bool is_map = kind == Kind::Map;
    const bool is_named = kind != Kind::Some && !name.empty();
    levels_.push_back({.is_map = is_map, .is_named = is_named, .wants_key = is_map});
    if (is_named) {
        json_->begin_object();
        json_->key(name);
    }
    if (is_map || kind == Kind::Struct) {
        json_->begin_object();
    } else if (kind != Kind::Some) {
        json_->begin_array();
    }
}

void JsonVisitor::field(std::string_view name) {
    if (!in_key()) json_->key(name);
}

void JsonVisitor::end(Kind kind) {
    if (key_depth_ > 0) {
        --key_depth_;
    } else {
        if (kind != Kind::Some) json_->end();
        if (levels_.back().is_named) json_->end();
        levels_.pop_back();
    }
    end_item();
}

void JsonVisitor::add_to_key(std::string_view part) {
    if (!key_.empty()) key_ += ", ";
    key_ += part;
}

void JsonVisitor::end_item() {
    if (key_depth_ > 0 || levels_.empty() || !levels_.back().is_map) return;
    bool& wants_key = levels_.back().wants_key;
    if (wants_key) json_->key(key_);
    key_.clear();
    wants_key = !wants_key;
}

} // namespace troupe::player
