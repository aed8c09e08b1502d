#include "troupe/animation/clip_file.hpp"

#include "troupe/animation/names.hpp"
#include "troupe/assets/document.hpp"
#include "troupe/ron/parse.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <optional>
#include <span>

namespace troupe::animation {
namespace {

using ron::Kind;
using ron::Value;

constexpr std::uint64_t clip_version = 1;

/// A part that is wrong is left out, and noted in the clip.
class ClipReader {
public:
    explicit ClipReader(const SourceFile& file) : file_(file) {}

    AnimationClip read(const Value& root) {
        allow_only(root, "a clip", {"version", "length", "tracks", "markers"});
        const Value* given = given_field(root, "length");
        const std::optional<double> length = given != nullptr ? seconds(*given, "`length`") : std::nullopt;
        for (const Value& track : list(root, "tracks")) read_track(track);
        for (const Value& marker : list(root, "markers")) read_marker(marker, length);
        clip_.length = length.value_or(clip_.length);
        return std::move(clip_);
    }

private:
    std::nullopt_t fail(const Value& value, std::string message, std::string hint = {}) {
        clip_.problems.push_back(
            file_.error(value.span(), Phase::Load, "BadValue", std::move(message), std::move(hint)));
        return std::nullopt;
    }

    std::nullopt_t mismatch(const Value& value, std::string_view subject, std::string_view expected) {
        clip_.problems.push_back(wrong_kind(file_, value, subject, expected));
        return std::nullopt;
    }

    void allow_only(const Value& owner, std::string_view subject, const Names& names) {
        for (const auto& [key, value] : owner.entries()) {
            if (std::ranges::contains(names, key.text())) continue;
            clip_.problems.push_back(file_.error(key.span(), Phase::Load, "UnknownField",
                                                 std::format("{} has no field `{}`", subject, key.text()),
                                                 suggest(key.text(), names)));
        }
    }

    /// The parts of `(a, b)` or `(first: a, second: b)`, of which the first two must be there.
    std::optional<std::array<const Value*, 3>> parts(const Value& value, std::string_view subject, const Names& names) {
        std::array<const Value*, 3> found{};
        allow_only(value, subject, names);
        for (std::size_t index = 0; index < names.size(); ++index) {
            found[index] = index < value.items().size() ? &value.items()[index] : value.find(names[index]);
        }
        if (found[0] != nullptr && found[1] != nullptr && value.items().size() <= names.size()) return found;
        return fail(value, std::format("{} must be `({}, {})`", subject, names[0], names[1]));
    }

    std::span<const Value> list(const Value& owner, std::string_view name) {
        const Value* value = given_field(owner, name);
        if (value == nullptr) return {};
        if (value->kind() == Kind::List) return value->items();
        mismatch(*value, std::format("`{}`", name), "a list");
        return {};
    }

    std::optional<double> seconds(const Value& value, std::string_view subject) {
        if (!value.as_double()) return mismatch(value, subject, "a number of seconds");
        if (value.as_float() && std::isfinite(*value.as_double()) && *value.as_double() >= 0) return value.as_double();
        return fail(value, std::format("{} must be finite, and 0 or more", subject));
    }

    std::optional<std::string> text(const Value& value, std::string_view subject) {
        if (!value.as_string()) return mismatch(value, subject, "a string");
        return std::string{value.text()};
    }

    Easing easing(const Value* value, Easing otherwise) {
        if (value == nullptr) return otherwise;
        const std::optional<std::string> name = text(*value, "an easing");
        if (!name) return otherwise;
        if (const std::optional<Easing> found = easing_named(*name)) return *found;
        fail(*value, std::format("no easing named `{}`", *name), suggest_easing(*name));
        return otherwise;
    }

    void read_track(const Value& value) {
        allow_only(value, "a track", {"target", "field", "keys", "easing"});
        const Value* path = given_field(value, "field");
        if (path == nullptr) {
            fail(value, "a track needs a `field`", R"(write it as `(field: "Transform.scale", keys: [...])`)");
            return;
        }
        const Value* target = given_field(value, "target");
        const std::optional<std::string> target_name = target != nullptr ? text(*target, "`target`") : "";
        const std::optional<std::string> field_path = text(*path, "`field`");
        if (!target_name || !field_path) return;

        AnimationClip::Track track{.target = *target_name, .field = *field_path, .span = path->span()};
        const Easing usual = easing(given_field(value, "easing"), {});
        for (const Value& key : list(value, "keys")) {
            if (!read_key(key, usual, track.keys)) return;
        }
        if (track.keys.empty()) {
            fail(*path, "this track has no `keys`", "write them as `keys: [(0.0, value), (1.0, value)]`");
            return;
        }
        clip_.length = std::max(clip_.length, track.keys.back().time);
        clip_.tracks.push_back(std::move(track));
    }

    bool read_key(const Value& value, Easing usual, std::vector<AnimationClip::Key>& keys) {
        const auto given = parts(value, "a key", {"time", "value", "easing"});
        const std::optional<double> time = given ? seconds(*(*given)[0], "a key's time") : std::nullopt;
        if (!time) return false;
        if (!keys.empty() && *time < keys.back().time) {
            fail(value, std::format("the key at {} s comes after one at {} s", *time, keys.back().time),
                 "list the keys in order of time");
            return false;
        }
        keys.push_back({*time, without_some(*(*given)[1]), easing((*given)[2], usual)});
        return true;
    }

    void read_marker(const Value& value, std::optional<double> length) {
        const auto given = parts(value, "a marker", {"time", "name"});
        if (!given) return;
        const std::optional<double> time = seconds(*(*given)[0], "a marker's time");
        const std::optional<std::string> name = text(*(*given)[1], "a marker's name");
        if (!time || !name) return;
        if (length && *time > *length) {
            fail(value, std::format("the marker `{}` is after the clip's end, at {} s", *name, *length));
            return;
        }
        clip_.length = std::max(clip_.length, *time);
        clip_.markers.push_back({*time, *name});
    }

    const SourceFile& file_;
    AnimationClip clip_;
};

} // namespace

std::expected<AnimationClip, Diagnostic> read_clip(const SourceFile& file, const Value& root) {
    if (!root.is_struct()) {
        return std::unexpected{wrong_kind(file, root, "a clip file", "a struct, as in `(tracks: [])`")};
    }
    if (const Value* version = root.find("version")) {
        const auto known = check_version(file, without_some(*version), "clip", clip_version);
        if (!known) return std::unexpected{known.error()};
    }
    AnimationClip clip = ClipReader{file}.read(root);
    clip.file = std::make_shared<const SourceFile>(file);
    return clip;
}

std::expected<AnimationClip, Diagnostic> ClipLoader::load(const std::string& path, std::string bytes) {
    const SourceFile file{path, std::move(bytes)};
    return ron::parse(file).and_then([&](const Value& root) { return read_clip(file, root); });
}

} // namespace troupe::animation
