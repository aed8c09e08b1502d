const SOUND = "sounds/creek.wav";

fn init() {
    get("Transfrom.translation"); // error: did you mean `Transform`
    get("Transform.translaton.x"); // error: did you mean `translation`
    get("Transform"); // error: names no field
    get_on("A", "Health.current.x"); // error: has no parts
    set("Health.current", "full"); // error: number
    set("PhysicsReadState.speed", 1); // error: read-only
    set("MeshRenderer.shape", "Cueb"); // error: did you mean `Cube`
    set("MeshRenderer.mesh", "models/ship.glb"); // error: no file named `models/ship.glb`
    entity().add_component("Colider"); // error: did you mean `Collider`
    has_component("Inventory"); // warning: no component named `Inventory`
    find_all("Helth"); // error: did you mean `Health`
    set_component("A", "Health", "(current: 1"); // error: 
    set_component("A", "Health", `(
        current: 1,
        maks: 2, // error: has no field
    )`);
    set_component("A", "RigidBody", "(mass: -1)"); // error: zero or negative
    set_component("A", "Script", "(source: \"scripts/name.rhai\")"); // error: did you mean `scripts/names.rhai`
    spawn_prefab("coin", 0, 0, 0); // error: did you mean `Coin`
    spawn_primitive("A", "cuve", 0, 0, 0); // error: did you mean `cube`
    play_sound("sounds/Creak.wav"); // error: did you mean `sounds/creak.wav`
    play_music(SOUND); // error: did you mean `sounds/creak.wav`
    play_sound("../outside.wav"); // error: outside the project
    load_scene("scenes/mian.ron"); // error: did you mean `scenes/main.ron`
    load_scene("levels/two.ron");
    is_key_pressed("W"); // error: did you mean `KeyW`
    input_button_pressed("firee"); // error: did you mean `fire`
    input_axis_2d("steer"); // warning: project.ron can add one
    gamepad_button(0, "sout"); // error: did you mean `south`
}
