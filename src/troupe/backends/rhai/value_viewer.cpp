#include "troupe/backends/rhai/value_viewer.hpp"

#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

namespace troupe::rhai {
namespace {

using vm::Type;
using vm::Value;

/// Well within the nesting that readers of JSON accept.
constexpr std::size_t max_depth = 64;
constexpr std::size_t max_repeated_items = 1U << 16U;
constexpr std::size_t bytes_per_item = 16;
constexpr std::size_t max_summary_bytes = 256;

std::size_t item_count(const Value& value) {
    switch (value.type()) {
    case Type::String: return vm::text_of(value).size() / bytes_per_item;
    case Type::Array: return value.as<vm::Array>().size();
    case Type::Blob: return value.as<vm::Blob>().size();
    case Type::Map: {
        const auto& map = value.as<vm::Map>();
        std::size_t key_bytes = 0;
        for (std::size_t slot = 0; slot < map.size(); ++slot) key_bytes += map.key(slot).size;
        return map.size() + (key_bytes / bytes_per_item);
    }
    default: return 0;
    }
}

} // namespace

void ValueViewer::show(const Value& value, std::size_t depth, bool is_repeat) {
    switch (value.type()) {
    case Type::Unit: return visitor_->none();
    case Type::Bool: return visitor_->boolean(value.as_bool());
    case Type::Int: return visitor_->integer(value.as_int());
    case Type::Float: return visitor_->float64(value.as_float());
    case Type::Timestamp: return visitor_->float64(value.as_timestamp());
    case Type::Char: return visitor_->character(value.as_char());
    case Type::Entity: return visitor_->unsigned_integer(value.as_entity().id);
    case Type::Vec3: {
        const Vec3 vector = value.as_vec3();
        visitor_->begin(ron::Kind::Tuple, {});
        for (const float part : {vector.x, vector.y, vector.z}) visitor_->float32(part);
        return visitor_->end(ron::Kind::Tuple);
    }
    default: break;
    }

    if (value.object()->references != 1 && !shown_.insert(value.object()).second) is_repeat = true;
    const bool is_short_text = value.is(Type::String) && vm::text_of(value).size() <= max_summary_bytes;
    if (!is_short_text) {
        if (is_repeat && repeated_items_ <= max_repeated_items) repeated_items_ += item_count(value);
        if (depth >= max_depth || (is_repeat && repeated_items_ > max_repeated_items)) return visitor_->string("...");
    }
    show_object(value, depth + 1, is_repeat);
}

void ValueViewer::show_object(const Value& value, std::size_t depth, bool is_repeat) {
    switch (value.type()) {
    case Type::String: return visitor_->string(vm::text_of(value));
    case Type::Cell: return show(vm::content_of(value), depth, is_repeat);
    case Type::Blob: {
        const std::span<const std::uint8_t> bytes = value.as<vm::Blob>().items();
        return visitor_->bytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    case Type::Array:
        visitor_->begin(ron::Kind::List, {});
        for (const Value& item : value.as<vm::Array>().items()) show(item, depth, is_repeat);
        return visitor_->end(ron::Kind::List);
    case Type::Map: {
        const auto& map = value.as<vm::Map>();
        visitor_->begin(ron::Kind::Map, {});
        for (const std::uint32_t slot : map.sorted_slots()) {
            visitor_->string(map.key(slot).view());
            show(map.values()[slot], depth, is_repeat);
        }
        return visitor_->end(ron::Kind::Map);
    }
    default: return visitor_->string(display_text(value, max_summary_bytes));
    }
}

} // namespace troupe::rhai
