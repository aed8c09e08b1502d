fn opens_for_two_seconds(source) {
    load_scene("scenes/main.ron");
    despawn("Visitor");
    set_on("Door", "Script.source", source);
    wait(0.1);

    interact("Door");
    wait(1.9);
    assert_near(world_position("Door").y, 3);
    wait(0.2);
    assert_near(world_position("Door").y, 1);
}

fn test_the_graph() { opens_for_two_seconds("scripts/door.graph"); }
fn test_the_rhai_script() { opens_for_two_seconds("scripts/door.rhai"); }
fn test_the_lua_script() { opens_for_two_seconds("scripts/door.lua"); }
