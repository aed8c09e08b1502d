#include "troupe/assets/asset_codec.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/assets/uid.hpp"

#include <format>
#include <map>
#include <mutex>
#include <utility>

namespace troupe {
namespace {

/// Hands out copies of the references that it has seen, so that a crowd with one script holds one path.
class ReferencePool {
public:
    UntypedAssetRef share(const UntypedAssetRef& reference) {
        const std::scoped_lock lock{mutex_};
        // Sharing only saves memory, so forgetting is harmless, and keeps generated paths from piling up.
        if (references_.size() >= capacity) references_.clear();
        return references_.try_emplace({reference.path(), reference.uid()}, reference).first->second;
    }

private:
    static constexpr std::size_t capacity = 16'384;

    /// Threads may read through one `TypeInfo` at once.
    std::mutex mutex_;
    /// A key views the text of its own value.
    std::map<std::pair<std::string_view, std::string_view>, UntypedAssetRef> references_;
};

} // namespace

std::expected<UntypedAssetRef, std::string> parse_asset_ref(const ron::Value& written) {
    const ron::Value& value = without_some(written);
    if (value.kind() == ron::Kind::None) return UntypedAssetRef{};
    if (value.kind() == ron::Kind::String) return UntypedAssetRef{std::string{value.text()}};
    if (!value.is_struct() && value.kind() != ron::Kind::Map) {
        return std::unexpected{
            std::format("expected a path in quotes or `(path: ..., uid: ...)`, found {}", ron::describe(value.kind()))};
    }
    std::string path;
    std::string uid;
    for (const auto& [key, given] : value.entries()) {
        const ron::Value& field = without_some(given);
        if (field.kind() == ron::Kind::None && (key.text() == "path" || key.text() == "uid")) continue;
        if (key.text() == "path") {
            if (!field.as_string()) return std::unexpected{"an asset's `path` must be a string"};
            path = field.text();
        } else if (key.text() == "uid") {
            const std::optional<std::string> text = as_uid(field);
            if (!text) return std::unexpected{"an asset's `uid` must be a string or a whole number"};
            uid = *text;
        } else {
            return std::unexpected{std::format("an asset reference has `path` and `uid`, but no `{}`", key.text())};
        }
    }
    return UntypedAssetRef{std::move(path), std::move(uid)};
}

detail::AssetRefReader detail::make_asset_ref_reader() {
    return [pool = std::make_shared<ReferencePool>()](UntypedAssetRef& target, const ron::Value& value) {
        return parse_asset_ref(value).transform([&](const UntypedAssetRef& read) { target = pool->share(read); });
    };
}

void detail::write_asset_ref(const UntypedAssetRef& reference, ron::Visitor& visitor) {
    if (reference.uid().empty()) {
        visitor.string(reference.path());
        return;
    }
    visitor.begin(ron::Kind::Struct, {});
    visitor.field("path");
    visitor.string(reference.path());
    visitor.field("uid");
    visitor.string(reference.uid());
    visitor.end(ron::Kind::Struct);
}

std::string detail::asset_ref_type_name(AssetKind kind) {
    return std::format("AssetRef<{}>", name_of(kind));
}

std::optional<AssetKind> referenced_kind(const TypeInfo& type) {
    if (type.kind != TypeKind::Custom) return std::nullopt;
    for (std::uint8_t index = 0; index <= std::to_underlying(AssetKind::Animation); ++index) {
        if (type.name == detail::asset_ref_type_name(AssetKind{index})) return AssetKind{index};
    }
    return std::nullopt;
}

} // namespace troupe
