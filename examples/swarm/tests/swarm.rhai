fn test_the_keys_steer_the_comet_through_100000_stars() {
    load_scene("scenes/main.ron");
    assert_eq(find_all("MeshRenderer").len(), 100_001, "the stars and the comet");
    let start = world_position("Comet");

    press("KeyW");
    wait_frames(10);

    assert(world_position("Comet").z < start.z - 0.5);
    assert_near(world_position("Comet").x, start.x);
}

fn test_a_star_flees_the_comet_and_returns_to_its_orbit() {
    let star = spawn_prefab("Star");
    wait_frames(2);

    shared_set("comet", world_position(star) - vec3(0, 1, 0));
    shared_set("force", 900.0);
    wait(0.5);
    assert(length(variable_of(star, "drift")) > 1.0);

    shared_set("force", 0.0);
    wait(10.0);
    assert_near(variable_of(star, "drift"), vec3(), 0.05);
}
