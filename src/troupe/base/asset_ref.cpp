#include "troupe/base/asset_ref.hpp"

namespace troupe {

UntypedAssetRef::UntypedAssetRef(std::string path, std::string uid) {
    if (path.empty() && uid.empty()) return;
    target_ = detail::SharedConst<Target>(Target{.path = std::move(path), .uid = std::move(uid)});
}

UntypedAssetRef::UntypedAssetRef(std::string name, std::shared_ptr<const void> asset) {
    auto slot = std::make_shared<const detail::AssetSlot>(detail::AssetSlot{.path = name, .value = std::move(asset)});
    target_ = detail::SharedConst<Target>(Target{.path = std::move(name), .slot = std::move(slot)});
}

bool UntypedAssetRef::operator==(const UntypedAssetRef& other) const {
    return target_ == other.target_ || (target_ && other.target_ && *target_ == *other.target_);
}

} // namespace troupe
