import "lib/twice" as twice;

let checked = 0;
let heard = "";
let steps = 0;
let updates = 0;

fn props() { #{ speed: 1.0 } }

fn want(what, got, right) {
    if got == right { checked += 1; } else { log_error(`${what}: ${got}, not ${right}`); }
}

fn near(what, got, right) { want(what, abs(got - right) < 0.05, true); }

fn init() {
    want("props", speed, 2.5);
    want("import", twice::twice(21), 42);
    want("name", self_entity_name, name_of(entity()));
    want("health", self_health + self_max_health, 70.0);
    want("resolution", project_width + project_height, 1250.0);
    set_position(1, 2, 3);
    translate(vec3(1, 0, 0));
    want("position", position().x + position().y + position().z, 7.0);
    set_scale_uniform(2);
    want("scale", scale().y, 2.0);
    set_scale(1, 1, 1);
    set_rotation(0, 60, 0);
    rotate(0, 30, 0);
    near("rotation", rotation().y, 90.0);
    near("forward", forward().x, -1.0);
    look_at(2, 2, -10);
    rotate_x(0);
    rotate_z(0);
    rotate_y(3.14159265);
    near("turned", forward().z, 1.0);
    want("length", length(vec3(3, 4, 0)), 5.0);
    want("normalize", normalize(vec3(0, 9, 0)).y, 1.0);
    want("dot", dot(vec3(1, 2, 3), vec3(4, 5, 6)), 32.0);
    want("cross", cross(vec3(1, 0, 0), vec3(0, 1, 0)).z, 1.0);
    want("distance", distance(vec3(), vec3(0, 0, 2)), 2.0);
    want("vec2", vec2(1, 2).y, 2.0);
    want("lerp", lerp(2.0, 4.0, 0.5), 3.0);
    want("clamp", clamp(9.0, 0.0, 1.0), 1.0);
    want("random", random() < 1.0 && random_range(5, 6) >= 5.0, true);
    want("json", json_parse("{\"a\": 4}").a, 4);
    want("parent", has_parent, false);
    want("children", children_of(entity()).len(), 1);
    want("find", name_of(find_entity("Floor")), "Floor");
    want("find_all", find_all("NavMesh").len(), 1);
    want("near", entities_near(vec3(0, -0.5, 0), 0.1).len(), 1);
    want("world", world_position("Floor").y, -0.5);
    want("get", get("Health.max"), 40.0);
    want("component", get_component("Health").current, 30.0);
    want("has", has_component("Camera") && has_component_on("Floor", "Collider"), true);
    want("fov", camera_fov(), 60.0);
    want("loaded", is_loaded() && !is_loading(), true);
    let made = spawn_entity("Made");
    let ball = spawn_primitive("Ball", "sphere", vec3(20, 5, 20), vec3(1, 0, 0));
    let crate = spawn_prefab("Crate", vec3(-20, 0, 0));
    add_component(made, "Health");
    set_component(made, "PointLight", "(range: 3.0)");
    set_on(made, "Health.current", 5);
    set_parent(made, entity());
    remove_component(ball, "MeshRenderer");
    set("Health.current", 35);
    set_child_position("Lamp", vec3(0, 1, 0));
    child_translate("Lamp", vec3(0, 1, 0));
    set_child_rotation("Lamp", vec3(0, 0, 0));
    set_visibility(false);
    set_material_color(0, 1, 0);
    set_light_intensity(50);
    set_light_color(vec3(1, 1, 0));
    set_sun_angles(10, 20);
    set_fog(true, 5, 50);
    set_fov(70);
    screen_shake(0.1, 0.1);
    lock_cursor();
    unlock_cursor();
    draw_text("hello", 10, 10, 16);
    draw_line(vec3(), vec3(1, 0, 0));
    set_bus_volume("Sfx", 0.5);
    play_sound("sounds/tick.wav", 0.5);
    play_music("sounds/tick.wav");
    stop_music();
    play_animation("rise", false);
    shared_add("visitors", 1);
    save_data("rhai", 7);
    send(entity(), "letter", #{ n: 3 });
    emit("rhai news");
    interact(entity());
    start_timer("once", 0.05);
    start_timer_repeat("never", 9);
    stop_timer("never");
    action_on(ball, "tween_scale", #{ target: 3.0 });
    wait(0.2);
    want("alive", is_alive(made) && parent_of(made) == entity(), true);
    want("set_on", get_on(made, "Health.current"), 5.0);
    want("set_component", get_on(made, "PointLight.range"), 3.0);
    want("remove", has_component_on(ball, "MeshRenderer"), false);
    want("tween", get_on(ball, "Transform.scale.x") > 1.0, true);
    want("prefab", get_on(crate, "Health.max"), 12.0);
    want("set", self_health, 35.0);
    want("visibility", get("Node.visible"), false);
    want("colour", get("MeshRenderer.color.r"), 0.0);
    want("light", get("PointLight.intensity"), 50.0);
    want("sun", get_on("Sun", "Sun.elevation"), 20.0);
    want("set_fov", camera_fov(), 70.0);
    want("shared", shared_get("visitors"), 2);
    want("saved", load_data("rhai"), 7);
    want("animation", is_animation_playing() && get_animation_time() > 0.0, true);
    want("clip", get_animation_length("rise"), 2.0);
    want("ray", name_of(raycast(vec3(9, 5, 9), vec3(0, -1, 0), 10).entity), "Floor");
    want("hooks", heard, "letter 3, interact, once, lifted, ");
    want("time", elapsed > 0.19 && delta == dt() && steps > 10 && updates > 10, true);
    despawn(ball);
    despawn_by_prefix("Made");
    wait(0.05);
    want("despawn", is_alive(ball) || is_alive(made), false);
    shared_set("rhai", checked);
}

fn fixed_update(dt) { steps += 1; }
fn update(dt) { updates += 1; }
fn on_event(name, args) { if name == "letter" { heard += `letter ${args.n}, `; } }
fn on_interact(other) { heard += "interact, "; }
fn on_timer(name) { heard += name + ", "; }
fn on_animation_event(name, id) { if id == self_entity_id { heard += name + ", "; } }
