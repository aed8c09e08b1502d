#pragma once

#include <quickjs/quickjs.h>

namespace troupe::objects {

/// The names of the properties that are read in every frame, looked up once. They go with their context.
struct Keys {
    JSContext* context = nullptr;

    [[nodiscard]] JSAtom key(const char* text) const { return JS_NewAtom(context, text); }

    JSAtom x = key("x"), y = key("y"), z = key("z");
    /// A quaternion's own fields, behind its getters.
    JSAtom qx = key("_x"), qy = key("_y"), qz = key("_z"), qw = key("_w");
    JSAtom r = key("r"), g = key("g"), b = key("b");
    JSAtom length = key("length"), version = key("version"), count = key("count"), start = key("start");

    JSAtom name = key("name"), children = key("children"), visible = key("visible"), position = key("position"),
           quaternion = key("quaternion"), scale = key("scale"), pivot = key("pivot"), matrix = key("matrix"),
           elements = key("elements"), matrix_world = key("matrixWorld"),
           update_matrix_world = key("updateMatrixWorld"), matrix_auto_update = key("matrixAutoUpdate"),
           update_matrix = key("updateMatrix"), cast_shadow = key("castShadow"), receive_shadow = key("receiveShadow"),
           render_order = key("renderOrder"), geometry = key("geometry"), material = key("material"),
           instance_matrix = key("instanceMatrix"), instance_color = key("instanceColor");

    JSAtom color = key("color"), ground_color = key("groundColor"), intensity = key("intensity"),
           distance = key("distance"), decay = key("decay"), angle = key("angle"), penumbra = key("penumbra"),
           target = key("target");

    JSAtom attributes = key("attributes"), normal = key("normal"), uv = key("uv"), index = key("index"),
           groups = key("groups"), draw_range = key("drawRange"), material_index = key("materialIndex"),
           array = key("array"), data = key("data");

    JSAtom side = key("side"), blending = key("blending"), transparent = key("transparent"), emissive = key("emissive"),
           emissive_intensity = key("emissiveIntensity"), opacity = key("opacity"), alpha_test = key("alphaTest"),
           roughness = key("roughness"), metalness = key("metalness"), shininess = key("shininess"), size = key("size"),
           size_attenuation = key("sizeAttenuation"), vertex_colors = key("vertexColors"),
           flat_shading = key("flatShading"), wireframe = key("wireframe"), depth_test = key("depthTest"),
           depth_write = key("depthWrite"), map = key("map"), emissive_map = key("emissiveMap"),
           normal_map = key("normalMap"), roughness_map = key("roughnessMap"), metalness_map = key("metalnessMap"),
           ao_map = key("aoMap"), alpha_map = key("alphaMap"), normal_scale = key("normalScale");

    JSAtom source = key("source"), project_slot = key("projectSlot"), wrap_s = key("wrapS"), wrap_t = key("wrapT"),
           flip_y = key("flipY"), color_space = key("colorSpace"), mag_filter = key("magFilter"),
           min_filter = key("minFilter"), generate_mipmaps = key("generateMipmaps");
};

} // namespace troupe::objects
