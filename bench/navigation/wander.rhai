fn update() {
    if get("NavReadState.is_at_destination") {
        nav_set_destination(random_range(-45, 45), 0, floor(random_range(0, 9)) * 10 - 40);
    }
}
