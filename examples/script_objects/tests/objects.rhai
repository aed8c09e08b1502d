fn test_every_object_builds_and_runs() {
    load_scene("scenes/main.ron");
    wait_frames(10);
    for name in ["Meadow", "Windmill", "Fireflies"] {
        assert_eq(get_on(name, "ScriptObject.runtime_state"), "ready", name);
    }
}
