// Lets the flock out. The gulls share one script, so they run 128 at a time.
const GULLS = 5000;

fn init() {
    for number in 0..GULLS {
        let gull = spawn_entity(`Gull ${number}`);
        set_component(gull, "MeshRenderer", "(shape: Sphere, color: (0.95, 0.95, 1, 1))");
        set_component(gull, "Script", `(source: "scripts/gull.rhai")`);
    }
    print(`${GULLS} gulls take off`);
}
