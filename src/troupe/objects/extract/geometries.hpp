#pragma once

#include "troupe/objects/extract/reader.hpp"

namespace troupe::objects {

/// Of a `BufferAttribute`. As in three.js, it is copied again only after `needsUpdate`.
template <class Plain>
struct BufferMirror : Mirror {
    js::Value array;
    double version = 0;
    ObjectRevision revision;
    Charge charge;
    std::shared_ptr<const Plain> plain;
    /// For indices: how many positions they need.
    std::uint64_t reach = 0;
};

using AttributeMirror = BufferMirror<ObjectAttribute>;

struct GeometryMirror : Mirror {
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t material = 0;
    };

    std::array<std::shared_ptr<AttributeMirror>, 4> attributes;
    std::shared_ptr<BufferMirror<ObjectIndices>> indices;
    std::shared_ptr<const ObjectGeometry> plain;
    /// What is drawn with one material.
    Range range;
};

class Geometries {
public:
    explicit Geometries(Reader& reader) : reader_(&reader) {}

    /// Each points `slot` at the mirror of `value`, and brings that up to date.
    void read(std::shared_ptr<GeometryMirror>& slot, const js::Value& value);
    std::shared_ptr<const ObjectAttribute> read(std::shared_ptr<AttributeMirror>& slot, const js::Value& value);

    /// What is drawn with a list of materials.
    [[nodiscard]] std::vector<GeometryMirror::Range> groups_of(const GeometryMirror& geometry) const;
    [[nodiscard]] const Mirrors<GeometryMirror>& held() const { return geometries_; }

private:
    template <class Plain>
    void refresh(BufferMirror<Plain>& buffer);
    void copy(AttributeMirror& buffer, const js::Value& array, ObjectAttribute& plain) const;
    void copy(BufferMirror<ObjectIndices>& buffer, const js::Value& array, ObjectIndices& plain) const;
    [[nodiscard]] GeometryMirror::Range within(GeometryMirror::Range whole, const js::Value& part) const;

    Reader* reader_;
    Mirrors<AttributeMirror> attributes_;
    Mirrors<BufferMirror<ObjectIndices>> indices_;
    Mirrors<GeometryMirror> geometries_;
};

} // namespace troupe::objects
