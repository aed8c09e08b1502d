#include "troupe/editor/model/text/value_writer.hpp"

#include "troupe/editor/model/text/values.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"

#include <algorithm>

namespace troupe::editor::model {
namespace {

/// Each costs a parse, so a list whose length changes by more is written afresh.
constexpr std::size_t most_single_items = 32;

/// Throughout, `now` is what `written` reads as. Items are visited last first, so that an edit leaves the places of
/// the others as they are; a struct or map gets one edit at a time.
class ValueWriter {
public:
    explicit ValueWriter(RonText& text) : text_(text) {}

    void write(const ron::Value& written, const TypeInfo& type, const void* baseline, const void* wanted) {
        if (baseline == nullptr) return write(written, type, Object{type}.data(), wanted);
        Object now{type, baseline};
        const bool is_bad = has_bad_value(type.read(now.data(), written));
        if (is_alike(type, now.data(), wanted)) return;

        const ron::Value& bare = type.kind == TypeKind::Raw ? written : unwrapped(written);
        if (type.kind == TypeKind::Transparent) {
            const FieldInfo& field = type.fields.front();
            return write(written, *field.type, field.in(baseline), field.in(wanted));
        }
        if (type.kind == TypeKind::Struct && is_keyed(bare) && !(type.positional && bare.entries().empty())) {
            return write_fields(bare, type, baseline, now.data(), wanted);
        }
        if (type.kind == TypeKind::Optional && type.ops.count(wanted) == 1 && type.ops.count(now.data()) == 1) {
            const void* inherited = type.ops.count(baseline) == 0 ? nullptr : detail::item_of(type, baseline, 0);
            const ron::Value& inner = written.kind() == ron::Kind::Some ? written.items().front() : written;
            return write(inner, *type.element, inherited, detail::item_of(type, wanted, 0));
        }

        const std::size_t edits = text_.edit_count();
        if (!is_bad && type.kind == TypeKind::List) {
            write_items(bare, type, now.data(), wanted);
        } else if (!is_bad && type.kind != TypeKind::Optional) {
            const ron::Value before = type.to_value(now.data(), {.saved_only = true});
            const ron::Value after = type.to_value(wanted, {.saved_only = true});
            const bool writes_points = detail::is_opaque(type) || has_points(bare);
            if (have_one_shape(bare, before, after)) write_parts(bare, before, after, writes_points);
        }
        if (text_.edit_count() != edits) return;
        text_.replace(type.kind == TypeKind::Optional ? written : bare,
                      difference(type, baseline, wanted, has_points(bare)));
    }

private:
    /// Goes by the whole numbers in the value, or else by the file.
    [[nodiscard]] bool has_points(const ron::Value& written) const {
        for (const ron::Value& item : written.items().empty() ? std::span{&written, 1} : written.items()) {
            if (without_points(item).kind() == ron::Kind::Integer) return item.kind() == ron::Kind::Float;
        }
        return text_.style().writes_points;
    }

    void write_fields(const ron::Value& written, const TypeInfo& type, const void* baseline, const void* now,
                      const void* wanted) {
        std::size_t place = 0;
        for (const FieldInfo& field : type.fields) {
            const std::optional<std::size_t> index = index_of_key(written, field.name);
            if (index) place = std::max(place, *index + 1);
            if (field.options.transient || is_alike(*field.type, field.in(now), field.in(wanted))) continue;
            if (!index) {
                const bool writes_points = text_.style().writes_points;
                return text_.insert(written, place, field.name,
                                    difference(*field.type, field.in(baseline), field.in(wanted), writes_points));
            }
            const std::size_t edits = text_.edit_count();
            write(written.entries()[*index].value, *field.type, field.in(baseline), field.in(wanted));
            if (text_.edit_count() != edits) return;
            // The field is written twice, and the first shows through the second.
            const auto first = std::ranges::find(written.entries(), field.name,
                                                 [](const ron::Entry& entry) { return entry.key.text(); });
            const auto first_index = static_cast<std::size_t>(first - written.entries().begin());
            if (first_index != *index) text_.erase(written, first_index);
            return;
        }
    }

    void write_items(const ron::Value& written, const TypeInfo& type, const void* now, const void* wanted) {
        const std::size_t have = type.ops.count(now);
        const std::size_t want = type.ops.count(wanted);
        const auto wanted_item = [&](std::size_t index) { return detail::item_of(type, wanted, index); };
        if (have == want) {
            for (std::size_t index = have; index-- > 0;) {
                write(written.items()[index], *type.element, nullptr, wanted_item(index));
            }
            return;
        }
        if (std::max(have, want) - std::min(have, want) > most_single_items) return;
        std::size_t same = 0;
        while (same < std::min(have, want) &&
               is_alike(*type.element, detail::item_of(type, now, same), wanted_item(same))) {
            ++same;
        }
        if (have > want) return text_.erase(written, same);
        text_.insert(written, same, std::nullopt,
                     difference(*type.element, nullptr, wanted_item(same), text_.style().writes_points));
    }

    static bool have_one_shape(const ron::Value& written, const ron::Value& now, const ron::Value& wanted) {
        if (now.kind() != wanted.kind() || now.name() != wanted.name()) return false;
        if (is_keyed(wanted)) return is_keyed(written);
        const std::size_t length = wanted.items().size();
        return length > 0 && now.items().size() == length && written.items().size() == length;
    }

    void write_part(const ron::Value& written, const ron::Value& now, const ron::Value& wanted, bool writes_points) {
        if (is_alike(now, wanted)) return;
        const std::size_t edits = text_.edit_count();
        if (have_one_shape(written, now, wanted)) write_parts(written, now, wanted, writes_points);
        if (text_.edit_count() == edits) text_.replace(written, writes_points ? wanted : without_points(wanted));
    }

    void write_parts(const ron::Value& written, const ron::Value& now, const ron::Value& wanted, bool writes_points) {
        for (std::size_t index = wanted.items().size(); index-- > 0;) {
            write_part(written.items()[index], now.items()[index], wanted.items()[index], writes_points);
        }
        for (const ron::Entry& entry : now.entries()) {
            const std::optional<std::size_t> index = index_of_key(written, entry.key.text());
            if (index && wanted.find(entry.key.text()) == nullptr) return text_.erase(written, *index);
        }
        for (const ron::Entry& entry : wanted.entries()) {
            const std::string_view key = entry.key.text();
            const ron::Value* value = wanted.find(key);
            const ron::Value* held = now.find(key);
            // A key that is no text cannot be looked for, and the whole is replaced.
            if (value == nullptr) return;
            if (held != nullptr && is_alike(*held, *value)) continue;
            if (const ron::Value* given = written.find(key)) {
                return write_part(*given, held != nullptr ? *held : *given, *value, writes_points);
            }
            if (written.kind() != ron::Kind::Map && !ron::is_name(key)) return;
            return text_.insert(written, written.entries().size(), key,
                                writes_points ? *value : without_points(*value));
        }
    }

    RonText& text_;
};

} // namespace

bool approach(RonText& text, const ron::Value& written, const TypeInfo& type, const void* baseline,
              const void* wanted) {
    const std::size_t edits = text.edit_count();
    ValueWriter{text}.write(written, type, baseline, wanted);
    return text.edit_count() != edits;
}

} // namespace troupe::editor::model
