#pragma once

#include "troupe/objects/extract/textures.hpp"

namespace troupe::objects {

struct MaterialMirror : Mirror {
    double version = -1;
    ObjectMaterial::Shading shading = ObjectMaterial::Shading::Basic;
    std::array<std::shared_ptr<TextureMirror>, ObjectMaterial::MapCount> maps;
    /// Those that are not drawn, such as a `bumpMap` or a shader's uniform, as of the last `needsUpdate`.
    std::vector<std::shared_ptr<TextureMirror>> other_textures;
    std::shared_ptr<const ObjectMaterial> plain;
};

class Materials {
public:
    Materials(Reader& reader, Textures& textures) : reader_(&reader), textures_(&textures) {}

    /// Points `slot` at the mirror of `value`, and brings that up to date.
    void read(std::shared_ptr<MaterialMirror>& slot, const js::Value& value);

    [[nodiscard]] const Mirrors<MaterialMirror>& held() const { return materials_; }

private:
    void read_kind(MaterialMirror& material) const;
    void find_other_textures(MaterialMirror& material) const;

    Reader* reader_;
    Textures* textures_;
    Mirrors<MaterialMirror> materials_;
};

} // namespace troupe::objects
