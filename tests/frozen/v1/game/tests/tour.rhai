fn test_input_reaches_a_script() {
    load_scene("scenes/listener.ron");
    press("fire");
    move_mouse(10, 20);
    set_gamepad_axis("left_x", 0.5);
    wait_frames(1);
    release("fire");
    wait(0.1);
    assert(is_alive("Listener"));
    assert_eq(variable_of("Listener", "seen")[0], "1 fire");
    assert_ne(drawn_text(), ["x"]);
    assert_near(world_position("Listener"), vec3(0, 0, 0));
}
