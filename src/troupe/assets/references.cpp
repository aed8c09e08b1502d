#include "troupe/assets/references.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/assets/urls.hpp"

namespace troupe {

void for_each_reference(const TypeInfo& type, const ron::Value& value,
                        FunctionRef<void(const ron::Value& reference, AssetKind kind)> visit) {
    if (value.kind() == ron::Kind::Some) return for_each_reference(type, value.items().front(), visit);
    switch (type.kind) {
    case TypeKind::Custom:
        if (const std::optional<AssetKind> kind = referenced_kind(type)) visit(value, *kind);
        break;
    case TypeKind::Optional: for_each_reference(*type.element, value, visit); break;
    case TypeKind::Transparent: for_each_reference(*type.fields.front().type, value, visit); break;
    case TypeKind::Array:
    case TypeKind::List:
    case TypeKind::Map:
        for (const ron::Value& item : value.items()) for_each_reference(*type.element, item, visit);
        for (const ron::Entry& entry : value.entries()) for_each_reference(*type.element, entry.value, visit);
        break;
    case TypeKind::Struct:
        for (const FieldInfo& field : type.fields) {
            const ron::Value* given = value.find(field.name);
            if (given != nullptr) for_each_reference(*field.type, *given, visit);
        }
        break;
    default: break;
    }
}

std::string referenced_path(AssetDatabase& database, const ron::Value& reference) {
    const std::expected<UntypedAssetRef, std::string> parsed = parse_asset_ref(reference);
    if (!parsed || parsed->empty()) return {};
    const std::string path = current_path(database, *parsed);
    return is_script_object_file(path) ? path_of_url(database, path) : path;
}

std::optional<Diagnostic> fault_of_path(const AssetDatabase& database, std::string_view path) {
    const std::expected<std::string, Diagnostic> normal = database.normalise(path);
    if (!normal) return normal.error();
    if (database.find(*normal)) return std::nullopt;
    return file_not_found(database, *normal);
}

} // namespace troupe
