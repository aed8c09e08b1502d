// Lets the flock out. The gulls share one script, so they run 128 at a time.
fn props() {
    #{ gulls: #{ value: 60, hint: "How many take off" } }
}

fn init() {
    for number in 0..gulls {
        set_parent(spawn_prefab("Gull"), entity());
    }
    print(`${gulls} gulls take off`);
}
